"""The structural rules. Each file here registers its own, and is found by its place alone."""
