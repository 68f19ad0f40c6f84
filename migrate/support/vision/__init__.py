"""Image transforms and image datasets."""
