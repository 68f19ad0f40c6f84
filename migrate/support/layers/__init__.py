"""Layers, losses and containers with the weights and behaviour of their originals."""
