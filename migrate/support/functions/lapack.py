"""Run a NumPy or LAPACK routine on tensors, with a gradient that is also written in NumPy.

On CPU many of MindSpore's decompositions lack a kernel, a gradient or complex numbers.
"""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base import private
from ..base.dtypes import category

__all__ = ["LinAlgError"]

Array = np.ndarray
# A routine's results, and the function from their gradients to those of its inputs.
Outcome = tuple[Any, Callable[..., Any] | None]


class LinAlgError(RuntimeError):
    """A matrix is singular or not positive definite, or an iteration did not converge."""


def on_host(routine: Callable[..., Outcome], *tensors: Tensor, **options: Any) -> Any:
    """The routine works in double precision; its results get the precision of the tensors."""
    for tensor in tensors:
        if category(tensor.dtype) < 2:
            raise RuntimeError(f"expected a floating point or complex tensor, got {tensor.dtype}")
    return _Routine.apply(lambda *arrays: routine(*arrays, **options), *tensors)


class _Routine(private.Function):
    @staticmethod
    def forward(ctx: Any, routine: Callable[..., Outcome], *tensors: Tensor) -> Any:
        arrays = [tensor.asnumpy() for tensor in tensors]
        try:
            with np.errstate(all="ignore"):
                results, ctx.pullback = routine(*map(_doubled, arrays))
        except np.linalg.LinAlgError as error:
            raise LinAlgError(str(error)) from None
        ctx.inputs = tensors
        precision = np.finfo(np.result_type(*arrays)).dtype
        if isinstance(results, tuple):
            return tuple(_rounded(result, precision) for result in results)
        return _rounded(results, precision)

    @staticmethod
    def backward(ctx: Any, *grads: Tensor) -> tuple[Tensor | None, ...]:
        if ctx.pullback is None:
            raise RuntimeError("this decomposition is not differentiable")
        with np.errstate(all="ignore"):
            found = ctx.pullback(*(_doubled(grad.asnumpy()) for grad in grads))
        found = map(_fitted, found if isinstance(found, tuple) else (found,), ctx.inputs)
        return None, *(_FirstOrder.apply(grad, *ctx.inputs, *grads) for grad in found)


class _FirstOrder(private.Function):
    """A gradient that raises if it is differentiated, rather than count as a constant."""

    @staticmethod
    def forward(ctx: Any, gradient: Array, *sources: Tensor) -> Tensor:
        return Tensor(gradient)

    @staticmethod
    def backward(ctx: Any, grad: Tensor) -> None:
        raise NotImplementedError("ms_support has no second derivative of matrix decompositions")


def _doubled(array: Array) -> Array:
    return array.astype(np.promote_types(array.dtype, np.float64))


def _rounded(result: Any, precision: np.dtype) -> Tensor:
    result = np.asarray(result)
    dtypes = {"f": precision, "c": np.promote_types(precision, np.complex64)}
    return Tensor(np.array(result, dtypes.get(result.dtype.kind), order="C"))


def _fitted(grad: Array, source: Tensor) -> Array:
    """Undo broadcasting and promotion."""
    grad = grad.sum(tuple(range(grad.ndim - source.ndim)))
    grad = grad.sum(tuple(d for d, size in enumerate(source.shape) if size == 1), keepdims=True)
    return np.array(grad if source.is_complex() else grad.real, source.asnumpy().dtype, order="C")


def each_matrix(*arrays: Array) -> Any:
    """The index of each matrix in a batch, for routines that take one at a time."""
    batch = np.broadcast_shapes(*(array.shape[:-2] for array in arrays))
    return itertools.product(*map(range, batch)) if all(array.size for array in arrays) else ()


def finite(a: Array) -> Array:
    """For a singular value decomposition, which may never return otherwise."""
    if not np.isfinite(a).all():
        raise LinAlgError("the matrix holds NaN or an infinity")
    return a


def adjoint(a: Array) -> Array:
    return a.conj().swapaxes(-1, -2)


def diagonal_of(a: Array) -> Array:
    return a.diagonal(0, -2, -1)


def as_diagonal(values: Array) -> Array:
    return values[..., None] * np.eye(values.shape[-1])


def quotient(a: Array, b: Array) -> Array:
    """`a / b` with 0 / 0 as 0: a result that the loss never used adds no NaN."""
    return np.where(a == 0, 0, a / b)


def check_info(info: Tensor, problem: str) -> None:
    if (codes := info.asnumpy()).any():
        raise LinAlgError(problem.format(codes[codes != 0].flat[0]))
