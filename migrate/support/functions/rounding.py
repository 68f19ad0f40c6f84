"""Rounding, signs, and the parts of a floating-point number."""

from typing import Any, NamedTuple

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast, category, numpy_type
from ..base.writes import clone
from .complex_numbers import complex, imag, magnitude, real
from .kernels import (
    Kernel,
    array,
    binary,
    computed,
    filled,
    from_array,
    in_floats,
    on_host,
    unary,
    writing,
)

__all__ = [
    "ceil",
    "copysign",
    "floor",
    "floor_",
    "frac",
    "frexp",
    "heaviside",
    "nan_to_num",
    "nextafter",
    "round",
    "round_",
    "sgn",
    "sign",
    "signbit",
    "trunc",
]

_BFLOAT16_MAX = (2 - 2**-7) * 2.0**127


class MantissaExponent(NamedTuple):
    mantissa: Tensor
    exponent: Tensor


def _unless_integer(kernel: Kernel, input: Tensor) -> Tensor:
    return computed(kernel, input) if category(input.dtype) >= 2 else clone(input)


@method
def round(input: Tensor, *, decimals: int = 0) -> Tensor:
    def to_decimals(x: Tensor) -> Tensor:
        scale = cast(10.0 ** abs(decimals), x.dtype)
        return ops.round(x * scale) / scale if decimals > 0 else ops.round(x / scale) * scale

    return _unless_integer(to_decimals if decimals else ops.round, input)


@method
def sgn(input: Tensor) -> Tensor:
    if not input.is_complex():
        return sign(input)
    length = magnitude(input)
    length = filled(length == 0, 1, length)
    return complex(real(input) / length, imag(input) / length)


@method
def nan_to_num(
    input: Tensor, nan: float | None = 0.0, posinf: float | None = None, neginf: float | None = None
) -> Tensor:
    if input.is_complex():
        parts = (real(input), imag(input))
        return complex(*(nan_to_num(part, nan, posinf, neginf) for part in parts))
    narrow = input.dtype == ms.bfloat16

    def finite(x: Tensor) -> Tensor:
        largest = _BFLOAT16_MAX if narrow else float(np.finfo(numpy_type(input.dtype)).max)
        result = filled(x == np.inf, largest if posinf is None else posinf, x)
        result = filled(x == -np.inf, -largest if neginf is None else neginf, result)
        return filled(ops.isnan(x), nan or 0.0, result)

    return _unless_integer(finite, input)


@method
def heaviside(input: Tensor, values: Tensor) -> Tensor:
    return computed(lambda x, at_0: ops.where(x == 0, at_0, cast(x > 0, x.dtype)), input, values)


@method
def frexp(input: Tensor) -> MantissaExponent:
    split = on_host(
        lambda x: np.frexp(x)[0], on_host(lambda x: np.ldexp(np.ones_like(x), -np.frexp(x)[1]))
    )
    exponent = from_array(np.frexp(array(input))[1], ms.int32)
    return MantissaExponent(in_floats(split, input), exponent)


@method
def nextafter(input: Tensor, other: Tensor) -> Tensor:
    def step(x: np.ndarray, towards: np.ndarray) -> Any:
        if input.dtype == other.dtype == ms.bfloat16:  # the upper half of a float32
            near = np.nextafter(x, towards)
            bits = near.view(np.uint32) + np.where(abs(near) > abs(x), 0xFFFF, 0).astype(np.uint32)
            return np.asarray(bits & np.uint32(0xFFFF0000)).view(np.float32)
        own = numpy_type(input.dtype) if input.dtype == other.dtype else x.dtype
        return np.nextafter(x.astype(own), towards.astype(own))

    kernel = on_host(step, lambda x, y: cast(x != y, x.dtype), lambda x, y: ops.zeros_like(y))
    return in_floats(kernel, input, other)


floor = unary("floor", ops.floor, _unless_integer)
ceil = unary("ceil", ops.ceil, _unless_integer)
trunc = unary("trunc", ops.trunc, _unless_integer)
frac = unary("frac", lambda x: x - ops.trunc(x))
sign = unary("sign", ops.sign, computed)
signbit = unary("signbit", on_host(np.signbit), computed)
copysign = binary(
    "copysign",
    on_host(
        np.copysign,
        on_host(lambda x, y: np.sign(x) * np.copysign(1, y)),
        lambda x, y: ops.zeros_like(y),
    ),
)

floor_ = writing(floor)
round_ = writing(round)
