"""Optimizers, schedulers, weight averaging and loss scaling."""
