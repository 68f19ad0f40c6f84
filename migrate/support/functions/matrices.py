"""Small steps that products, norms and decompositions share."""

from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.dtypes import cast, numpy_type
from ..base.modes import SecondOrder
from ..base.precision import in_half
from .complex_numbers import conj, product
from .kernels import from_array
from .reductions import sum
from .reshaping import expand

__all__ = ["matmul"]


def real_dtype(dtype: ms.Type) -> ms.Type:
    return {ms.complex64: ms.float32, ms.complex128: ms.float64}.get(dtype, dtype)


def epsilon(dtype: ms.Type) -> float:
    return 2**-7 if dtype == ms.bfloat16 else float(np.finfo(numpy_type(dtype)).eps)


def conjugate_transpose(x: Tensor) -> Tensor:
    return conj(x).swapaxes(-1, -2)


def identity_like(x: Tensor) -> Tensor:
    """One identity matrix for each matrix of `x`, with as many rows."""
    rows = x.shape[-2]
    return from_array(np.broadcast_to(np.eye(rows), (*x.shape[:-2], rows, rows)), x.dtype)


@adapted_on_cpu
def times(x: Tensor, factor: Any) -> Tensor:
    """`x * factor` in the dtype and at the full precision of `x`."""
    if not isinstance(factor, Tensor) and factor == 1:
        return x
    return product(x, cast(factor, x.dtype))


def total(x: Tensor, axes: Sequence[int], keepdim: bool = False) -> Tensor:
    """The sum over exactly these axes, which may be none."""
    return sum(x, axes, keepdim) if axes and x.ndim else x


@in_half
def matmul(input: Tensor, other: Tensor) -> Tensor:
    return matrix_times(input, other) if isinstance(input, Tensor) else input @ other


@adapted_on_cpu
def matrix_times(input: Tensor, other: Tensor) -> Tensor:
    """`matmul` in the precision of its operands, also in an autocast region."""
    if not (input.size and other.size):  # MindSpore would leave the product unset
        shape = np.matmul(*(np.broadcast_to(False, x.shape) for x in (input, other))).shape
        return from_array(np.zeros(shape), input.dtype)
    if SecondOrder.is_expected and input.is_floating_point():
        return _plain_product(input, other)
    return ops.matmul(input, other)


def _plain_product(input: Tensor, other: Tensor) -> Tensor:
    """By kernels that do not reshape, since a second derivative loses what those reshape."""
    if other.ndim == 1:
        return _plain_product(input, other.unsqueeze(1)).squeeze(-1)
    if other.ndim == 2:
        rows = ops.mm(input.reshape(-1, input.shape[-1]), other)
        return rows.reshape(*input.shape[:-1], other.shape[1])
    if input.ndim == 1:
        return _plain_product(input.unsqueeze(0), other).squeeze(-2)
    batch = np.broadcast_shapes(input.shape[:-2], other.shape[:-2])
    return ops.bmm(*(broadcast(x, batch + x.shape[-2:]) for x in (input, other)))


def broadcast(x: Tensor, shape: Sequence[int]) -> Tensor:
    if x.shape == tuple(shape):
        return x
    return expand(x, tuple(shape))
