"""Assertions and sample tensors for a project's tests."""
