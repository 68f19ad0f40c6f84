"""Tensor functions that MindSpore lacks, or computes differently."""
