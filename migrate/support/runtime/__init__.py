"""Settings of the process, its random state, and hints that have no effect."""
