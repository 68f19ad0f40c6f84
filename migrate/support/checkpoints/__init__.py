"""Saving and loading, in PyTorch's format and with no code run from a file."""
