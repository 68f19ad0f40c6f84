"""Load and validate the mapping tables."""
