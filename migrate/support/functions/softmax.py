"""Softmax and its logarithm along a given axis."""

import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.modes import SecondOrder
from ..base.shapes import axis
from ..base.writes import clone
from .kernels import Kernel, computed, filled

__all__ = ["log_softmax", "softmax"]


def _normalised(kernel: Kernel, input: Tensor, dim: Any, dtype: Any) -> Tensor:
    input, along = cast(input, dtype), axis(dim, input.ndim)
    if not input.size:
        return clone(input)
    if not input.ndim:
        return _normalised(kernel, input.reshape(1), 0, None).reshape(())
    return computed(lambda x: kernel(x, along), input)


def _log_softmax(x: Tensor, along: int) -> Tensor:
    if x.dtype != ms.float64 and not SecondOrder.is_expected:
        return ops.log_softmax(x, along)
    # MindSpore's kernel has only the precision of float32, and no second derivative.
    shifted = x - ops.stop_gradient(ops.amax(x, along, True))
    return shifted - ops.log(ops.sum(ops.exp(shifted), along, True))


def _softmax(x: Tensor, along: int) -> Tensor:
    if SecondOrder.is_expected:
        return ops.exp(_log_softmax(x, along))
    if along != x.ndim - 1:
        return ops.softmax(x, along)
    # At a row that is all -inf, the kernel for the last axis stops and leaves the later rows unset.
    shut = (x == -math.inf).all(along, True)
    return filled(shut, math.nan, ops.softmax(filled(shut, 0, x), along))


@method
def softmax(input: Tensor, dim: Any, dtype: Any = None) -> Tensor:
    return _normalised(_softmax, input, dim, dtype)


@method
def log_softmax(input: Tensor, dim: Any, dtype: Any = None) -> Tensor:
    return _normalised(_log_softmax, input, dim, dtype)
