"""Clamping, and choosing between the elements of two tensors."""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast, result_type
from ..base.graphs import traced
from .kernels import Kernel, binary, computed, filled, from_array, may_hold_nan, unary, writing

__all__ = [
    "clamp",
    "clamp_",
    "clamp_max",
    "clamp_max_",
    "clamp_min",
    "clamp_min_",
    "fmax",
    "fmin",
    "maximum",
    "minimum",
    "relu",
    "relu_",
    "where",
    "where_method",
]


def _or_nan(mask: Tensor, x: Tensor) -> Tensor:
    return mask | ops.isnan(x) if x.is_floating_point() else mask


def _is_plain_number(bound: Any) -> bool:
    return type(bound) in (int, float) and bound == bound


def _at_least(x: Tensor, bound: Tensor) -> Tensor:
    return ops.where(_or_nan(x >= bound, x), x, bound)


def _at_most(x: Tensor, bound: Tensor) -> Tensor:
    return ops.where(_or_nan(x <= bound, x), x, bound)


@method
def clamp(input: Tensor, min: Any = None, max: Any = None) -> Tensor:
    if min is None and max is None:
        raise RuntimeError("clamp needs at least one of 'min' and 'max'")
    if all(bound is None or _is_plain_number(bound) for bound in (min, max)):
        # Half the steps: a NaN fails both tests, and so stays.
        if min is not None:
            input = computed(lambda x, low: ops.where(x < low, low, x), input, min)
        if max is not None:
            input = computed(lambda x, high: ops.where(x > high, high, x), input, max)
        return input
    if max is None:
        return computed(_at_least, input, min)
    if min is None:
        return computed(_at_most, input, max)
    return computed(lambda x, low, high: _at_most(_at_least(x, low), high), input, min, max)


@method
def clamp_min(input: Tensor, min: Any) -> Tensor:
    return clamp(input, min=min)


@method
def clamp_max(input: Tensor, max: Any) -> Tensor:
    return clamp(input, max=max)


def _keeping_nan(choose: Kernel) -> Kernel:
    def kernel(x: Tensor, y: Tensor) -> Tensor:
        if not (x.size and y.size):  # MindSpore's kernel refuses these
            return x + y
        if not (may_hold_nan(x) or may_hold_nan(y)):
            return choose(x, y)
        return ops.where(ops.isnan(x) | ops.isnan(y), x + y, choose(x, y))

    return kernel


def _relu(x: Tensor) -> Tensor:
    return filled(x <= 0, 0, x) if may_hold_nan(x) else ops.relu(x)


@traced
def where(condition: Any, input: Any = None, other: Any = None) -> Any:
    if input is None and other is None:
        found = np.nonzero(np.atleast_1d(cast(condition, ms.bool_).asnumpy()))
        return tuple(from_array(indices, ms.int64) for indices in found)
    chosen = cast(condition, ms.bool_)
    dtype = result_type(input, other)
    return computed(lambda x, y: ops.where(chosen, x, y), input, other, dtype=dtype)


@traced
def where_method(input: Tensor, condition: Tensor, other: Any) -> Tensor:
    """`Tensor.where`, whose receiver holds the values."""
    return where(condition, input, other)


maximum = binary("maximum", _keeping_nan(ops.maximum), computed)
minimum = binary("minimum", _keeping_nan(ops.minimum), computed)
fmax = binary("fmax", lambda x, y: ops.where(_or_nan(x >= y, y), x, y), computed)
fmin = binary("fmin", lambda x, y: ops.where(_or_nan(x <= y, y), x, y), computed)
relu = unary("relu", _relu, computed)

clamp_ = writing(clamp)
clamp_max_ = writing(clamp_max)
clamp_min_ = writing(clamp_min)
relu_ = writing(relu)
