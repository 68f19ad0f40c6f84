"""Softmax and its logarithm along a given axis."""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import is_on_cpu
from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.modes import SecondOrder
from ..base.precision import in_single_on_accelerator
from ..base.private import in_graph
from ..base.shapes import axis
from ..base.writes import clone
from .kernels import Kernel, computed

__all__ = ["log_softmax", "softmax"]


def _normalised(kernel: Kernel, input: Tensor, dim: Any, dtype: Any) -> Tensor:
    input, along = cast(input, dtype), axis(dim, input.ndim)
    if not input.size:
        return clone(input)
    if not input.ndim:
        return _normalised(kernel, input.reshape(1), 0, None).reshape(())
    return computed(lambda x: kernel(x, along), input)


def _has_finite_peaks(x: Tensor, along: int) -> bool:
    """Else the kernels confine NaN to its own place, and stop at a row that is all -inf."""
    if not is_on_cpu(x):
        return True
    if in_graph():
        return False
    values = x.asnumpy()
    return bool(np.isfinite(values).all() or np.isfinite(values.max(along)).all())


def _shifted(x: Tensor, along: int) -> Tensor:
    return x - ops.stop_gradient(ops.amax(x, along, True))


def _log_softmax(x: Tensor, along: int) -> Tensor:
    # MindSpore's kernel has only the precision of float32, and no second derivative.
    if x.dtype != ms.float64 and not SecondOrder.is_expected and _has_finite_peaks(x, along):
        return ops.log_softmax(x, along)
    shifted = _shifted(x, along)
    return shifted - ops.log(ops.sum(ops.exp(shifted), along, True))


def _softmax(x: Tensor, along: int) -> Tensor:
    # MindSpore keeps the kernel's first gradient formula, which for one element lacks a sum.
    if x.shape[along] > 1 and not SecondOrder.is_expected and _has_finite_peaks(x, along):
        return ops.softmax(x, along)
    powers = ops.exp(_shifted(x, along))
    return powers / ops.sum(powers, along, True)


@method
@in_single_on_accelerator
def softmax(input: Tensor, dim: Any, dtype: Any = None) -> Tensor:
    return _normalised(_softmax, input, dim, dtype)


@method
@in_single_on_accelerator
def log_softmax(input: Tensor, dim: Any, dtype: Any = None) -> Tensor:
    return _normalised(_log_softmax, input, dim, dtype)
