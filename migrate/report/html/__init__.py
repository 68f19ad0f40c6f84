"""The HTML pages: one file each, which needs no network."""
