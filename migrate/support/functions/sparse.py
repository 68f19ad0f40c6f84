"""PyTorch's sparse constructors, which here give the dense tensor of the same values."""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast
from ..base.gradients import factory
from ..base.indexing import take_at
from ..base.shapes import integers
from .creation import as_tensor
from .dtype_info import get_default_dtype
from .kernels import array, from_array

__all__ = [
    "sparse_coo_tensor",
    "sparse_count",
    "sparse_csr_tensor",
    "sparse_indices",
    "sparse_tensor",
    "sparse_values",
    "tracked_sparse_values",
]


@factory
def sparse_coo_tensor(
    indices: Any = None,
    values: Any = None,
    size: Any = None,
    *,
    dtype: Any = None,
    check_invariants: bool | None = None,
    is_coalesced: bool | None = None,
) -> Tensor:
    """Indices are always checked, and values at the same index add up."""
    if values is None:
        return ops.zeros(integers(indices if size is None else size), dtype or get_default_dtype())
    places, values = as_tensor(indices, ms.int64).asnumpy(), cast(as_tensor(values), dtype)
    if size is None:
        size = (*places.max(1, initial=-1) + 1, *values.shape[1:])
    shape = integers(size)
    if not values.size:
        return ops.zeros(shape, values.dtype)
    grid = shape[: len(places)]
    cells = Tensor(np.ravel_multi_index(tuple(places), grid))
    summands = values.int() if values.dtype == ms.bool_ else values
    sums = ops.unsorted_segment_sum(summands, cells, math.prod(grid))
    return cast(sums.reshape(shape), values.dtype)


def sparse_tensor(*args: Any, **options: Any) -> Tensor:
    """The old constructors take indices, values and a size, or only sizes."""
    if args and isinstance(args[0], Tensor):
        return sparse_coo_tensor(*args, **options)
    return sparse_coo_tensor(size=integers(*args) or (0,), **options)


def sparse_csr_tensor(
    crow_indices: Any, col_indices: Any, values: Any, size: Any = None, **options: Any
) -> Tensor:
    starts, columns = (as_tensor(part, ms.int64).asnumpy() for part in (crow_indices, col_indices))
    batch = columns.shape[:-1]
    lengths = np.diff(starts)
    rows = np.repeat(np.indices(lengths.shape)[-1], lengths.ravel()).reshape(columns.shape)
    places = np.stack([*np.indices(columns.shape)[:-1], rows, columns]).reshape(len(batch) + 2, -1)
    values = as_tensor(values)
    dense = values.shape[columns.ndim :]
    if size is None:
        size = (*batch, starts.shape[-1] - 1, columns.max(initial=-1) + 1, *dense)
    return sparse_coo_tensor(places, values.reshape(columns.size, *dense), size, **options)


def sparse_indices(input: Tensor) -> Tensor:
    return from_array(np.stack(array(input).nonzero()), ms.int64)


def sparse_values(input: Tensor) -> Tensor:
    """With no history, as `_values` gives them."""
    values = array(input)
    return from_array(values[values != 0], input.dtype)


def tracked_sparse_values(input: Tensor) -> Tensor:
    return take_at(input, np.flatnonzero(array(input)))


def sparse_count(input: Tensor) -> int:
    return int(np.count_nonzero(array(input)))
