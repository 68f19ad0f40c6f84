"""The largest and smallest elements, and where they are. NaN counts as both."""

import math
from typing import Any, NamedTuple

import mindspore as ms
from mindspore import Tensor, ops

from ..base.adapters import tied
from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.modes import SecondOrder
from ..base.shapes import axis
from .bounds import maximum, minimum
from .gathering import gather
from .kernels import Kernel, computed, filled, may_hold_nan, widened
from .reductions import count_of, reduced, reduced_shape

__all__ = ["amax", "amin", "aminmax", "argmax", "argmin", "max", "min"]


class ValuesIndices(NamedTuple):
    values: Tensor
    indices: Tensor


class MinMax(NamedTuple):
    min: Tensor
    max: Tensor


def taken(input: Tensor, dim: Any, indices: Tensor) -> Tensor:
    """The elements at these positions along an axis."""
    if not indices.size:
        return tied(ops.zeros(indices.shape, input.dtype), input)
    if not input.ndim:
        return taken(input.reshape(1), 0, indices.reshape(1)).reshape(())
    if SecondOrder.is_expected:
        return gather(input, dim, indices)
    return computed(lambda x: ops.gather_elements(x, axis(dim, x.ndim), indices), input)


def picked(input: Tensor, dim: Any, keepdim: bool, indices: Tensor) -> ValuesIndices:
    """One element of each slice along `dim`, which `indices` keeps with size one."""
    shape = reduced_shape(input, dim, keepdim)
    return ValuesIndices(taken(input, dim, indices).reshape(shape), indices.reshape(shape))


def _mean_of_ties(kernel: Kernel, x: Tensor, axes: tuple[int, ...], keep: bool) -> Tensor:
    """The extreme, by steps that have a second derivative."""
    extreme = ops.stop_gradient(kernel(x, axes, True))
    is_tie = ops.stop_gradient(x == extreme)
    nothing = filled(~is_tie | ops.isinf(extreme), 0, x - extreme)
    found = extreme + nothing.sum(axes, True) / cast(is_tie, x.dtype).sum(axes, True)
    return found.reshape(reduced_shape(x, axes, keep))


def _value(kernel: Kernel, input: Tensor, dim: Any, keepdim: bool) -> Tensor:
    def keeping_nan(x: Tensor, axes: tuple[int, ...], keep: bool) -> Tensor:
        is_twice = SecondOrder.is_expected and x.is_floating_point()
        found = _mean_of_ties(kernel, x, axes, keep) if is_twice else kernel(x, axes, keep)
        if not may_hold_nan(x):
            return found
        return filled(ops.any(ops.isnan(x), axes, keep), math.nan, found)

    return reduced(keeping_nan, input, dim, keepdim)


def _position(kernel: Kernel, input: Tensor, dim: Any, keepdim: bool) -> Tensor:
    shape = reduced_shape(input, dim, keepdim)
    if not count_of(input, dim):
        raise IndexError("cannot reduce over a dimension of size zero")
    if input.size <= 1:
        return ops.zeros(shape, ms.int64)
    x = ops.stop_gradient(widened(input))
    x, along = (x.reshape(-1), 0) if dim is None else (x, axis(dim, x.ndim))
    found = cast(kernel(x, along), ms.int64)
    if may_hold_nan(x):
        missing = ops.isnan(x)
        found = ops.where(missing.any(along), ops.argmax(missing.int(), along), found)
    return found.reshape(shape)


@method
def amax(input: Tensor, dim: Any = (), keepdim: bool = False) -> Tensor:
    return _value(ops.amax, input, dim, keepdim)


@method
def amin(input: Tensor, dim: Any = (), keepdim: bool = False) -> Tensor:
    return _value(ops.amin, input, dim, keepdim)


@method
def aminmax(input: Tensor, *, dim: Any = None, keepdim: bool = False) -> MinMax:
    return MinMax(amin(input, dim, keepdim), amax(input, dim, keepdim))


@method
def argmax(input: Tensor, dim: Any = None, keepdim: bool = False) -> Tensor:
    return _position(ops.argmax, input, dim, keepdim)


@method
def argmin(input: Tensor, dim: Any = None, keepdim: bool = False) -> Tensor:
    return _position(ops.argmin, input, dim, keepdim)


@method
def max(input: Tensor, dim: Any = None, keepdim: bool = False, *, other: Any = None) -> Any:
    """Of all elements, along an axis with the indices, or of two tensors."""
    if other is not None or isinstance(dim, Tensor):
        return maximum(input, dim if other is None else other)
    return amax(input) if dim is None else picked(input, dim, keepdim, argmax(input, dim, True))


@method
def min(input: Tensor, dim: Any = None, keepdim: bool = False, *, other: Any = None) -> Any:
    """Of all elements, along an axis with the indices, or of two tensors."""
    if other is not None or isinstance(dim, Tensor):
        return minimum(input, dim if other is None else other)
    return amin(input) if dim is None else picked(input, dim, keepdim, argmin(input, dim, True))
