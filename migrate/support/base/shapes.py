"""Sizes and axes, in the forms in which callers give them."""

import operator
from collections.abc import Iterable
from typing import Any


def integers(*given: Any) -> tuple[int, ...]:
    """`2, 3`, `(2, 3)` or `[2, 3]`, of Python, NumPy or tensor integers, as a tuple of ints."""
    if len(given) == 1 and isinstance(given[0], Iterable) and getattr(given[0], "ndim", None) != 0:
        given = tuple(given[0])
    return tuple(map(operator.index, given))


def per_axis(value: Any, count: int) -> tuple[int, ...]:
    """One integer for each of `count` axes, from one for all or a sequence."""
    sizes = integers(value)
    return sizes * count if len(sizes) == 1 else sizes


def axis(dim: Any, ndim: int) -> int:
    """A non-negative axis. A 0-d tensor counts as having one."""
    dim, rank = operator.index(dim), max(ndim, 1)
    if not -rank <= dim < rank:
        raise IndexError(f"dimension {dim} is out of range for a tensor of {ndim} dimensions")
    return dim % rank
