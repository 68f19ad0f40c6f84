"""Determinants, powers and other functions of a whole matrix."""

import math
import operator
from collections import namedtuple
from typing import Any

import numpy as np
import scipy.linalg
from mindspore import Tensor, ops

from ..base.adapters import adapted, tied
from ..base.dispatch import method
from ..base.dtypes import cast, category
from ..base.graphs import traced
from ..base.precision import in_single_on_cpu
from .lapack import Array, Outcome, adjoint, finite, on_host
from .matrices import identity_like, matmul, times
from .matrix_norms import matrix_norm
from .solvers import inv_ex, linalg_inv
from .spectra import svdvals

__all__ = [
    "det",
    "linalg_cond",
    "linalg_det",
    "linalg_slogdet",
    "linalg_vander",
    "logdet",
    "matrix_exp",
    "matrix_power",
    "slogdet",
]

Slogdet = namedtuple("Slogdet", "sign logabsdet")


def _cofactors(a: Array) -> Array:
    """The gradient of the determinant, in a form that holds for singular matrices too."""
    u, s, vh = np.linalg.svd(finite(a))
    others = np.where(np.eye(s.shape[-1]), 1, s[..., None, :]).prod(-1, keepdims=True)
    return np.linalg.det(u @ vh).conj()[..., None, None] * u @ (others * vh)


def _det(a: Array) -> Outcome:
    return np.linalg.det(a), lambda grad: grad[..., None, None] * _cofactors(a)


def _slogdet(a: Array) -> Outcome:
    sign, size = np.linalg.slogdet(a)

    def pullback(d_sign: Array, d_size: Array) -> Array:
        grad = d_size + 1j * (d_sign * sign.conj()).imag
        u, s, vh = np.linalg.svd(finite(a))
        return np.asarray(grad)[..., None, None] * (u / s[..., None, :] @ vh)

    return (sign, size), pullback


def _exp(a: Array) -> Outcome:
    def pullback(grad: Array) -> Array:
        # The derivative in a direction is a corner of the exponential of a block matrix.
        size, back = a.shape[-1], adjoint(a)
        return scipy.linalg.expm(np.block([[back, grad], [0 * back, back]]))[..., :size, size:]

    return scipy.linalg.expm(a), pullback


@method
def det(input: Tensor) -> Tensor:
    return on_host(_det, input)


@traced
def linalg_det(A: Tensor) -> Tensor:
    return det(A)


@method
def slogdet(input: Tensor) -> Slogdet:
    return Slogdet(*on_host(_slogdet, input))


@traced
def linalg_slogdet(A: Tensor) -> Slogdet:
    return slogdet(A)


@method
def logdet(input: Tensor) -> Tensor:
    sign, size = slogdet(input)
    if sign.is_complex():
        return ops.Complex()(size, ops.atan2(ops.imag(sign), ops.real(sign)))
    return size.masked_fill(sign < 0, math.nan)


@method
@adapted
def matrix_exp(input: Tensor) -> Tensor:
    return on_host(_exp, input)


@method
def matrix_power(input: Tensor, n: int) -> Tensor:
    n = operator.index(n)
    if n == 0:
        return tied(identity_like(input), input)
    base = linalg_inv(input) if n < 0 else input
    power = base * 1
    for digit in bin(abs(n))[3:]:
        power = matmul(power, power)
        if digit == "1":
            power = matmul(power, base)
    return power


@in_single_on_cpu
@adapted
def linalg_cond(input: Tensor, p: Any = None) -> Tensor:
    if not input.size:
        return ops.zeros(input.shape[:-2], input.dtype)
    if p is None or p in (2, -2):
        values = svdvals(input)
        return values[..., -1] / values[..., 0] if p == -2 else values[..., 0] / values[..., -1]
    inverse, info = inv_ex(input)
    return (matrix_norm(input, p) * matrix_norm(inverse, p)).masked_fill(info > 0, math.inf)


@traced
def linalg_vander(x: Tensor, *, N: int | None = None) -> Tensor:
    x = x if category(x.dtype) >= 2 else cast(x, int)
    x = x if x.ndim else x.reshape(1)
    powers = [ops.ones_like(x)]
    for _ in range((x.shape[-1] if N is None else N) - 1):
        powers.append(times(powers[-1], x))
    return ops.stack(powers, -1)
