"""`python -m tomind`."""

from .cli import main

main()
