"""Devices, and the placement of tensors and models."""
