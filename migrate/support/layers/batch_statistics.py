"""Batch normalisation itself, in the part of Python that compiles."""

import functools
import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.modes import SecondOrder


@ops.constexpr(check=False)
@functools.lru_cache(maxsize=1024)
def _kernel(
    shape: Any, sizes: Any, dtypes: Any, training: bool, momentum: Any, eps: float, twice: bool
) -> Any:
    """None where the kernel cannot serve. A size is None if a graph leaves it open."""
    if any(size != (shape[1],) for size in sizes):
        raise RuntimeError(f"the input has {shape[1]} channels, and the layer {sizes[0]}")
    if training and None not in shape and math.prod(shape) == shape[1]:
        raise ValueError(f"Expected more than 1 value per channel when training, got {shape}")
    is_plain = dtypes[0] in (ms.float32, ms.float16) and set(dtypes[1:]) == {ms.float32}
    if is_plain and not twice and 0 not in shape and 0 < eps <= 1 and 0 <= momentum <= 1:
        return ops.BatchNorm(bool(training), float(eps), float(momentum))
    return None


def normalize_batch(
    input: Tensor, mean: Any, var: Any, weight: Any, bias: Any, training: bool, step: Any, eps: Any
) -> Tensor:
    """In training, `mean` and `var` move by `step` toward the batch's. They must be no views."""
    if not training and (mean is None or var is None):
        raise RuntimeError("running_mean and running_var must be defined in evaluation mode")
    channels = input.shape[1]
    step = 0.0 if mean is None and var is None else step  # a graph shares its constants
    weight = ops.ones(channels, ms.float32) if weight is None else weight
    bias = ops.zeros(channels, ms.float32) if bias is None else bias
    mean = ops.zeros(channels, ms.float32) if mean is None else mean
    var = ops.ones(channels, ms.float32) if var is None else var
    sizes = (weight.shape, bias.shape, mean.shape, var.shape)
    dtypes = (input.dtype, weight.dtype, bias.dtype, mean.dtype, var.dtype)
    fixed = -1 if isinstance(step, Tensor) else step
    kernel = _kernel(input.shape, sizes, dtypes, training, fixed, eps, _is_differentiated_twice())
    if kernel is None:
        return _by_formula(input, mean, var, weight, bias, training, step, eps)
    if input.ndim == 4:
        return kernel(input, weight, bias, mean, var)[0]
    maps = input.reshape(input.shape[0], channels, -1, 1)
    return kernel(maps, weight, bias, mean, var)[0].reshape(input.shape)


@ops.constexpr(reuse_result=False)
def _is_differentiated_twice() -> bool:
    return SecondOrder.is_expected


def _by_formula(
    input: Tensor, mean: Any, var: Any, weight: Any, bias: Any, training: bool, step: Any, eps: Any
) -> Tensor:
    dtype = ms.float64 if input.dtype == ms.float64 else ms.float32
    values, shape = input.astype(dtype), (-1,) + (1,) * (input.ndim - 2)
    weight, bias = weight.astype(dtype).reshape(shape), bias.astype(dtype).reshape(shape)
    if 0 in input.shape:  # `where` keeps the unset sum of no gradients from the weights
        return (values + ops.where(Tensor(False), weight + bias, 0)).astype(input.dtype)
    if training:
        axes, count = (0,) + tuple(range(2, input.ndim)), input.size // input.shape[1]
        center = values.mean(axes)
        spread = ops.square(values - center.reshape(shape)).mean(axes)
        share = step.astype(dtype) if isinstance(step, Tensor) else Tensor(step, dtype)
        for kept, seen in ((mean, center), (var, spread * count / (count - 1))):
            ops.assign(kept, ops.stop_gradient(kept + (seen - kept) * share).astype(kept.dtype))
    else:
        center, spread = ops.stop_gradient(mean).astype(dtype), ops.stop_gradient(var).astype(dtype)
    scale = ops.sqrt(spread + Tensor(eps, dtype)).reshape(shape)
    return ((values - center.reshape(shape)) / scale * weight + bias).astype(input.dtype)
