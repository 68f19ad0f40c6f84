"""`torch.testing.make_tensor`."""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast, category, numpy_type
from ..base.gradients import requires_grad_
from ..functions.bounds import where
from ..functions.complex_numbers import complex
from ..functions.creation import zeros
from ..functions.random_tensors import randint, uniform_

__all__ = ["make_tensor"]


def _drawn(shape: tuple[int, ...], dtype: ms.Type, low: float | None, high: float | None) -> Tensor:
    if category(dtype) == 3:
        parts = _drawn((*shape, 2), ms.float32 if dtype == ms.complex64 else ms.float64, low, high)
        return complex(*ops.unstack(parts, -1))
    if category(dtype) == 2:
        bounds = (-9 if low is None else low, 9 if high is None else high)
        return uniform_(zeros(shape, dtype=dtype), *bounds)
    limits = None if dtype == ms.bool_ else np.iinfo(numpy_type(dtype))
    least, most = (limits.min, limits.max) if limits else (0, 2)
    low, high = max(least, -9 if low is None else low), min(most, 10 if high is None else high)
    return randint(math.ceil(low), math.ceil(high), shape, dtype=dtype)


def make_tensor(
    *shape: Any,
    dtype: ms.Type,
    device: Any = None,
    low: float | None = None,
    high: float | None = None,
    requires_grad: bool = False,
    noncontiguous: bool = False,
    exclude_zero: bool = False,
    memory_format: Any = None,
) -> Tensor:
    sizes = tuple(shape[0]) if len(shape) == 1 and isinstance(shape[0], tuple | list) else shape
    if low is not None and high is not None and low >= high:
        raise ValueError(f"`low` must be less than `high`, but got {low} >= {high}")
    has_gaps = noncontiguous and math.prod(sizes) > 1
    made = _drawn((*sizes[:-1], 2 * sizes[-1]) if has_gaps else sizes, dtype, low, high)
    if exclude_zero:
        tiny = (
            np.finfo("f4" if dtype == ms.bfloat16 else numpy_type(dtype)).tiny
            if category(dtype) >= 2
            else 1
        )
        made = where(made == 0, cast(tiny, dtype), made)
    return requires_grad_(made[..., 1::2] if has_gaps else made, requires_grad)
