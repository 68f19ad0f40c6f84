"""Training in several processes: their groups, collectives and data parallelism."""
