"""Run both frameworks on the same tensors."""
