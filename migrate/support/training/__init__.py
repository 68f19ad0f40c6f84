"""Optimizers, schedulers, checkpoints and devices."""
