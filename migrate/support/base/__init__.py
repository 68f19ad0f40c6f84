"""What the other support modules stand on: writes, gradients, dtypes and random numbers."""
