"""Definitions that a copy of the package holds only together with another."""

from collections.abc import Callable
from typing import Any


def register_with(companion: Any, table: list[Any]) -> Callable[[Any], None]:
    """Put the decorated function in the table, if the copy has `companion` for another reason."""
    return table.append
