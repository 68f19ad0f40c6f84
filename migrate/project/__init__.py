"""Read a source tree, convert its files, and write the output tree."""
