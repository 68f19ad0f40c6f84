"""Sums, means and tests over axes. MindSpore's leave the result unset for an empty tensor."""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import tied
from ..base.dispatch import method
from ..base.dtypes import as_dtype, cast, category, floating
from ..base.modes import SecondOrder
from ..base.precision import in_single, in_single_on_accelerator, uncast
from ..base.shapes import axis, integers
from .comparison import isnan, truth
from .complex_numbers import complex
from .kernels import Kernel, computed, filled, from_array, in_floats

__all__ = ["all", "any", "count_nonzero", "logsumexp", "mean", "nanmean", "nansum", "prod", "sum"]


def axes_of(input: Tensor, dim: Any) -> tuple[int, ...]:
    """None and an empty list both stand for every axis."""
    given = () if dim is None else tuple(axis(d, input.ndim) for d in integers(dim))
    if len(set(given)) < len(given):
        raise RuntimeError(f"a dimension appears more than once in {dim}")
    return given if given and input.ndim else tuple(range(input.ndim))


def count_of(input: Tensor, dim: Any) -> int:
    """How many elements are reduced to each one."""
    return math.prod(input.shape[a] for a in axes_of(input, dim))


def reduced_shape(input: Tensor, dim: Any, keepdim: bool) -> tuple[int, ...]:
    axes = axes_of(input, dim)
    return tuple(
        1 if a in axes else n for a, n in enumerate(input.shape) if keepdim or a not in axes
    )


def reduced(kernel: Kernel, input: Tensor, dim: Any, keepdim: bool, identity: Any = None) -> Tensor:
    """`kernel(tensor, axes, keepdim)`, or `identity` where there is nothing to reduce."""
    if input.size and input.ndim:
        return computed(lambda x: kernel(x, axes_of(x, dim), bool(keepdim)), input)
    shape = reduced_shape(input, dim, keepdim)
    if input.size:
        return computed(lambda x: kernel(x.reshape(1), (0,), False), input)
    if identity is None and not count_of(input, dim):
        raise IndexError("cannot reduce over a dimension of size zero")
    return tied(from_array(np.full(shape, identity or 0), input.dtype), input)


def accumulating(input: Tensor, dtype: Any) -> Tensor:
    """The input in the dtype of its sum: int64 for all integers, unless one is asked for."""
    return cast(input, as_dtype(dtype) or (ms.int64 if category(input.dtype) < 2 else None))


def _sum(x: Tensor, axes: tuple[int, ...], keepdim: bool) -> Tensor:
    return cast(ops.sum(x, axes, keepdim), x.dtype)


def _prod(x: Tensor, axes: tuple[int, ...], keepdim: bool) -> Tensor:
    if not (SecondOrder.is_expected and x.is_floating_point()):
        return cast(ops.prod(x, axes, keepdim), x.dtype)
    shape = reduced_shape(x, axes, keepdim)
    for along in axes:  # half by half, since the kernel's second derivative lacks terms
        while (size := x.shape[along]) > 1:
            left, right, *odd = x.split(size // 2, along)
            x = mint.cat([left * right, *odd], along)
    return x.reshape(shape)


@method
@in_single_on_accelerator
def sum(input: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    return reduced(_sum, accumulating(input, dtype), dim, keepdim, 0)


@method
@in_single
def prod(input: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    return reduced(_prod, accumulating(input, dtype), dim, keepdim, 1)


@method
def mean(input: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    input = cast(input, dtype)
    if category(input.dtype) < 2:
        raise RuntimeError(f"mean needs a floating-point or complex dtype, and got {input.dtype}")
    if input.is_complex():  # MindSpore's complex mean has no gradient
        return complex(mean(ops.real(input), dim, keepdim), mean(ops.imag(input), dim, keepdim))
    return reduced(ops.mean, input, dim, keepdim, math.nan)


@method
@uncast
def nansum(input: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    present = filled(isnan(input), 0, input) if category(input.dtype) >= 2 else input
    return sum(present, dim, keepdim, dtype=dtype)


@method
@uncast
def nanmean(input: Tensor, dim: Any = None, keepdim: bool = False, *, dtype: Any = None) -> Tensor:
    total = nansum(input, dim, keepdim, dtype=dtype)
    return in_floats(ops.div, total, sum(~isnan(input), dim, keepdim))


@method
def count_nonzero(input: Tensor, dim: Any = None) -> Tensor:
    return sum(truth(input), dim)


def _verdict(kernel: Kernel, input: Tensor, dim: Any, keepdim: bool, identity: bool) -> Tensor:
    found = truth(input)
    if dim is None or integers(dim):  # here an empty list stands for no axis
        found = reduced(kernel, found, dim, keepdim, identity)
    return cast(found, ms.uint8 if input.dtype == ms.uint8 else None)


@method
def any(input: Tensor, dim: Any = None, keepdim: bool = False) -> Tensor:
    return _verdict(ops.amax, input, dim, keepdim, False)


@method
def all(input: Tensor, dim: Any = None, keepdim: bool = False) -> Tensor:
    return _verdict(ops.amin, input, dim, keepdim, True)


def _logsumexp(x: Tensor, axes: tuple[int, ...], keepdim: bool) -> Tensor:
    peak = ops.stop_gradient(ops.amax(x, axes, True))
    peak = filled(ops.isinf(peak), 0, peak)
    total = ops.sum(ops.exp(x - peak), axes, keepdim)
    return ops.log(total) + peak.reshape(total.shape)


@method
@in_single_on_accelerator
def logsumexp(input: Tensor, dim: Any, keepdim: bool = False) -> Tensor:
    return reduced(_logsumexp, floating(input), dim, keepdim, -math.inf)
