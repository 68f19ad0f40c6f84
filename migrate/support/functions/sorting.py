"""Sorting and order statistics, with int64 indices. NaN sorts last, and ties keep their order."""

import math
import operator
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import tied
from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.precision import in_single_on_cpu
from ..base.shapes import axis
from .arithmetic import lerp
from .comparison import ne
from .extremes import ValuesIndices, amax, picked, taken
from .kernels import array, filled, from_array, holds_nan, named
from .reductions import reduced_shape

__all__ = [
    "argsort",
    "kthvalue",
    "median",
    "mode",
    "msort",
    "nanmedian",
    "nanquantile",
    "quantile",
    "sort",
    "topk",
]


def _has_kernel(input: Tensor) -> bool:
    """MindSpore sorts float32 on every device, but leaves NaN anywhere."""
    ordinary = input.dtype == ms.float32 and input.ndim and input.size
    return bool(ordinary and not holds_nan(input))


def _order(input: Tensor, along: int, descending: bool = False) -> np.ndarray:
    values = np.atleast_1d(array(input))
    if not descending:
        return np.argsort(values, along, kind="stable")
    backwards = np.argsort(np.flip(values, along), along, kind="stable")
    return values.shape[along] - 1 - np.flip(backwards, along)


def _indices(positions: np.ndarray, input: Tensor) -> Tensor:
    return from_array(positions if input.ndim else positions.reshape(()), ms.int64)


@method
def argsort(
    input: Tensor, dim: Any = -1, descending: bool = False, *, stable: bool | None = False
) -> Tensor:
    """The order is stable whatever `stable` says."""
    along = axis(dim, input.ndim)
    if _has_kernel(input):
        return ops.sort(ops.stop_gradient(input), along, bool(descending))[1].long()
    return _indices(_order(input, along, descending), input)


@method
def sort(
    input: Tensor, dim: Any = -1, descending: bool = False, *, stable: bool | None = False
) -> ValuesIndices:
    indices = argsort(input, dim, descending, stable=stable)
    return ValuesIndices(taken(input, dim, indices), indices)


@method
def msort(input: Tensor) -> Tensor:
    return sort(input, 0).values


def _checked_rank(k: Any, input: Tensor, along: int, least: int) -> int:
    if not least <= (k := operator.index(k)) <= (input.shape or (1,))[along]:
        raise RuntimeError(f"selected index k={k} is out of range for the shape {input.shape}")
    return k


@method
def topk(
    input: Tensor, k: Any, dim: Any = -1, largest: bool = True, sorted: bool = True
) -> ValuesIndices:
    """The result is in order whatever `sorted` says."""
    along = axis(-1 if dim is None else dim, input.ndim)
    k = _checked_rank(k, input, along, 0)
    if k and _has_kernel(input):
        indices = ops.topk(ops.stop_gradient(input), k, along, bool(largest))[1].long()
    else:
        indices = _indices(_order(input, along, largest).take(range(k), along), input)
    return ValuesIndices(taken(input, along, indices), indices)


def _ranked(input: Tensor, along: int, keepdim: bool, ranks: np.ndarray) -> ValuesIndices:
    """From each slice, the element with this place in its order."""
    positions = np.take_along_axis(_order(input, along), ranks, along)
    return picked(input, along, keepdim, _indices(positions, input))


@method
def kthvalue(input: Tensor, k: Any, dim: Any = -1, keepdim: bool = False) -> ValuesIndices:
    along = axis(dim, input.ndim)
    rank = _checked_rank(k, input, along, 1) - 1
    return _ranked(input, along, keepdim, np.full(reduced_shape(input, along, True) or 1, rank))


@method
def mode(input: Tensor, dim: Any = -1, keepdim: bool = False) -> ValuesIndices:
    along = axis(dim, input.ndim)
    ordered = np.sort(np.atleast_1d(array(input)), along)
    places = np.indices(ordered.shape, sparse=True)[along]
    starts = np.where(ordered != np.roll(ordered, 1, along), places, 0)
    run_lengths = places - np.maximum.accumulate(starts, along)
    return _ranked(input, along, keepdim, run_lengths.argmax(along, keepdims=True))


def _present(input: Tensor, along: int) -> np.ndarray:
    """How many elements of each slice are not NaN."""
    return (~np.isnan(np.atleast_1d(array(input)))).sum(along, keepdims=True)


def _median(skips_nan: bool) -> Any:
    def median(input: Tensor, dim: Any = None, keepdim: bool = False) -> Any:
        if dim is None:
            if not input.size:
                return tied(cast(math.nan, input.dtype), input)
            value = median(input.reshape(-1), 0).values
            if not input.is_floating_point() or ops.isnan(value.float()):
                return value
            return amax(filled(ne(input, value), -math.inf, input))  # ties share the gradient
        along = axis(dim, input.ndim)
        count, length = _present(input, along), (input.shape or (1,))[along]
        ranks = np.maximum(count - 1, 0) // 2
        if not skips_nan:
            ranks = np.where(count < length, count, ranks)
        return _ranked(input, along, keepdim, ranks)

    return median


_ROUNDINGS: dict[str, tuple[Any, Any]] = {
    "linear": (np.floor, np.ceil),
    "midpoint": (np.floor, np.ceil),
    "lower": (np.floor, np.floor),
    "higher": (np.ceil, np.ceil),
    "nearest": (np.round, np.round),
}


def _quantile(skips_nan: bool) -> Any:
    def quantile(
        input: Tensor,
        q: Any,
        dim: Any = None,
        keepdim: bool = False,
        *,
        interpolation: str = "linear",
    ) -> Tensor:
        q = cast(q, input.dtype)
        if not input.is_floating_point() or not input.size or ((q < 0) | (q > 1)).any():
            raise RuntimeError("quantile needs a float tensor with elements, and q from 0 to 1")
        if interpolation not in _ROUNDINGS:
            raise RuntimeError(f"interpolation must be one of {', '.join(_ROUNDINGS)}")
        if dim is None or not input.ndim:
            rows = input.reshape(1, -1)
        else:
            along = axis(dim, input.ndim)
            rows = ops.movedim(input, along, -1).reshape(-1, input.shape[along])
        count, last = _present(rows, 1), rows.shape[1] - 1
        ranks = q.reshape(1, -1) * from_array(np.maximum(count - 1, 0), q.dtype)
        if not skips_nan:
            ranks = filled(Tensor(count <= last), last, ranks)
        low, high = (rounded(ranks.asnumpy()) for rounded in _ROUNDINGS[interpolation])
        ordered = sort(rows).values
        found, above = (taken(ordered, 1, from_array(at, ms.int64)) for at in (low, high))
        if interpolation == "linear":
            found = lerp(found, above, ranks - Tensor(low))
        elif interpolation == "midpoint":
            found = lerp(found, above, 0.5)
        return found.T.reshape(q.shape + reduced_shape(input, dim, keepdim))

    return quantile


median = named("median", _median(skips_nan=False))
nanmedian = named("nanmedian", _median(skips_nan=True))
quantile = in_single_on_cpu(named("quantile", _quantile(skips_nan=False)))
nanquantile = in_single_on_cpu(named("nanquantile", _quantile(skips_nan=True)))
