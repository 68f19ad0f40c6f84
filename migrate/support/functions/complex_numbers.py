"""Complex tensors and their parts."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted, tied
from ..base.dispatch import method
from ..base.dtypes import cast, floating
from ..base.graphs import traced
from ..base.precision import in_single_on_cpu
from ..base.writes import clone
from .kernels import Kernel, broadcast, filled, in_floats

__all__ = [
    "angle",
    "complex",
    "conj",
    "conj_physical",
    "imag",
    "isreal",
    "polar",
    "real",
    "view_as_complex",
    "view_as_real",
]


@traced
def complex(real: Tensor, imag: Tensor) -> Tensor:
    real, imag = broadcast(real, cast(imag, real.dtype))
    if not real.size:
        return tied(Tensor(real.asnumpy() * 1j), real, imag)
    return ops.Complex()(real, imag)


@in_single_on_cpu
def polar(abs: Tensor, angle: Tensor) -> Tensor:
    return complex(abs * ops.cos(angle), abs * ops.sin(angle))


def _part(kernel: Kernel, input: Tensor) -> Tensor:
    return kernel(input) if input.size else tied(Tensor(input.asnumpy().real.copy()), input)


@traced
def real(input: Tensor) -> Tensor:
    return _part(ops.real, input) if input.is_complex() else input


@traced
def imag(input: Tensor) -> Tensor:
    if not input.is_complex():
        raise RuntimeError("imag is not implemented for tensors with non-complex dtypes")
    return _part(ops.imag, input)


@method
def conj(input: Tensor) -> Tensor:
    return ops.conj(input) if input.is_complex() and input.size else input


@method
def conj_physical(input: Tensor) -> Tensor:
    return conj(input)


@method
def isreal(input: Tensor) -> Tensor:
    return imag(input) == 0 if input.is_complex() else Tensor(np.ones(input.shape, bool))


@method
@adapted
def angle(input: Tensor) -> Tensor:
    if input.is_complex():
        # Away from the origin, where the gradient of atan2 is NaN and PyTorch's is zero.
        x, y = real(input), imag(input)
        origin = (x == 0) & (y == 0)
        at_origin = ops.stop_gradient(ops.atan2(y, x))
        return ops.where(origin, at_origin, ops.atan2(y, filled(origin, 1, x)))
    return in_floats(_real_angle, floating(input))


def _real_angle(x: Tensor) -> Tensor:
    return filled(ops.isnan(x), math.nan, filled(x < 0, math.pi, ops.sign(x) * 0))


@traced
def view_as_real(input: Tensor) -> Tensor:
    return ops.stack([real(input), imag(input)], -1)


@in_single_on_cpu
def view_as_complex(input: Tensor) -> Tensor:
    if input.shape[-1:] != (2,):
        raise RuntimeError("the last dimension must have size 2, for real and imaginary parts")
    return complex(*map(clone, ops.unstack(input, -1)))


def product(left: Any, right: Any) -> Tensor:
    """Of two tensors of one dtype. MindSpore's complex product has no gradient on CPU."""
    if not left.is_complex():
        return ops.mul(left, right)
    a, b, c, d = real(left), imag(left), real(right), imag(right)
    return complex(a * c - b * d, a * d + b * c)


def quotient(left: Tensor, right: Tensor) -> Tensor:
    """Of two tensors of one dtype. On CPU, MindSpore's complex quotient has a wrong gradient."""
    if not left.is_complex():
        return ops.div(left, right)
    a, b, c, d = real(left), imag(left), real(right), imag(right)
    scale = ops.stop_gradient(ops.maximum(ops.abs(c), ops.abs(d)))  # or the squares may overflow
    scale = filled(scale == 0, 1, scale)
    u, v = c / scale, d / scale
    size = c * u + d * v
    return complex((a * u + b * v) / size, (b * u - a * v) / size)


def magnitude(input: Tensor) -> Tensor:
    """MindSpore's abs of a complex tensor is complex too."""
    if not input.is_complex():
        return ops.abs(input)
    return ops.ComplexAbs()(input) if input.size else real(input)
