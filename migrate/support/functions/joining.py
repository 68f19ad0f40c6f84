"""Join tensors, and split one into views."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import also_tied, tied
from ..base.dispatch import method
from ..base.dtypes import cast, promote_types, result_type
from ..base.gradients import factory
from ..base.graphs import traced
from ..base.indexing import take_at
from ..base.shapes import axis, integers
from .creation import ones_like
from .reshaping import (
    atleast_1d,
    atleast_2d,
    atleast_3d,
    lacks_view_gradients,
    meshgrid,
    narrow,
    select,
)

__all__ = [
    "block_diag",
    "cartesian_prod",
    "cat",
    "chunk",
    "column_stack",
    "combinations",
    "dsplit",
    "dstack",
    "hsplit",
    "hstack",
    "split",
    "split_with_sizes",
    "stack",
    "tensor_split",
    "unbind",
    "vander",
    "vsplit",
    "vstack",
]

Pieces = tuple[Tensor, ...]


def _of_one_dtype(tensors: Iterable[Tensor]) -> list[Tensor]:
    tensors = list(tensors)
    if not tensors:
        raise RuntimeError("expected a non-empty list of tensors")
    dtype = functools.reduce(promote_types, (tensor.dtype for tensor in tensors))
    return [cast(tensor, dtype) for tensor in tensors]


@factory
def cat(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    tensors = _of_one_dtype(tensors)
    if all(tensor.size for tensor in tensors):
        return ops.cat(tensors, int(dim))
    # A tensor of shape (0,) joins any other: loops start from one.
    shaped = [tensor for tensor in tensors if tensor.shape != (0,)] or tensors
    if filled := [tensor for tensor in shaped if tensor.size]:
        # The gradient of an empty slice would raise.
        return also_tied(ops.cat(filled, int(dim)), *(x for x in tensors if not x.size))
    shape = np.concatenate(
        [np.empty(x.shape) for x in shaped], dim if shaped[0].ndim > 1 else 0
    ).shape
    return tied(ops.zeros(shape, tensors[0].dtype), *tensors)


@factory
def stack(tensors: Sequence[Tensor], dim: int = 0) -> Tensor:
    tensors = _of_one_dtype(tensors)
    if tensors[0].size and tensors[0].dtype != ms.bfloat16:
        return ops.stack(tensors, int(dim))
    return cat([tensor.unsqueeze(int(dim)) for tensor in tensors], int(dim))


@factory
def hstack(tensors: Sequence[Tensor]) -> Tensor:
    tensors = atleast_1d(tensors)
    return cat(tensors, 0 if tensors[0].ndim == 1 else 1)


@factory
def vstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat(atleast_2d(tensors))


@factory
def dstack(tensors: Sequence[Tensor]) -> Tensor:
    return cat(atleast_3d(tensors), 2)


@factory
def column_stack(tensors: Sequence[Tensor]) -> Tensor:
    return cat([each.reshape(each.size, 1) if each.ndim < 2 else each for each in tensors], 1)


@traced
def block_diag(*tensors: Tensor) -> Tensor:
    if not tensors:
        return ops.zeros((1, 0))
    blocks = [cast(block, result_type(*tensors)) for block in atleast_2d(tensors)]
    width, left, rows = sum(block.shape[1] for block in blocks), 0, []
    for block in blocks:
        height, right = block.shape[0], width - left - block.shape[1]
        before, after = (ops.zeros((height, margin), block.dtype) for margin in (left, right))
        rows.append(cat([before, block, after], 1))
        left += block.shape[1]
    return cat(rows)


@traced
def cartesian_prod(*tensors: Tensor) -> Tensor:
    if len(tensors) == 1:
        return tensors[0]
    return stack([grid.reshape(grid.size) for grid in meshgrid(*tensors)], 1)


@traced
def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    chosen = np.array(list(choose(range(len(input)), r)), np.int64)
    return take_at(input, chosen.reshape((len(chosen), r) if r else (0,)))


@traced
def vander(x: Tensor, N: int | None = None, increasing: bool = False) -> Tensor:
    x, count = cast(x, promote_types(x.dtype, ms.int64)), len(x) if N is None else N
    if not count:
        return ops.zeros((len(x), 0), x.dtype)
    powers = list(itertools.accumulate([x] * (count - 1), ops.mul, initial=ones_like(x)))
    return stack(powers if increasing else powers[::-1], 1)


@method
def split_with_sizes(input: Tensor, split_sizes: Any, dim: int = 0) -> Pieces:
    lengths, size = integers(split_sizes), input.shape[dim]
    if sum(lengths) != size:
        raise RuntimeError(f"split sizes {list(lengths)} do not add up to {size}")
    starts = itertools.accumulate(lengths, initial=0)
    return tuple(narrow(input, dim, start, length) for start, length in zip(starts, lengths))


@method
def split(
    tensor: Tensor, split_size_or_sections: Any = None, dim: int = 0, *, split_size: Any = None
) -> Pieces:
    """The method calls its second parameter `split_size`."""
    given = split_size if split_size_or_sections is None else split_size_or_sections
    if isinstance(given, Iterable) and getattr(given, "ndim", None) != 0:
        return split_with_sizes(tensor, given, dim)
    size, step = tensor.shape[dim], int(given)
    lengths = [min(step, size - start) for start in range(0, size, step)] if size else [0]
    return split_with_sizes(tensor, lengths, dim)


@method
def chunk(input: Tensor, chunks: int, dim: int = 0) -> Pieces:
    size, chunks = input.shape[dim], int(chunks)
    if chunks <= 0:
        raise RuntimeError(f"chunk expects a positive number of chunks, and got {chunks}")
    return split(input, -(-size // chunks) if size else [0] * chunks, dim)


@method
def unbind(input: Tensor, dim: int = 0) -> Pieces:
    if input.size and not lacks_view_gradients(input):
        return tuple(input.unbind(int(dim)))
    return tuple(select(input, dim, index) for index in range(input.shape[dim]))


@method
def tensor_split(
    input: Tensor,
    tensor_indices_or_sections: Any = None,
    dim: int = 0,
    *,
    sections: Any = None,
    indices: Any = None,
) -> Pieces:
    given = next(x for x in (tensor_indices_or_sections, sections, indices) if x is not None)
    cuts = integers(given) if np.ndim(given) else int(given)
    parts = np.array_split(np.arange(input.shape[axis(dim, input.ndim)]), cuts)
    return tuple(narrow(input, dim, part[0] if part.size else 0, part.size) for part in parts)


def _split_evenly(input: Tensor, dim: int, sections: Any, indices: Any) -> Pieces:
    given = indices if sections is None else sections
    if not np.ndim(given) and input.shape[dim] % int(given):
        raise RuntimeError(f"a size of {input.shape[dim]} does not split into {given} equal parts")
    return tensor_split(input, given, dim)


@method
def hsplit(input: Tensor, sections: Any = None, *, indices: Any = None) -> Pieces:
    return _split_evenly(input, 0 if input.ndim == 1 else 1, sections, indices)


@method
def vsplit(input: Tensor, sections: Any = None, *, indices: Any = None) -> Pieces:
    return _split_evenly(input, 0, sections, indices)


@method
def dsplit(input: Tensor, sections: Any = None, *, indices: Any = None) -> Pieces:
    return _split_evenly(input, 2, sections, indices)
