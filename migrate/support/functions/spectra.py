"""Eigenvalues and singular values, and what is computed from them."""

from collections import namedtuple
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import draws
from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.precision import in_single_on_cpu
from ..base.random import default_generator
from .lapack import Array, Outcome, adjoint, as_diagonal, diagonal_of, finite, on_host, quotient
from .matrices import conjugate_transpose, epsilon, total

__all__ = [
    "eigh",
    "eigvals",
    "eigvalsh",
    "linalg_eig",
    "linalg_svd",
    "matrix_rank",
    "pca_lowrank",
    "pinv",
    "pinverse",
    "svd",
    "svd_lowrank",
    "svdvals",
]

Eigen = namedtuple("Eigen", "eigenvalues eigenvectors")
LinalgSvd = namedtuple("LinalgSvd", "U S Vh")
Svd = namedtuple("Svd", "U S V")


def _gaps(values: Array) -> Array:
    """Differences between each two values, with ones on the diagonal."""
    return values[..., None, :] - values[..., None] + np.eye(values.shape[-1])


def _eigh(a: Array, triangle: Any) -> Outcome:
    values, vectors = np.linalg.eigh(a, triangle)

    def pullback(d_values: Array, d_vectors: Array) -> Array:
        turn = adjoint(vectors) @ d_vectors
        inner = quotient(turn - adjoint(turn), 2 * _gaps(values)) * (1 - np.eye(a.shape[-1]))
        return vectors @ (inner + as_diagonal(d_values)) @ adjoint(vectors)

    return (values, vectors), pullback


def _eig(a: Array) -> Outcome:
    values, vectors = (part.astype(complex) for part in np.linalg.eig(a))

    def pullback(d_values: Array, d_vectors: Array) -> Array:
        back = adjoint(vectors)
        turn = back @ d_vectors
        turn = turn - back @ vectors * diagonal_of(turn).real[..., None, :]
        inner = quotient(turn, _gaps(values).conj()) * (1 - np.eye(a.shape[-1]))
        return np.linalg.solve(back, (inner + as_diagonal(d_values)) @ back)

    return (values, vectors), pullback


def _svd(a: Array, full: bool) -> Outcome:
    whole_u, s, whole_vh = np.linalg.svd(finite(a), full)
    rank = s.shape[-1]
    u, vh = whole_u[..., :rank], whole_vh[..., :rank, :]
    row, column = s[..., None, :], s[..., None]

    def pullback(d_u: Array, d_s: Array, d_vh: Array) -> Array:
        d_u, d_vh = d_u[..., :rank], d_vh[..., :rank, :]
        turn_u, turn_v = adjoint(u) @ d_u, vh @ adjoint(d_vh)
        skew_u, skew_v = turn_u - adjoint(turn_u), turn_v - adjoint(turn_v)
        inner = quotient(skew_u * row + column * skew_v, _gaps(s * s)) * (1 - np.eye(rank))
        grad = u @ (inner + as_diagonal(d_s + quotient(diagonal_of(skew_u), 2 * s))) @ vh
        if a.shape[-2] > rank:
            grad += quotient(d_u - u @ turn_u, row) @ vh
        if a.shape[-1] > rank:
            grad += u @ quotient(d_vh - adjoint(turn_v) @ vh, column)
        return grad

    return (whole_u, s, whole_vh), pullback


def _pinv(a: Array, kept: Array) -> Outcome:
    u, s, vh = np.linalg.svd(finite(a), False)
    inverse = adjoint(vh) * np.where(kept, 1 / s, 0)[..., None, :] @ adjoint(u)

    def pullback(grad: Array) -> Array:
        back, d_back = adjoint(inverse), adjoint(grad)
        left, right = d_back @ inverse @ back, back @ inverse @ d_back
        return left - a @ (inverse @ left) + right - right @ inverse @ a - back @ grad @ back

    return inverse, pullback


@in_single_on_cpu
def eigh(input: Tensor, UPLO: str = "L") -> Eigen:
    return Eigen(*on_host(_eigh, input, triangle=UPLO))


@in_single_on_cpu
def eigvalsh(input: Tensor, UPLO: str = "L") -> Tensor:
    return eigh(input, UPLO).eigenvalues


@in_single_on_cpu
def linalg_eig(input: Tensor) -> Eigen:
    return Eigen(*on_host(_eig, input))


@in_single_on_cpu
def eigvals(input: Tensor) -> Tensor:
    return linalg_eig(input).eigenvalues


@in_single_on_cpu
def linalg_svd(A: Tensor, full_matrices: bool = True, *, driver: str | None = None) -> LinalgSvd:
    """`driver` picks among CUDA routines that give the same result."""
    return LinalgSvd(*on_host(_svd, A, full=full_matrices))


@in_single_on_cpu
def svdvals(A: Tensor, *, driver: str | None = None) -> Tensor:
    return linalg_svd(A, False).S


@method
@in_single_on_cpu
def svd(input: Tensor, some: bool = True, compute_uv: bool = True) -> Svd:
    if compute_uv:
        u, s, vh = linalg_svd(input, not some)
        return Svd(u, s, conjugate_transpose(vh))
    u, v = (ops.zeros((*input.shape[:-2], n, n), input.dtype) for n in input.shape[-2:])
    return Svd(u, svdvals(input), v)


def svd_lowrank(
    A: Tensor, q: int | None = 6, niter: int | None = 2, M: Tensor | None = None
) -> tuple[Tensor, ...]:
    """The exact truncated decomposition, which PyTorch approaches in `niter` random steps."""
    q = 6 if q is None else q
    # PyTorch draws a matrix to start from, and the draws after it must stay in step.
    draws.normal((min(A.shape[-2:]), q), A.dtype, default_generator)
    return tuple(part[..., :q] for part in svd(A if M is None else A - M))


def pca_lowrank(
    A: Tensor, q: int | None = None, center: bool = True, niter: int = 2
) -> tuple[Tensor, ...]:
    q = min(6, *A.shape[-2:]) if q is None else q
    return svd_lowrank(A, q, niter, total(A, [-2], True) / A.shape[-2] if center else None)


def significant(matrix: Tensor, atol: Any, rtol: Any, hermitian: bool = False) -> Array:
    """Which of the singular values, from largest to smallest, count as nonzero."""
    array = matrix.asnumpy()
    values = np.linalg.svd(finite(array), compute_uv=False, hermitian=hermitian and array.size > 0)
    floor = 0 if atol is None else cast(atol, None).asnumpy()[..., None]
    if rtol is None:
        share = np.where(floor > 0, 0, epsilon(matrix.dtype) * max(matrix.shape[-2:]))
    else:
        share = cast(rtol, None).asnumpy()[..., None]
    return values > np.maximum(floor, share * values[..., :1])


@in_single_on_cpu
def matrix_rank(
    input: Tensor, tol: Any = None, hermitian: bool = False, *, atol: Any = None, rtol: Any = None
) -> Tensor:
    if tol is not None:
        atol, rtol = tol, 0.0
    return Tensor(np.array(significant(input, atol, rtol, hermitian).sum(-1), np.int64))


def pinv(
    input: Tensor, rcond: Any = None, hermitian: bool = False, *, atol: Any = None, rtol: Any = None
) -> Tensor:
    kept = significant(input, atol, rtol if rcond is None else rcond, hermitian)

    def invert(a: Array) -> Outcome:
        return _pinv(np.tril(a) + adjoint(np.tril(a, -1)) if hermitian and a.size else a, kept)

    return on_host(invert, input)


@method
@in_single_on_cpu
def pinverse(input: Tensor, rcond: float = 1e-15) -> Tensor:
    return pinv(input, rcond)
