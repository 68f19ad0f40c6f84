"""Read the elements that an index or a mask selects."""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.gradients import factory
from ..base.graphs import traced
from ..base.indexing import take_at
from ..base.modes import SecondOrder
from ..base.shapes import axis, integers
from .creation import from_array
from .reshaping import expand, flatten, numbered

__all__ = [
    "argwhere",
    "gather",
    "index_select",
    "masked_select",
    "nonzero",
    "nonzero_static",
    "take",
    "take_along_dim",
    "unravel_index",
]


def element_positions(input: Tensor, dim: int, index: Tensor) -> np.ndarray:
    """The flat positions that `gather` reads and `scatter` writes."""
    if not index.size:
        return np.zeros(index.shape, np.int64)
    chosen = np.atleast_1d(index.asnumpy())
    coordinates = list(np.indices(chosen.shape, sparse=True))
    coordinates[axis(dim, input.ndim)] = chosen
    try:
        return np.reshape(np.ravel_multi_index(coordinates, input.shape or (1,)), index.shape)
    except ValueError:
        raise RuntimeError(
            f"an index of shape {index.shape} is out of bounds for the shape {input.shape}"
        ) from None


def slice_positions(input: Tensor, dim: int, index: Tensor) -> np.ndarray:
    """The flat positions of the slices that `index_select` reads."""
    if not input.ndim:
        return np.zeros((), np.int64)
    return np.take(numbered(input), index.asnumpy().ravel(), int(dim))


def mask_values(mask: Tensor) -> np.ndarray:
    return np.asarray(mask.asnumpy(), bool)


def _is_plain(input: Tensor, index: Tensor) -> bool:
    """Whether MindSpore's own kernels and their gradients cope."""
    return bool(input.ndim and input.size and index.size and input.dtype != ms.bfloat16)


@method
@factory
def gather(input: Tensor, dim: int, index: Tensor, *, sparse_grad: bool = False) -> Tensor:
    if _is_plain(input, index) and index.ndim and not SecondOrder.is_expected:
        return ops.gather_elements(input, int(dim), index)
    return take_at(input, element_positions(input, dim, index))


@method
@factory
def index_select(input: Tensor, dim: int, index: Tensor) -> Tensor:
    if _is_plain(input, index):
        return ops.gather(input, index.reshape(-1), axis(dim, input.ndim))
    return take_at(input, slice_positions(input, dim, index))


@method
@factory
def take(input: Tensor, index: Tensor) -> Tensor:
    return take_at(input, np.asarray(np.arange(input.size)[index.asnumpy()]))


@method
@factory
def take_along_dim(input: Tensor, indices: Tensor, dim: int | None = None) -> Tensor:
    if dim is None:
        return take(input, flatten(indices))
    return take_at(input, np.take_along_axis(numbered(input), indices.asnumpy(), int(dim)))


@method
@factory
def masked_select(input: Tensor, mask: Tensor) -> Tensor:
    shape = np.broadcast_shapes(input.shape, mask.shape)
    return take_at(expand(input, shape), np.flatnonzero(np.broadcast_to(mask_values(mask), shape)))


@method
def argwhere(input: Tensor) -> Tensor:
    return from_array(np.argwhere(input.asnumpy()), ms.int64)


@method
@factory
def nonzero(input: Tensor, *, as_tuple: bool = False) -> Any:
    if not as_tuple:
        return argwhere(input)
    return tuple(from_array(part, ms.int64) for part in np.atleast_1d(input.asnumpy()).nonzero())


@method
def nonzero_static(input: Tensor, *, size: int, fill_value: int = -1) -> Tensor:
    found = np.argwhere(input.asnumpy())[:size]
    padding = np.full((size - len(found), input.ndim), fill_value)
    return from_array(np.concatenate([found, padding]), ms.int64)


@traced
def unravel_index(indices: Tensor, shape: Any) -> tuple[Tensor, ...]:
    shape = integers(shape)
    parts = np.unravel_index(indices.asnumpy() % np.prod(shape), shape)
    return tuple(from_array(part, ms.int64) for part in parts)
