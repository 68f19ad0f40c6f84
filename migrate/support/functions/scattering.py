"""Copies of a tensor with other values where an index or a mask says."""

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import also_tied
from ..base.dispatch import method
from ..base.dtypes import cast, category, numpy_type
from ..base.gradients import factory
from ..base.indexing import positions_of, take_at
from ..base.precision import autocasts, widest_on_accelerator
from ..base.private import in_graph
from ..base.writes import clone
from .creation import from_array
from .gathering import element_positions, mask_values, slice_positions
from .reshaping import along, expand, numbered, strided_positions

__all__ = [
    "as_strided_scatter",
    "diagonal_scatter",
    "index_add",
    "index_copy",
    "index_fill",
    "index_put",
    "index_reduce",
    "masked_fill",
    "masked_scatter",
    "put",
    "scatter",
    "scatter_add",
    "scatter_reduce",
    "select_scatter",
    "slice_scatter",
]

_WIDER = {ms.bool_: ms.int32, ms.float16: ms.float32, ms.bfloat16: ms.float32}


def _replaced(flat: Tensor, positions: np.ndarray, values: Tensor) -> Tensor:
    return ops.tensor_scatter_update(flat, Tensor(positions[:, None]), values)


def _sum(flat: Tensor, positions: np.ndarray, values: Tensor) -> Tensor:
    return flat + ops.unsorted_segment_sum(values, Tensor(positions), flat.size)


def _product(flat: Tensor, positions: np.ndarray, values: Tensor) -> Tensor:
    waiting = np.arange(positions.size)
    while waiting.size:  # each round takes one value for each position
        targets, first = np.unique(positions[waiting], return_index=True)
        flat = _replaced(flat, targets, take_at(flat, targets) * take_at(values, waiting[first]))
        waiting = np.delete(waiting, first)
    return flat


def _extreme(
    pick: np.ufunc, flat: Tensor, positions: np.ndarray, values: Tensor, left_out: Any = np.nan
) -> Tensor:
    """The mean of the values that tie for the extreme, so that they share its gradient."""
    candidates = ops.cat([flat, values])
    numbers, targets = candidates.asnumpy(), np.concatenate([np.arange(flat.size), positions])
    best = numbers[: flat.size].copy()
    with np.errstate(invalid="ignore"):
        pick.at(best, targets, numbers)
    exact = Tensor(best)
    if not flat.is_floating_point():
        return exact
    winners = np.flatnonzero((numbers == best[targets]) | np.isnan(numbers))
    # PyTorch sets a share aside for an element of the input that ties, even if it is left out.
    ties = from_array(np.bincount(targets[winners]) + (left_out == best), flat.dtype)
    mean = _sum(ops.zeros_like(flat), targets[winners], take_at(candidates, winners)) / ties
    # Rounding must not move the result: callers compare it with the values to find the winner.
    return ops.where(ops.isfinite(mean), exact + (mean - ops.stop_gradient(mean)), exact)


# How values are combined, and what stands for the input's own where that is left out.
_REDUCTIONS: dict[str | None, tuple[Any, float]] = {
    None: (_replaced, 0),
    "sum": (_sum, 0),
    "mean": (_sum, 0),
    "prod": (_product, 1),
    "amax": (functools.partial(_extreme, np.maximum), -np.inf),
    "amin": (functools.partial(_extreme, np.minimum), np.inf),
}
_SYNONYMS: dict[str | None, str] = {"add": "sum", "multiply": "prod", "max": "amax", "min": "amin"}


def put_at(
    input: Tensor,
    positions: np.ndarray,
    values: Any,
    reduce: str | None = None,
    include_self: bool = True,
) -> Tensor:
    """A copy with the values, broadcast, at these positions of the flattened input."""
    reduce = _SYNONYMS.get(reduce, reduce)
    if reduce not in _REDUCTIONS:
        raise RuntimeError(f"unknown reduction {reduce!r}")
    if not positions.size:
        return also_tied(clone(input), values)
    combine, neutral = _REDUCTIONS[reduce]
    dtype = _WIDER.get(input.dtype, input.dtype)
    flat, values = cast(input, dtype).reshape(-1), cast(cast(values, input.dtype), dtype)
    extra = max(values.ndim - positions.ndim, 0)
    values = expand(values, (1,) * extra + positions.shape).reshape(-1)
    positions = positions.ravel().astype(np.int64)
    if not include_self:
        if category(dtype) < 2 and np.isinf(neutral):
            limits = np.iinfo(numpy_type(dtype))
            neutral = limits.max if neutral > 0 else limits.min
        if reduce in ("amax", "amin"):
            left_out = np.full(flat.size, np.nan)
            left_out[positions] = flat.asnumpy()[positions]
            combine = functools.partial(combine, left_out=left_out)
        flat = put_at(flat, np.unique(positions), neutral)
    flat = combine(flat, positions, values)
    if reduce == "mean":
        counts = np.maximum(np.bincount(positions, minlength=flat.size) + include_self, 1)
        divisor = from_array(counts, dtype)
        flat = flat / divisor if category(dtype) >= 2 else flat // divisor
    return cast(flat, input.dtype).reshape(input.shape)


def _covered(src: Any, index: Tensor) -> Any:
    """The corner of `src` that the index has a place for."""
    if not isinstance(src, Tensor) or not (src.ndim and index.size) or src.shape == index.shape:
        return src
    if any(have < need for have, need in zip(src.shape, index.shape)):
        raise RuntimeError(f"an index of shape {index.shape} is larger than src, {src.shape}")
    return src[tuple(map(slice, index.shape or (1,)))]


@method
@factory
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Any = None,
    *,
    value: Any = None,
    reduce: str | None = None,
) -> Tensor:
    values = _covered(value if src is None else src, index)
    if in_graph() and reduce in (None, "sum", "add") and input.ndim:
        values = ops.broadcast_to(cast(values, input.dtype), index.shape)
        how = "none" if reduce is None else "add"
        return ops.tensor_scatter_elements(input, index, values, int(dim), how)
    return put_at(input, element_positions(input, dim, index), values, reduce)


@method
@widest_on_accelerator
@factory
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    return scatter(input, dim, index, src, reduce="sum")


@method
@factory
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    positions = element_positions(input, dim, index)
    return put_at(input, positions, _covered(src, index), reduce, include_self)


@method
@factory
def index_add(input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Any = 1) -> Tensor:
    scaled = source if alpha == 1 else source * cast(alpha, source.dtype)
    return put_at(input, slice_positions(input, dim, index), scaled, "sum")


@method
@factory
def index_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
) -> Tensor:
    return put_at(input, slice_positions(input, dim, index), source, reduce, include_self)


@method
@autocasts("widest", "kept")
@factory
def index_copy(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    return put_at(input, slice_positions(input, dim, index), source)


@method
def index_fill(input: Tensor, dim: int, index: Tensor, value: Any) -> Tensor:
    return put_at(input, np.unique(slice_positions(input, dim, index)), value)


@method
@widest_on_accelerator
def index_put(input: Tensor, indices: Any, values: Tensor, accumulate: bool = False) -> Tensor:
    return put_at(input, positions_of(input, tuple(indices)), values, "sum" if accumulate else None)


@method
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    positions = np.arange(input.size)[index.asnumpy().ravel()]
    return put_at(input, positions, source.reshape(source.size), "sum" if accumulate else None)


@method
def masked_fill(input: Tensor, mask: Tensor, value: Any) -> Tensor:
    shape = np.broadcast_shapes(input.shape, mask.shape)
    if 0 in shape:
        return expand(input, shape)
    if input.dtype == ms.bfloat16:
        return masked_fill(input.float(), mask, value).bfloat16()
    return ops.where(cast(mask, ms.bool_), cast(value, input.dtype), input)


@method
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    shape = np.broadcast_shapes(input.shape, mask.shape)
    positions = np.flatnonzero(np.broadcast_to(mask_values(mask), shape))
    if source.size < positions.size:
        raise RuntimeError("the source has fewer elements than the mask has ones")
    return put_at(expand(input, shape), positions, take_at(source, np.arange(positions.size)))


@method
def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    return put_at(input, positions_of(input, along(input, dim, int(index))), src)


@method
@factory
def slice_scatter(
    input: Tensor, src: Tensor, dim: int = 0, start: Any = None, end: Any = None, step: int = 1
) -> Tensor:
    return put_at(input, positions_of(input, along(input, dim, slice(start, end, step))), src)


@method
def diagonal_scatter(
    input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1
) -> Tensor:
    return put_at(input, numbered(input).diagonal(int(offset), int(dim1), int(dim2)), src)


@method
def as_strided_scatter(
    input: Tensor, src: Tensor, size: Any, stride: Any, storage_offset: Any = None
) -> Tensor:
    return put_at(input, strided_positions(input, size, stride, storage_offset), src)
