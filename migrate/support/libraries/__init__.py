"""Other libraries, made to take MindSpore's tensors."""
