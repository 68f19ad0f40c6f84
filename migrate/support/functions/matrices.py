"""Small steps that products, norms and decompositions share."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast, numpy_type
from ..base.modes import SecondOrder
from .complex_numbers import conj, product
from .kernels import from_array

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


def times(x: Tensor, factor: Any) -> Tensor:
    """`x * factor` in the dtype and at the full precision of `x`."""
    if not isinstance(factor, Tensor) and factor == 1:
        return x
    return product(x, cast(factor, x.dtype))


def total(x: Tensor, axes: Sequence[int], keepdim: bool = False) -> Tensor:
    """The sum over exactly these axes. MindSpore leaves an empty sum uninitialised."""
    if not axes or not x.ndim:
        return x
    if x.size:
        return x.sum(tuple(axes), keepdims=keepdim)
    shape = np.empty(x.shape).sum(tuple(axes), keepdims=keepdim).shape
    return _with_zero(x.reshape(math.prod(shape), 0), -1).reshape(shape)


def matmul(input: Tensor, other: Tensor) -> Tensor:
    """MindSpore leaves the product uninitialised when the inner dimension is empty."""
    if not isinstance(input, Tensor):
        return input @ other
    if input.shape[-1:] == (0,):
        input, other = _with_zero(input, -1), _with_zero(other, -min(other.ndim, 2))
    if SecondOrder.is_expected and input.is_floating_point() and input.size and other.size:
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


def _with_zero(x: Tensor, dim: int) -> Tensor:
    """Fill an empty axis with one zero, in a way that stays on the tape."""
    shape = list(x.shape)
    shape[dim] = 1
    return ops.cat([x, ops.zeros(tuple(shape), x.dtype)], dim)


def broadcast(x: Tensor, shape: Sequence[int]) -> Tensor:
    if x.shape == tuple(shape):
        return x
    return ops.broadcast_to(x, tuple(shape)) if all(shape) else ops.zeros(tuple(shape), x.dtype)
