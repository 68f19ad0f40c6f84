"""Copies of a tensor with its elements repeated, reordered or set on a diagonal."""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.gradients import factory
from ..base.indexing import nothing_of, take_at
from ..base.shapes import axis, integers
from ..base.writes import clone
from .creation import sizes, zeros
from .gathering import index_select
from .joining import cat
from .reshaping import diagonal as diagonal_of
from .reshaping import flatten, narrow, numbered
from .scattering import diagonal_scatter, masked_fill

__all__ = [
    "diag",
    "diag_embed",
    "diagflat",
    "flip",
    "fliplr",
    "flipud",
    "repeat",
    "repeat_interleave",
    "roll",
    "rot90",
    "tile",
    "tril",
    "triu",
]


@method
def tile(input: Tensor, *counts: Any, dims: Any = None) -> Tensor:
    counts = sizes(counts, dims)
    if not counts:
        return clone(input)
    if input.dtype == ms.bfloat16 or not input.size:
        return take_at(input, np.tile(numbered(input), counts))
    tiled = input.tile(counts)
    return tiled if tiled.size else nothing_of(input, tiled.shape)


@method
def repeat(input: Tensor, *counts: Any, repeats: Any = None) -> Tensor:
    counts = sizes(counts, repeats)
    if len(counts) < input.ndim:
        raise RuntimeError("repeat needs a count for each dimension of the tensor")
    return tile(input, counts)


@method
def repeat_interleave(
    input: Any = None, repeats: Any = None, dim: int | None = None, *, output_size: Any = None
) -> Tensor:
    """With counts alone, it repeats their indices."""
    if input is None or repeats is None:
        repeats = repeats if input is None else input
        input = ops.arange(len(repeats), dtype=repeats.dtype)
    if dim is None:
        input, dim = flatten(input), 0
    counts = repeats.asnumpy() if isinstance(repeats, Tensor) else repeats
    index = np.repeat(np.arange(input.shape[dim]), counts)
    if output_size is not None and output_size != index.size:
        raise RuntimeError(f"output_size is {output_size}, but the repeats add up to {index.size}")
    return index_select(input, dim, Tensor(index))


@method
def flip(input: Tensor, *axes: Any, dims: Any = None) -> Tensor:
    axes = tuple(axis(dim, input.ndim) for dim in sizes(axes, dims))
    if not axes or input.size <= 1:
        return clone(input)
    if input.dtype == ms.bfloat16:
        return take_at(input, np.flip(numbered(input), axes))
    return ops.flip(input, axes)


@method
def fliplr(input: Tensor) -> Tensor:
    return flip(input, 1)


@method
def flipud(input: Tensor) -> Tensor:
    return flip(input, 0)


@method
def roll(input: Tensor, shifts: Any, dims: Any = None) -> Tensor:
    if dims is None or not integers(dims):
        return roll(flatten(input), shifts, 0).reshape(input.shape)
    rolled = input
    for shift, dim in zip(integers(shifts), integers(dims), strict=True):
        size = input.shape[dim]
        if input.size and (tail := shift % size):
            head = size - tail
            rolled = cat([narrow(rolled, dim, head, tail), narrow(rolled, dim, 0, head)], dim)
    return clone(input) if rolled is input else rolled


@method
def rot90(input: Tensor, k: int = 1, dims: Any = (0, 1)) -> Tensor:
    first, second = integers(dims)
    turns = int(k) % 4
    flipped = flip(input, ((), (second,), (first, second), (first,))[turns])
    return flipped.swapaxes(first, second) if turns % 2 else flipped


@method
@factory
def tril(input: Tensor, diagonal: int = 0) -> Tensor:
    rows, columns = input.shape[-2:]
    return masked_fill(input, Tensor(~np.tri(rows, columns, int(diagonal), bool)), 0)


@method
@factory
def triu(input: Tensor, diagonal: int = 0) -> Tensor:
    rows, columns = input.shape[-2:]
    return masked_fill(input, Tensor(np.tri(rows, columns, int(diagonal) - 1, bool)), 0)


@method
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    side = input.shape[-1] + abs(int(offset))
    blank = zeros(*input.shape[:-1], side, side, dtype=input.dtype)
    return diagonal_scatter(blank, input, offset, -2, -1).movedim((-2, -1), integers(dim1, dim2))


@method
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    return diag_embed(flatten(input), offset)


@method
@factory
def diag(input: Tensor, diagonal: int = 0) -> Tensor:
    if input.ndim not in (1, 2):
        raise RuntimeError(f"diag expects 1 or 2 dimensions, and got {input.ndim}")
    return diag_embed(input, diagonal) if input.ndim == 1 else clone(diagonal_of(input, diagonal))
