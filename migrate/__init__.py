"""Convert PyTorch projects to MindSpore."""
