"""Datasets, loaders and image transforms."""
