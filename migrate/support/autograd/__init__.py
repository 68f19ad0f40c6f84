"""Gradients: the tape, functions with gradients of their own, and higher derivatives."""
