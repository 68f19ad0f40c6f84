"""Roots, exponentials, logarithms and trigonometry, which take integers as float32."""

import math

from mindspore import Tensor, ops

from ..base.precision import in_single_on_accelerator, widest_on_accelerator
from .complex_numbers import quotient
from .kernels import binary, filled, unary, writing

__all__ = [
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cos",
    "cosh",
    "deg2rad",
    "exp",
    "exp2",
    "exp_",
    "expm1",
    "hypot",
    "log",
    "log10",
    "log1p",
    "log2",
    "log_",
    "logaddexp",
    "logaddexp2",
    "rad2deg",
    "rsqrt",
    "sigmoid",
    "sigmoid_",
    "sin",
    "sinh",
    "sqrt",
    "sqrt_",
    "tan",
    "tanh",
    "tanh_",
]


def _expm1(x: Tensor) -> Tensor:
    """MindSpore subtracts one from exp(x), which leaves no digits of a small x."""
    power = ops.exp(x)
    if x.is_complex():
        return power - ops.ones_like(x)
    return ops.where(ops.abs(x) < 0.5, ops.tanh(x / 2) * (filled(x > 1, 0, power) + 1), power - 1)


def _log1p(x: Tensor) -> Tensor:
    """MindSpore takes log(1 + x); add back what that sum rounded away."""
    total = x + ops.ones_like(x)
    if x.is_complex():
        return ops.log(total)
    lost = ops.stop_gradient((x - (total - 1)) / total)
    return ops.log(total) + filled(ops.abs(x) > 0.5, 0, lost)


def log_add_exp(x: Tensor, y: Tensor) -> Tensor:
    first = x >= y
    high, low = ops.where(first, x, y), ops.where(first, y, x)
    # Two equal infinities have no difference.
    return high + _log1p(ops.exp(filled(ops.isinf(high) & (x == y), 0, low - high)))


def _atan2(y: Tensor, x: Tensor) -> Tensor:
    """At the origin MindSpore's gradient is NaN, and PyTorch's is zero."""
    origin = (x == 0) & (y == 0)
    away = ops.atan2(y, filled(origin, 1, x))
    return ops.where(origin, ops.stop_gradient(ops.atan2(y, x)), away)


def _hypot(x: Tensor, y: Tensor) -> Tensor:
    scale = ops.stop_gradient(ops.abs(ops.where(ops.abs(x) > ops.abs(y), x, y)))
    scale = filled((scale == 0) | ops.isinf(scale), 1, scale)
    length = scale * ops.sqrt(ops.square(x / scale) + ops.square(y / scale))
    return filled(ops.isinf(x) | ops.isinf(y), math.inf, length)


def _times(x: Tensor, factor: float) -> Tensor:
    """A Python factor would be rounded to float32, also for a float64 tensor."""
    return x * Tensor(factor, x.dtype)


_LN2 = math.log(2)

sqrt = unary("sqrt", ops.sqrt)
rsqrt = in_single_on_accelerator(unary("rsqrt", ops.rsqrt))
exp = in_single_on_accelerator(unary("exp", ops.exp))
exp2 = unary("exp2", lambda x: ops.pow(Tensor(2, x.dtype), x))
expm1 = in_single_on_accelerator(unary("expm1", _expm1))
log = in_single_on_accelerator(unary("log", ops.log))
log2 = in_single_on_accelerator(
    unary("log2", lambda x: quotient(ops.log(x), Tensor(_LN2, x.dtype)))
)
log10 = in_single_on_accelerator(
    unary("log10", lambda x: quotient(ops.log(x), Tensor(math.log(10), x.dtype)))
)
log1p = in_single_on_accelerator(unary("log1p", _log1p))
sigmoid = unary("sigmoid", ops.sigmoid)
sin = unary("sin", ops.sin)
cos = unary("cos", ops.cos)
tan = in_single_on_accelerator(unary("tan", ops.tan))
asin = in_single_on_accelerator(unary("asin", ops.asin))
acos = in_single_on_accelerator(unary("acos", ops.acos))
atan = unary("atan", ops.atan)
sinh = in_single_on_accelerator(unary("sinh", ops.sinh))
cosh = in_single_on_accelerator(unary("cosh", ops.cosh))
tanh = unary("tanh", ops.tanh)
asinh = unary("asinh", ops.asinh)
acosh = unary("acosh", ops.acosh)
atanh = unary("atanh", ops.atanh)
deg2rad = unary("deg2rad", lambda x: _times(x, math.pi / 180))
rad2deg = unary("rad2deg", lambda x: _times(x, 180 / math.pi))
atan2 = widest_on_accelerator(binary("atan2", _atan2))
hypot = binary("hypot", _hypot)
logaddexp = binary("logaddexp", log_add_exp)
logaddexp2 = binary(
    "logaddexp2", lambda x, y: _times(log_add_exp(_times(x, _LN2), _times(y, _LN2)), 1 / _LN2)
)

exp_ = writing(exp)
log_ = writing(log)
sigmoid_ = writing(sigmoid)
sqrt_ = writing(sqrt)
tanh_ = writing(tanh)
