"""Unique values, histograms and searches. None of them has a gradient, so NumPy does the work."""

import math
from typing import Any, NamedTuple

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base.dispatch import method
from ..base.dtypes import promoted
from ..base.shapes import axis
from .kernels import array, from_array

__all__ = [
    "bincount",
    "bucketize",
    "histc",
    "histogram",
    "histogramdd",
    "isin",
    "searchsorted",
    "unique",
    "unique_consecutive",
]


class Histogram(NamedTuple):
    hist: Tensor
    bin_edges: Any


def _distinct(input: Tensor, dim: Any, sort: bool, with_inverse: bool, with_counts: bool) -> Any:
    """The first of each run of equal slices along `dim`, or of equal elements."""
    along = 0 if dim is None else axis(dim, input.ndim)
    slices = array(input).ravel() if dim is None else np.moveaxis(array(input), along, 0)
    rows = slices.reshape(len(slices), math.prod(slices.shape[1:]))
    order = np.lexsort(rows.T[::-1]) if sort and rows.size else np.arange(len(rows))
    rows = rows[order]
    starts = np.ones(len(rows), bool)
    starts[1:] = (rows[1:] != rows[:-1]).any(1)
    found = [from_array(np.moveaxis(slices[order[starts]], 0, along), input.dtype)]
    if with_inverse:
        inverse = np.empty_like(order)
        inverse[order] = np.cumsum(starts) - 1
        found.append(from_array(inverse.reshape(input.shape if dim is None else -1), ms.int64))
    if with_counts:
        found.append(from_array(np.diff(np.flatnonzero(starts), append=len(rows)), ms.int64))
    return tuple(found) if len(found) > 1 else found[0]


@method
def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: Any = None,
) -> Any:
    """The result is in order whatever `sorted` says, as it is in PyTorch."""
    return _distinct(input, dim, True, return_inverse, return_counts)


@method
def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: Any = None
) -> Any:
    return _distinct(input, dim, False, return_inverse, return_counts)


@method
def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    if weights is None or not input.size:
        return from_array(np.bincount(array(input), minlength=int(minlength)), ms.int64)
    totals = np.bincount(array(input), array(weights), int(minlength))
    return from_array(totals, ms.float32 if weights.dtype == ms.float32 else ms.float64)


@method
def histc(input: Tensor, bins: int = 100, min: Any = 0, max: Any = 0) -> Tensor:
    values = array(input).ravel()
    low, high = np.array([float(min), float(max)], np.promote_types(values.dtype, np.float32))
    if low == high and values.size:
        low, high = values.min(), values.max()
    if low == high:
        low, high = low - 1, high + 1
    if not -np.inf < low < high < np.inf:
        raise RuntimeError(f"histc needs a finite, rising range, and got [{low}, {high}]")
    inside = values[(values >= low) & (values <= high)].astype(low.dtype)
    places = ((inside - low) * int(bins) / (high - low)).astype(np.int64).clip(0, int(bins) - 1)
    return from_array(np.bincount(places, minlength=int(bins)), input.dtype)


def _edges(values: np.ndarray, bins: Any, limits: Any) -> np.ndarray:
    if getattr(bins, "ndim", 0):
        return array(bins)
    limits = None if limits is None else tuple(map(float, limits))
    return np.histogram_bin_edges(values, int(bins), limits).astype(values.dtype)


def histogramdd(
    input: Tensor,
    bins: Any,
    range: Any = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> Histogram:
    points = array(input).reshape(-1, input.shape[-1])
    each = bins if isinstance(bins, list | tuple) else [bins] * input.shape[-1]
    edges = [
        _edges(column, count, None if range is None else range[2 * at : 2 * at + 2])
        for at, (column, count) in enumerate(zip(points.T, each, strict=True))
    ]
    weights = None if weight is None else array(weight).ravel()
    counts, _ = np.histogramdd(points, edges, density=density, weights=weights)
    return Histogram(
        from_array(counts, input.dtype), tuple(from_array(edge, input.dtype) for edge in edges)
    )


@method
def histogram(
    input: Tensor,
    bins: Any = 100,
    *,
    range: Any = None,
    weight: Tensor | None = None,
    density: bool = False,
) -> Histogram:
    hist, (edges,) = histogramdd(input.reshape(input.size, 1), [bins], range, weight, density)
    return Histogram(hist, edges)


def searchsorted(
    sorted_sequence: Tensor,
    input: Any = None,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: str | None = None,
    sorter: Tensor | None = None,
    self: Any = None,
) -> Tensor:
    """PyTorch names the second argument `self` where it is a number."""
    if right and side == "left":
        raise RuntimeError("side='left' contradicts right=True")
    rows, values = map(array, promoted(sorted_sequence, self if input is None else input))
    if sorter is not None:
        rows = np.take_along_axis(rows, array(sorter), -1)
    if rows.ndim > 1 and rows.shape[:-1] != values.shape[:-1]:
        raise RuntimeError(
            f"the shapes {rows.shape} and {values.shape} differ before the last axis"
        )
    end: Any = side or ("right" if right else "left")
    places = np.empty(values.shape, np.int64)
    for at in np.ndindex(rows.shape[:-1]):
        places[at] = np.searchsorted(rows[at], values[at], end)
    return from_array(places, ms.int32 if out_int32 else ms.int64)


def bucketize(
    input: Any, boundaries: Tensor, *, out_int32: bool = False, right: bool = False
) -> Tensor:
    return searchsorted(boundaries, input, out_int32=out_int32, right=right)


def isin(
    elements: Any = None,
    test_elements: Any = None,
    *,
    assume_unique: bool = False,
    invert: bool = False,
    element: Any = None,
    test_element: Any = None,
) -> Tensor:
    """PyTorch names an argument in the singular where it is a number."""
    sought, among = promoted(
        element if elements is None else elements,
        test_element if test_elements is None else test_elements,
    )
    return from_array(np.isin(array(sought), array(among), assume_unique, invert), ms.bool_)
