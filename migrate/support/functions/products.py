"""Products of vectors and matrices."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted, adapted_promoting
from ..base.dispatch import method
from ..base.dtypes import category, promoted
from ..base.precision import (
    autocasts,
    in_half,
    in_half_on_accelerator,
    in_single_on_cpu,
    uncast,
    widest_on_accelerator,
)
from ..base.shapes import axis
from .complex_numbers import conj
from .contractions import einsum
from .kernels import writing
from .matrices import broadcast, matmul, times, total

__all__ = [
    "addbmm",
    "addbmm_",
    "addmm",
    "addmm_",
    "addmv",
    "addmv_",
    "addr",
    "addr_",
    "baddbmm",
    "baddbmm_",
    "chain_matmul",
    "cross",
    "linalg_cross",
    "multi_dot",
    "mv",
    "outer",
    "trace",
    "vdot",
    "vecdot",
]


@adapted_promoting
def _added(input: Tensor, product: Tensor, beta: Any, alpha: Any) -> Tensor:
    input, product = promoted(input, product)
    if not category(product.dtype):
        return ops.logical_or(input & bool(beta), product & bool(alpha))
    if beta == 0:  # not even a NaN of the input counts
        input = ops.where(Tensor(False), input, ops.zeros((), input.dtype))
    return times(input, beta) + times(product, alpha)


def _older_orders(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """Also take the factors by position: `(beta, input, alpha, a, b)`, with or without alpha."""

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Tensor:
        if len(args) > 3:
            leading = args[:-2]
            at = next(i for i, value in enumerate(leading) if isinstance(value, Tensor))
            kwargs.update(zip(("beta", "alpha"), leading[:at] + leading[at + 1 :]))
            args = (leading[at], *args[-2:])
        return function(*args, **kwargs)

    return call


@method
@in_half
@_older_orders
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Tensor:
    return _added(input, matmul(mat1, mat2), beta, alpha)


@method
@in_half_on_accelerator
@_older_orders
def addmv(input: Tensor, mat: Tensor, vec: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Tensor:
    return _added(input, matmul(mat, vec), beta, alpha)


@method
@in_half_on_accelerator
@_older_orders
def addr(input: Tensor, vec1: Tensor, vec2: Tensor, *, beta: Any = 1, alpha: Any = 1) -> Tensor:
    return _added(input, outer(vec1, vec2), beta, alpha)


@method
@in_half
@_older_orders
def baddbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Any = 1, alpha: Any = 1
) -> Tensor:
    return _added(input, matmul(batch1, batch2), beta, alpha)


@method
@in_half
@_older_orders
def addbmm(
    input: Tensor, batch1: Tensor, batch2: Tensor, *, beta: Any = 1, alpha: Any = 1
) -> Tensor:
    return _added(input, einsum("bij,bjk->ik", batch1, batch2), beta, alpha)


@method
@in_half_on_accelerator
def mv(input: Tensor, vec: Tensor) -> Tensor:
    return matmul(input, vec)


@method
def outer(input: Tensor, vec2: Tensor) -> Tensor:
    column, row = promoted(input.unsqueeze(1), vec2.unsqueeze(0))
    return times(column, row) if category(row.dtype) else ops.logical_and(column, row)


@method
@widest_on_accelerator
def vdot(input: Tensor, other: Tensor) -> Tensor:
    return matmul(conj(input), other)


@in_half
@adapted_promoting
def vecdot(x: Tensor, y: Tensor, *, dim: int = -1) -> Tensor:
    return total(times(conj(x), y), [dim])


@autocasts(None, "half")
def multi_dot(tensors: Sequence[Tensor]) -> Tensor:
    return functools.reduce(matmul, tensors)


@autocasts(None, "half")
def chain_matmul(*matrices: Tensor) -> Tensor:
    return multi_dot(matrices)


@adapted_promoting
def linalg_cross(input: Tensor, other: Tensor, *, dim: int = -1) -> Tensor:
    if input.shape[dim] != 3 or other.shape[dim] != 3:
        raise RuntimeError(f"cross: dimension {dim} of both inputs must have length 3")
    shape = np.broadcast_shapes(input.shape, other.shape)
    dim = axis(dim, len(shape))
    if 0 in shape:
        return broadcast(input, shape)
    (ax, ay, az), (bx, by, bz) = (ops.split(broadcast(x, shape), 1, dim) for x in (input, other))
    minors = ((ay, bz, az, by), (az, bx, ax, bz), (ax, by, ay, bx))
    return ops.cat([times(a, b) - times(c, d) for a, b, c, d in minors], dim)


@method
@widest_on_accelerator
def cross(input: Tensor, other: Tensor, dim: int | None = None) -> Tensor:
    if dim is None and 3 not in input.shape:
        raise RuntimeError("no dimension of size 3 in input")
    return linalg_cross(input, other, dim=input.shape.index(3) if dim is None else dim)


@method
@in_single_on_cpu
@adapted
def trace(input: Tensor) -> Tensor:
    rows, columns = input.shape
    if not input.size:
        return total(input, [0, 1])
    return total(input.reshape(rows * columns)[:: columns + 1][: min(rows, columns)], [0])


# Autocast passes over what writes in place.
addbmm_ = writing(uncast(addbmm))
addmm_ = writing(uncast(addmm))
addmv_ = writing(uncast(addmv))
addr_ = writing(uncast(addr))
baddbmm_ = writing(uncast(baddbmm))
