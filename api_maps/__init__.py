"""The mapping tables. A package, so that they ship in the wheel."""
