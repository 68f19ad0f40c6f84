"""Devices, placement, and data parallelism for one process."""
