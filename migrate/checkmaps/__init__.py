"""Run the samples of the tables in both frameworks."""
