"""Cholesky, LU, LDL and QR factorizations."""

from collections import namedtuple
from typing import Any

import numpy as np
from mindspore import Tensor, ops
from scipy.linalg import get_lapack_funcs

from ..base.adapters import adapted
from ..base.dispatch import method
from ..base.precision import in_single_on_cpu
from .kernels import from_array
from .lapack import Array, Outcome, adjoint, check_info, diagonal_of, each_matrix, on_host
from .matrices import conjugate_transpose, identity_like, matrix_times, times

__all__ = [
    "cholesky",
    "cholesky_ex",
    "geqrf",
    "householder_product",
    "ldl_factor",
    "ldl_factor_ex",
    "linalg_lu",
    "linalg_qr",
    "lu",
    "lu_factor",
    "lu_factor_ex",
    "lu_unpack",
    "orgqr",
    "ormqr",
    "qr",
]

CholeskyEx = namedtuple("CholeskyEx", "L info")
LuFactor = namedtuple("LuFactor", "LU pivots")
LuFactorEx = namedtuple("LuFactorEx", "LU pivots info")
LdlFactor = namedtuple("LdlFactor", "LD pivots")
LdlFactorEx = namedtuple("LdlFactorEx", "LD pivots info")
Plu = namedtuple("Plu", "P L U")
Qr = namedtuple("Qr", "Q R")
Geqrf = namedtuple("Geqrf", "a tau")

SINGULAR = "the matrix is singular: diagonal element {} of its factor is zero"


def _inverse(lower: Array) -> Array:
    """NaN for a factor that was left unfinished."""
    is_singular = (diagonal_of(lower) == 0).any(-1)[..., None, None]
    return np.linalg.inv(np.where(is_singular, np.eye(lower.shape[-1]), lower)) + np.where(
        is_singular, np.nan, 0
    )


def _cholesky(a: Array) -> Outcome:
    lower, info = np.zeros_like(a), np.zeros(a.shape[:-2], np.int32)
    for at in each_matrix(a):
        lower[at], info[at] = get_lapack_funcs("potrf", [a])(a[at], lower=True)

    def pullback(d_lower: Array, d_info: Array) -> Array:
        inner, inverse = np.tril(adjoint(lower) @ d_lower), _inverse(lower)
        return adjoint(inverse) @ (inner + adjoint(np.tril(inner, -1))) @ inverse / 2

    return (lower, info), pullback


@in_single_on_cpu
def cholesky_ex(input: Tensor, *, upper: bool = False, check_errors: bool = False) -> CholeskyEx:
    factor, info = on_host(_cholesky, conjugate_transpose(input) if upper else input)
    if check_errors:
        check_info(info, "the leading minor of order {} is not positive-definite")
    return CholeskyEx(conjugate_transpose(factor) if upper else factor, info)


@method
@in_single_on_cpu
def cholesky(input: Tensor, upper: bool = False) -> Tensor:
    return cholesky_ex(input, upper=upper, check_errors=True).L


def _permutation(pivots: Array, rows: int) -> Array:
    """The matrix P of `A = P L U`, from LAPACK's row swaps, which count from one."""
    order = np.broadcast_to(np.arange(rows), (*pivots.shape[:-1], rows)).copy()
    for *batch, row in np.ndindex(pivots.shape):
        line, other = order[tuple(batch)], pivots[(*batch, row)] - 1
        line[[row, other]] = line[[other, row]]
    return np.eye(rows)[order].swapaxes(-1, -2)


def _lu(a: Array) -> Outcome:
    *batch, rows, columns = a.shape
    packed, info = np.zeros_like(a), np.zeros(batch, np.int32)
    pivots = np.zeros((*batch, min(rows, columns)), np.int32)
    for at in each_matrix(a):
        packed[at], pivots[at], info[at] = get_lapack_funcs("getrf", [a])(a[at])
    pivots += 1

    def pullback(d_packed: Array, d_pivots: Array, d_info: Array) -> Array:
        # Completing both factors to squares lets one formula serve every shape.
        size = max(rows, columns)
        margins = [(0, 0)] * len(batch) + [(0, size - rows), (0, size - columns)]
        square, grad = np.pad(packed, margins), np.pad(d_packed, margins)
        lower = adjoint(np.tril(square, -1) + np.eye(size))
        upper = adjoint(np.triu(square) + np.diag(np.arange(size) >= min(rows, columns)))
        inner = np.tril(lower @ np.tril(grad, -1), -1) + np.triu(np.triu(grad) @ upper)
        found = np.linalg.solve(lower, inner) @ np.linalg.inv(upper)
        return _permutation(pivots, rows) @ found[..., :rows, :columns]

    return (packed, pivots, info), pullback


def lu_factor_ex(A: Tensor, *, pivot: bool = True, check_errors: bool = False) -> LuFactorEx:
    if not pivot:
        raise NotImplementedError("LU without pivoting is not implemented")
    found = LuFactorEx(*on_host(_lu, A))
    if check_errors:
        check_info(found.info, SINGULAR)
    return found


def lu_factor(A: Tensor, *, pivot: bool = True) -> LuFactor:
    return LuFactor(*lu_factor_ex(A, pivot=pivot, check_errors=True)[:2])


@method
def lu(A: Tensor, pivot: bool = True, get_infos: bool = False) -> tuple[Tensor, ...]:
    return lu_factor_ex(A, pivot=pivot)[: 3 if get_infos else 2]


@adapted
def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool = True, unpack_pivots: bool = True
) -> Plu:
    rows, columns = LU_data.shape[-2:]
    rank, dtype = min(rows, columns), LU_data.dtype
    swaps = lower = upper = ops.zeros((0,), dtype)
    if unpack_pivots:
        swaps = from_array(_permutation(LU_pivots.asnumpy(), rows), dtype)
    if unpack_data:
        lower = _unit_lower(LU_data[..., :rank])
        upper = times(LU_data[..., :rank, :], from_array(1 - np.tri(rank, columns, -1), dtype))
    return Plu(swaps, lower, upper)


def _unit_lower(x: Tensor) -> Tensor:
    rows, columns = x.shape[-2:]
    below = times(x, from_array(np.tri(rows, columns, -1), x.dtype))
    return below + from_array(np.eye(rows, columns), x.dtype)


def linalg_lu(A: Tensor, *, pivot: bool = True) -> Plu:
    return lu_unpack(*lu(A, pivot))


def _ldl(a: Array, hermitian: bool) -> Outcome:
    factor = get_lapack_funcs("hetrf" if hermitian and np.iscomplexobj(a) else "sytrf", [a])
    packed = np.zeros_like(a)
    pivots, info = np.zeros(a.shape[:-1], np.int32), np.zeros(a.shape[:-2], np.int32)
    for at in each_matrix(a):
        packed[at], pivots[at], info[at] = factor(np.tril(a[at]), lower=True)
    return (packed, pivots, info), None


def ldl_factor_ex(
    input: Tensor, *, hermitian: bool = False, check_errors: bool = False
) -> LdlFactorEx:
    found = LdlFactorEx(*on_host(_ldl, input, hermitian=hermitian))
    if check_errors:
        check_info(found.info, SINGULAR)
    return found


def ldl_factor(input: Tensor, *, hermitian: bool = False) -> LdlFactor:
    return LdlFactor(*ldl_factor_ex(input, hermitian=hermitian, check_errors=True)[:2])


def _qr(a: Array, mode: Any) -> Outcome:
    q, r = np.linalg.qr(a, mode)
    rank = min(a.shape[-2:])

    def pullback(d_q: Array, d_r: Array) -> Array:
        # The columns of a wide matrix past its square part are just Q times those of R.
        d_rest = d_r[..., rank:]
        d_q = d_q + a[..., rank:] @ adjoint(d_rest)
        square = r[..., :rank]
        inner = square @ adjoint(d_r[..., :rank]) - adjoint(d_q) @ q
        inner = np.tril(inner, -1) + adjoint(np.tril(inner, -1)) + inner.real * np.eye(rank)
        d_square = adjoint(np.linalg.solve(square, adjoint(d_q + q @ inner)))
        return np.concatenate([d_square, q @ d_rest], -1)

    return (q, r), pullback if q.shape[-1] == rank else None


@in_single_on_cpu
def linalg_qr(A: Tensor, mode: str = "reduced") -> Qr:
    if mode not in ("reduced", "complete", "r"):
        raise RuntimeError(f"qr received the unrecognized mode {mode!r}")
    q, r = on_host(_qr, A, mode="reduced" if mode == "r" else mode)
    return Qr(ops.zeros((0,), A.dtype) if mode == "r" else q, r)


@method
@in_single_on_cpu
def qr(input: Tensor, some: bool = True) -> Qr:
    return linalg_qr(input, "reduced" if some else "complete")


def _reflectors(a: Array) -> Outcome:
    transposed, tau = np.linalg.qr(a, "raw")
    return (transposed.swapaxes(-1, -2), tau), None


@method
@in_single_on_cpu
def geqrf(input: Tensor) -> Geqrf:
    return Geqrf(*on_host(_reflectors, input))


def _reflected(reflectors: Tensor, tau: Tensor, x: Tensor) -> Tensor:
    """Q times `x`, for Q in the form that `geqrf` gives."""
    if not x.size:
        return x
    vectors = _unit_lower(reflectors)
    for i in reversed(range(tau.shape[-1])):
        vector, weight = vectors[..., i : i + 1], tau[..., i : i + 1].unsqueeze(-1)
        x = x - matrix_times(times(vector, weight), matrix_times(conjugate_transpose(vector), x))
    return x


@in_single_on_cpu
@adapted
def householder_product(input: Tensor, tau: Tensor) -> Tensor:
    return _reflected(input, tau, identity_like(input)[..., : input.shape[-1]])


@method
@in_single_on_cpu
def orgqr(input: Tensor, input2: Tensor) -> Tensor:
    return householder_product(input, input2)


@method
@in_single_on_cpu
def ormqr(
    input: Tensor, input2: Tensor, input3: Tensor, left: bool = True, transpose: bool = False
) -> Tensor:
    q = _reflected(input, input2, identity_like(input))
    q = conjugate_transpose(q) if transpose else q
    return matrix_times(q, input3) if left else matrix_times(input3, q)
