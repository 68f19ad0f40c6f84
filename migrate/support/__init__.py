"""The source of ms_support. `convert` copies the definitions that a project uses."""
