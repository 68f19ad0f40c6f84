"""The source of ms_support. `convert` copies the modules that a project uses."""
