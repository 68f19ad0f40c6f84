"""Running sums, products and extremes along an axis."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.dispatch import method
from ..base.dtypes import cast, floating
from ..base.precision import in_single_on_accelerator
from ..base.shapes import axis
from ..base.writes import clone
from .complex_numbers import product
from .extremes import ValuesIndices, taken
from .kernels import Kernel, array, computed, from_array
from .reductions import accumulating
from .transcendental import log_add_exp

__all__ = ["cummax", "cummin", "cumprod", "cumsum", "logcumsumexp"]


def _running(kernel: Kernel, input: Tensor, dim: Any) -> Tensor:
    along = axis(dim, input.ndim)
    if input.size <= 1:
        return clone(input)
    return computed(lambda x: cast(kernel(x, along), x.dtype), input)


def _scan(combine: Kernel, x: Tensor, along: int) -> Tensor:
    """Each step doubles the span that has been combined into every element."""
    length, span = x.shape[along], 1
    while span < length:
        joined = combine(x.narrow(along, 0, length - span), x.narrow(along, span, length - span))
        x = ops.cat([x.narrow(along, 0, span), joined], along)
        span *= 2
    return x


def _cumprod(x: Tensor, along: int) -> Tensor:
    # MindSpore's gradient divides by the input, so it is wrong at a zero.
    if private.is_recording() and private.needs_grad(x) and (x.is_complex() or (x == 0).any()):
        return _scan(product, x, along)
    return ops.cumprod(x, along)


@method
@in_single_on_accelerator
def cumsum(input: Tensor, dim: Any, *, dtype: Any = None) -> Tensor:
    return _running(ops.cumsum, accumulating(input, dtype), dim)


@method
@in_single_on_accelerator
def cumprod(input: Tensor, dim: Any, *, dtype: Any = None) -> Tensor:
    return _running(_cumprod, accumulating(input, dtype), dim)


@method
def logcumsumexp(input: Tensor, dim: Any) -> Tensor:
    return _running(lambda x, along: _scan(log_add_exp, x, along), floating(input), dim)


def _records(accumulate: Callable[..., Any], input: Tensor, dim: Any) -> ValuesIndices:
    """The latest element that equals the running extreme."""
    values, along = np.atleast_1d(array(input)), axis(dim, input.ndim)
    record = (values == accumulate(values, along)) | np.isnan(values)
    positions = np.where(record, np.indices(values.shape, sparse=True)[along], 0)
    indices = from_array(np.maximum.accumulate(positions, along).reshape(input.shape), ms.int64)
    return ValuesIndices(taken(input, along, indices), indices)


@method
def cummax(input: Tensor, dim: Any) -> ValuesIndices:
    return _records(np.maximum.accumulate, input, dim)


@method
def cummin(input: Tensor, dim: Any) -> ValuesIndices:
    return _records(np.minimum.accumulate, input, dim)
