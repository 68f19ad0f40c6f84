"""Activation functions, with PyTorch's defaults, in-place forms and gradients at the corners."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import draws
from ..base.adapters import adapted, is_on_cpu, is_tracked
from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.precision import in_half, in_single_on_accelerator
from ..base.private import in_graph
from ..base.random import stream
from ..base.shapes import axis
from ..base.writes import in_place, update
from ..functions.bounds import relu
from ..functions.kernels import holds_nan, may_hold_nan
from ..functions.softmax import log_softmax, softmax
from ..functions.transcendental import log1p
from .layer import kernel_takes, maybe_in_place, per_channel, scalar

__all__ = [
    "celu",
    "celu_",
    "elu",
    "elu_",
    "functional_log_softmax",
    "functional_relu",
    "functional_relu_",
    "functional_softmax",
    "gelu",
    "glu",
    "gumbel_softmax",
    "hardshrink",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "leaky_relu",
    "leaky_relu_",
    "logsigmoid",
    "mish",
    "prelu",
    "relu6",
    "rrelu",
    "rrelu_",
    "selu",
    "selu_",
    "silu",
    "softmin",
    "softplus",
    "softshrink",
    "softsign",
    "tanhshrink",
    "threshold",
    "threshold_",
]

_SELU_ALPHA, _SELU_SCALE = 1.6732632423543772, 1.0507009873554805


def _replaced(input: Tensor, where: Tensor, value: Any) -> Tensor:
    return ops.where(where, cast(value, input.dtype), input)


def _kernel_serves(x: Tensor, *corners: float) -> bool:
    """The kernels lose NaN, and take the slope of the other side at these corners."""
    if not (kernel_takes(x) and is_on_cpu(x)) or in_graph() or holds_nan(x):
        return False
    return not (is_tracked(x) and any((x.asnumpy() == corner).any() for corner in corners))


@traced
def functional_relu(input: Tensor, inplace: bool = False) -> Tensor:
    return update(input, relu) if inplace else relu(input)


@traced
def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    return maybe_in_place(inplace, lambda x: _replaced(x, x <= scalar(threshold, x), value), input)


@traced
def leaky_relu(input: Tensor, negative_slope: float = 0.01, inplace: bool = False) -> Tensor:
    slope = scalar(negative_slope, input)
    return maybe_in_place(inplace, lambda x: ops.where(x > 0, x, x * slope), input)


@method
@in_half
@adapted
def prelu(input: Tensor, weight: Tensor) -> Tensor:
    if weight.size != 1 and (input.ndim < 2 or weight.size != input.shape[1]):
        raise RuntimeError(f"{weight.size} slopes do not fit an input of shape {input.shape}")
    if input.ndim > 1 and kernel_takes(input):
        return ops.prelu(input, weight if weight.ndim == 1 else weight.reshape(-1))
    slopes = weight.reshape(()) if weight.size == 1 else per_channel(weight, input.ndim)
    return ops.where(input > 0, input, input * slopes)


def _random_slopes(input: Tensor, lower: float, upper: float) -> Tensor:
    if draws.by_kernel(input.shape):
        return draws.uniform(input.shape, input.dtype, None, lower, upper)
    # PyTorch draws only where a slope is used.
    slopes, is_used = np.ones(input.shape), draws.on_host(input) <= 0
    slopes[is_used] = lower + (upper - lower) * stream().uniform((is_used.sum(),), np.float64)
    return draws.from_host(slopes, input.dtype)


@traced
def rrelu(
    input: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = False,
    inplace: bool = False,
) -> Tensor:
    slopes: Any = (lower + upper) / 2
    if training:
        slopes = _random_slopes(input, lower, upper)
    return leaky_relu(input, slopes, inplace)


@traced
def hardtanh(
    input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False
) -> Tensor:
    if min_val > max_val:
        raise ValueError("min_val cannot be greater than max_val")

    def clipped(x: Tensor) -> Tensor:
        x = _replaced(x, x <= scalar(min_val, x), min_val)
        return _replaced(x, x >= scalar(max_val, x), max_val)

    return maybe_in_place(inplace, clipped, input)


@traced
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    if _kernel_serves(input, 6):
        return maybe_in_place(inplace, ops.relu6, input)
    return hardtanh(input, 0, 6, inplace)


def _sixths(x: Tensor) -> Tensor:
    return hardtanh(x + 3, 0, 6) / 6


@traced
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    compute = ops.hardsigmoid if kernel_takes(input) else _sixths
    return maybe_in_place(inplace, compute, input)


@traced
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    if _kernel_serves(input, -3, 3):
        return maybe_in_place(inplace, ops.hardswish, input)
    return maybe_in_place(inplace, lambda x: x * _sixths(x), input)


def _exponential_unit(x: Tensor, alpha: float, rate: float = 1) -> Tensor:
    if alpha == rate == 1 and kernel_takes(x):
        return ops.elu(x)
    # The unused branch must stay finite, or its gradient would be NaN.
    positive = x > 0
    curve = ops.expm1(_replaced(x, positive, 0) * scalar(rate, x)) * scalar(alpha, x)
    return ops.where(positive, x, curve)


@traced
def elu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return maybe_in_place(inplace, lambda x: _exponential_unit(x, alpha), input)


@traced
def celu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    return maybe_in_place(inplace, lambda x: _exponential_unit(x, alpha, 1 / alpha), input)


@traced
def selu(input: Tensor, inplace: bool = False) -> Tensor:
    scale = scalar(_SELU_SCALE, input)
    return maybe_in_place(inplace, lambda x: _exponential_unit(x, _SELU_ALPHA) * scale, input)


@adapted
def gelu(input: Tensor, approximate: str = "none") -> Tensor:
    if approximate not in ("none", "tanh"):
        raise RuntimeError("approximate argument must be either none or tanh")
    if kernel_takes(input) and not in_graph():  # where it leaves a constant that stops an export
        return ops.gelu(input, approximate)
    if approximate == "none":
        return input * (ops.erf(input * scalar(math.sqrt(0.5), input)) + 1) / 2
    inner = input + input * ops.square(input) * scalar(0.044715, input)
    return input * ops.sigmoid(inner * scalar(math.sqrt(8 / math.pi), input))


@traced
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    return maybe_in_place(inplace, ops.silu, input)


@in_single_on_accelerator
@adapted
def softplus(input: Tensor, beta: float = 1.0, threshold: float = 20.0) -> Tensor:
    scaled = input if beta == 1 else input * scalar(beta, input)
    straight = scaled > scalar(threshold, input)
    curve = -logsigmoid(-scaled)
    return ops.where(straight, input, curve if beta == 1 else curve / scalar(beta, input))


@adapted
def logsigmoid(input: Tensor) -> Tensor:
    negative = input < 0
    tail = log1p(ops.exp(ops.where(negative, input, -input)))
    return ops.where(negative, input - tail, -tail)


def surprise(logits: Tensor) -> Tensor:
    """`-log(sigmoid(logits))`."""
    if kernel_takes(logits) and not may_hold_nan(logits):
        return ops.softplus(-logits)
    return -logsigmoid(logits)


@traced
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    def compute(x: Tensor) -> Tensor:
        # tanh(softplus(x)) as a ratio, since the CPU's tanh kernel is only an approximation.
        growth = ops.exp(_replaced(x, x > 20, 20))
        ratio = growth * (growth + 2)
        return x * (ratio / (ratio + 2))

    return maybe_in_place(inplace, compute, input)


@adapted
def softsign(input: Tensor) -> Tensor:
    return input / (input.abs() + 1)


@adapted
def tanhshrink(input: Tensor) -> Tensor:
    return input - (ops.sigmoid(input * 2.0) * 2 - 1)


@method
@adapted
def hardshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    return _replaced(input, input.abs() <= scalar(lambd, input), 0)


@adapted
def softshrink(input: Tensor, lambd: float = 0.5) -> Tensor:
    if lambd < 0:
        raise RuntimeError(f"lambda must be greater or equal to 0, but found to be {lambd}")
    width = scalar(lambd, input)
    shrunk = ops.where(input > 0, input - width, input + width)
    return _replaced(shrunk, input.abs() <= width, 0)


@adapted
def glu(input: Tensor, dim: int = -1) -> Tensor:
    dim = axis(dim, input.ndim)
    half, odd = divmod(input.shape[dim], 2)
    if odd:
        raise RuntimeError(f"Halving dimension must be even, but has size {input.shape[dim]}")
    if not input.size:
        return input.reshape((*input.shape[:dim], half, *input.shape[dim + 1 :]))
    return input.narrow(dim, 0, half) * ops.sigmoid(input.narrow(dim, half, half))


def _class_axis(input: Tensor, dim: int | None) -> int:
    return int(input.ndim not in (0, 1, 3)) if dim is None else dim


@traced
def functional_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> Tensor:
    return softmax(input, _class_axis(input, dim), dtype)


@traced
def functional_log_softmax(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> Tensor:
    return log_softmax(input, _class_axis(input, dim), dtype)


@traced
def softmin(
    input: Tensor, dim: int | None = None, _stacklevel: int = 3, dtype: Any = None
) -> Tensor:
    return functional_softmax(-input, dim, dtype=dtype)


@in_single_on_accelerator
@adapted
def gumbel_softmax(
    logits: Tensor, tau: Any = 1, hard: bool = False, eps: float = 1e-10, dim: int = -1
) -> Tensor:
    noise = -draws.exponential(logits.shape, logits.dtype).log()
    soft = functional_softmax((logits + noise) / scalar(tau, logits), dim)
    if not hard:
        return soft
    chosen = np.zeros(soft.shape, np.float32)
    np.put_along_axis(chosen, soft.float().asnumpy().argmax(dim, keepdims=True), 1, dim)
    return cast(chosen, soft.dtype) + (soft - ops.stop_gradient(soft))


celu_ = in_place(celu)
elu_ = in_place(elu)
functional_relu_ = in_place(functional_relu)
hardtanh_ = in_place(hardtanh)
leaky_relu_ = in_place(leaky_relu)
rrelu_ = in_place(rrelu)
selu_ = in_place(selu)
threshold_ = in_place(threshold)
