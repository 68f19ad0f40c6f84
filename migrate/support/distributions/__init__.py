"""Probability distributions, their constraints and their transforms."""
