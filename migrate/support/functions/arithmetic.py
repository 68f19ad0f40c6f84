"""Sums, products, quotients and powers, with PyTorch's type promotion."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.dispatch import method
from ..base.dtypes import cast, category, operand, result_type
from ..base.graphs import traced
from ..base.precision import in_single_on_accelerator, widest_on_accelerator
from .complex_numbers import angle, complex, magnitude, polar, product, quotient
from .kernels import Kernel, binary, computed, filled, in_floats, on_host, unary, writing

__all__ = [
    "abs",
    "abs_",
    "add",
    "add_",
    "addcdiv",
    "addcdiv_",
    "addcmul",
    "addcmul_",
    "div",
    "div_",
    "float_power",
    "floor_divide",
    "fmod",
    "fmod_",
    "gcd",
    "lcm",
    "ldexp",
    "lerp",
    "lerp_",
    "mul",
    "mul_",
    "neg",
    "neg_",
    "pow",
    "pow_",
    "reciprocal",
    "remainder",
    "rsub",
    "square",
    "sub",
    "sub_",
    "true_divide",
]


def _scaled(tensor: Tensor, factor: Any) -> Tensor:
    factor = operand(factor)
    if not isinstance(factor, Tensor) and factor == 1:
        return tensor
    return product(tensor, cast(factor, tensor.dtype))


@method
def add(input: Any, other: Any, scaled: Any = None, *, alpha: Any = 1) -> Tensor:
    """`scaled` serves the old order of arguments, `add(input, alpha, other)`."""
    if scaled is not None:
        alpha, other = other, scaled
    return computed(lambda x, y: ops.add(x, _scaled(y, alpha)), input, other)


@method
def sub(input: Any, other: Any, scaled: Any = None, *, alpha: Any = 1) -> Tensor:
    """`scaled` serves the old order of arguments, `sub(input, alpha, other)`."""
    if scaled is not None:
        alpha, other = other, scaled
    return computed(lambda x, y: ops.sub(x, _scaled(y, alpha)), input, other)


@traced
def rsub(input: Tensor, other: Any, alpha: Any = 1) -> Tensor:
    return sub(operand(other), input, alpha=alpha)


def _flat(x: Tensor, y: Tensor) -> Tensor:
    return ops.zeros_like(x)


def _exact(function: Callable[..., Any], in_graph: Kernel, *slopes: Kernel) -> Kernel:
    """MindSpore rounds the quotient on the way, which loses the low digits of large numbers."""

    def checked(x: np.ndarray, y: np.ndarray) -> Any:
        if y.dtype.kind == "i" and x.size and not y.all():
            raise RuntimeError("ZeroDivisionError")
        return function(x, y)

    on_arrays = on_host(checked, *slopes)

    def kernel(x: Tensor, y: Tensor) -> Tensor:
        if not private.in_graph() or x.dtype == ms.float64:
            return on_arrays(x, y)
        # Twice the digits leave the quotient of two narrower numbers on its side of an integer.
        wide = ms.float64 if x.is_floating_point() else ms.int64
        return cast(in_graph(cast(x, wide), cast(y, wide)), x.dtype)

    return kernel


def _floored(x: Tensor, y: Tensor) -> Tensor:
    x, y = ops.stop_gradient(x), ops.stop_gradient(y)
    return ops.floor(x / y) if x.is_floating_point() else ops.floor_div(x, y)


def _truncated(x: Tensor, y: Tensor) -> Tensor:
    size = _floored(ops.abs(x), ops.abs(y))
    return ops.where((x < 0) == (y < 0), size, -size)


def _truncated_quotient(x: np.ndarray, y: np.ndarray) -> Any:
    return (x - np.fmod(x, y)) // y if y.dtype.kind == "i" else np.trunc(x / y)


_ROUNDED = {
    "floor": _exact(np.floor_divide, _floored, _flat, _flat),
    "trunc": _exact(_truncated_quotient, _truncated, _flat, _flat),
}


def _modulo(function: Callable[..., Any], rounding: str) -> Kernel:
    rounded = _floored if rounding == "floor" else _truncated
    slopes = (lambda x, y: ops.ones_like(x), lambda x, y: -_ROUNDED[rounding](x, y))
    return _exact(function, lambda x, y: x - y * rounded(x, y), *slopes)


def _reciprocal(x: Tensor) -> Tensor:
    return quotient(cast(1, x.dtype), x) if x.is_complex() else ops.reciprocal(x)


@method
def div(input: Any, other: Any, *, rounding_mode: str | None = None) -> Tensor:
    if rounding_mode is None:
        return in_floats(quotient, input, other)
    if rounding_mode not in _ROUNDED:
        raise RuntimeError(f"rounding_mode must be None, 'trunc' or 'floor', not {rounding_mode!r}")
    return computed(_ROUNDED[rounding_mode], input, other)


def _integer_power(base: np.ndarray, exponent: np.ndarray) -> Any:
    return np.where((exponent < 0) & (np.abs(base) != 1), 0, base ** np.abs(exponent))


def _complex_power(base: Tensor, exponent: Tensor) -> Tensor:
    """From real parts, since MindSpore's has no gradient on CPU."""
    zero = ops.stop_gradient(magnitude(base)) == 0
    apart = base + cast(zero, base.dtype)
    logarithm = product(exponent, complex(ops.log(magnitude(apart)), angle(apart)))
    power = polar(ops.exp(ops.real(logarithm)), ops.imag(logarithm))
    # At zero only the first power has a slope.
    at_zero = ops.pow(ops.stop_gradient(base), ops.stop_gradient(exponent))
    at_zero += product(base, cast(magnitude(ops.stop_gradient(exponent) - 1) == 0, base.dtype))
    return product(power, cast(~zero, base.dtype)) + product(at_zero, cast(zero, base.dtype))


def _power(base: Tensor, exponent: Tensor) -> Tensor:
    if base.is_complex() and private.is_recording():
        return _complex_power(base, exponent)
    if category(base.dtype) < 2:
        return on_host(_integer_power)(base, exponent)
    if base.is_complex() or not private.is_recording():
        return ops.pow(base, exponent)
    # At a base of zero MindSpore's gradients are 0 * inf, where PyTorch's are zero.
    zero = base == 0
    power = ops.pow(filled(zero & (exponent == 0), 1, base), ops.stop_gradient(exponent))
    if not private.needs_grad(exponent):
        return power
    flat = zero & (exponent > 0)
    return ops.where(flat, power, ops.pow(filled(zero & (exponent >= 0), 1, base), exponent))


@method
@in_single_on_accelerator
def pow(input: Any, exponent: Any) -> Tensor:
    return computed(_power, input, exponent)


@method
def float_power(input: Any, exponent: Any) -> Tensor:
    dtype = ms.complex128 if category(result_type(input, exponent)) == 3 else ms.float64
    return computed(_power, input, exponent, dtype=dtype)


@method
@widest_on_accelerator
def addcmul(
    input: Tensor, tensor1: Any, tensor2: Tensor, last: Tensor | None = None, *, value: Any = 1
) -> Tensor:
    """`last` serves the old order of arguments, `addcmul(input, value, tensor1, tensor2)`."""
    if last is not None:
        value, tensor1, tensor2 = tensor1, tensor2, last
    return computed(lambda x, a, b: x + product(_scaled(a, value), b), input, tensor1, tensor2)


@method
@widest_on_accelerator
def addcdiv(
    input: Tensor, tensor1: Any, tensor2: Tensor, last: Tensor | None = None, *, value: Any = 1
) -> Tensor:
    """`last` serves the old order of arguments, `addcdiv(input, value, tensor1, tensor2)`."""
    if last is not None:
        value, tensor1, tensor2 = tensor1, tensor2, last
    return in_floats(lambda x, a, b: x + quotient(_scaled(a, value), b), input, tensor1, tensor2)


@method
def lerp(input: Tensor, end: Tensor, weight: Any) -> Tensor:
    def between(x: Tensor, y: Tensor, w: Tensor) -> Tensor:
        # From the nearer end, so that weights of 0 and 1 give the ends exactly.
        late = magnitude(w) >= 0.5
        return ops.where(late, y, x) + product(ops.where(late, w - 1, w), y - x)

    return in_floats(between, input, end, weight)


@method
@in_single_on_accelerator
def square(input: Tensor) -> Tensor:
    return computed(lambda x: product(x, x), input, dtype=result_type(input, 2))


abs = unary("abs", magnitude, computed)
neg = unary("neg", ops.neg, computed)
reciprocal = in_single_on_accelerator(unary("reciprocal", _reciprocal))
mul = binary("mul", product, computed)
true_divide = binary("true_divide", quotient)
floor_divide = binary("floor_divide", _ROUNDED["floor"], computed)
remainder = binary("remainder", _modulo(np.remainder, "floor"), computed)
fmod = binary("fmod", _modulo(np.fmod, "trunc"), computed)
gcd = binary("gcd", on_host(np.gcd), computed)
lcm = binary("lcm", on_host(np.lcm), computed)
ldexp = binary("ldexp", lambda x, n: product(x, ops.pow(cast(2, n.dtype), n)))

abs_ = writing(abs)
add_ = writing(add)
addcdiv_ = writing(addcdiv)
addcmul_ = writing(addcmul)
div_ = writing(div)
fmod_ = writing(fmod)
lerp_ = writing(lerp)
mul_ = writing(mul)
neg_ = writing(neg)
pow_ = writing(pow)
sub_ = writing(sub)
