"""What only `--style native` calls."""
