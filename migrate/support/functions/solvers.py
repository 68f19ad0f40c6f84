"""Linear systems, inverses and least squares."""

import math
from collections import namedtuple
from typing import Any

import numpy as np
import scipy.linalg
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.precision import in_single_on_cpu
from ..base.shapes import integers
from .factorizations import SINGULAR, lu_factor_ex, lu_unpack
from .kernels import from_array
from .lapack import Array, LinAlgError, Outcome, adjoint, check_info, each_matrix, on_host
from .matrices import broadcast, conjugate_transpose, identity_like, matrix_times, real_dtype
from .spectra import matrix_rank, pinv, svdvals
from .vector_norms import vector_norm

__all__ = [
    "cholesky_inverse",
    "cholesky_solve",
    "inv_ex",
    "inverse",
    "ldl_solve",
    "linalg_inv",
    "linalg_lstsq",
    "linalg_lu_solve",
    "linalg_solve",
    "lu_solve",
    "solve_ex",
    "solve_triangular",
    "tensorinv",
    "tensorsolve",
    "triangular_solve",
]

InvEx = namedtuple("InvEx", "inverse info")
SolveEx = namedtuple("SolveEx", "result info")
TriangularSolve = namedtuple("TriangularSolve", "solution cloned_coefficient")
Lstsq = namedtuple("Lstsq", "solution residuals rank singular_values")


def _quotient(a: Array, b: Array) -> Array:
    """`inv(a) @ b`. A singular matrix gives values that are not finite, and spoils no other."""
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    a, b = (np.broadcast_to(x, batch + x.shape[-2:]) for x in (a, b))
    try:
        return np.linalg.solve(a, b)
    except np.linalg.LinAlgError:
        if a.shape[-2] != a.shape[-1]:
            raise
    found = np.empty(b.shape, np.result_type(a, b))
    for at in each_matrix(a):
        found[at] = scipy.linalg.get_lapack_funcs("getrs", [a, b])(
            *scipy.linalg.get_lapack_funcs("getrf", [a])(a[at])[:2], b[at]
        )[0]
    return found


def _solve(a: Array, b: Array) -> Outcome:
    x = _quotient(a, b)

    def pullback(grad: Array) -> tuple[Array, Array]:
        d_b = _quotient(adjoint(a), grad)
        return -d_b @ adjoint(x), d_b

    return x, pullback


def _solve_triangular(a: Array, b: Array, upper: bool, unit: bool) -> Outcome:
    def triangle(x: Array) -> Array:
        return np.triu(x, int(unit)) if upper else np.tril(x, -int(unit))

    x, whole_pullback = _solve(triangle(a) + unit * np.eye(a.shape[-1]), b)

    def pullback(grad: Array) -> tuple[Array, Array]:
        assert whole_pullback
        d_a, d_b = whole_pullback(grad)
        return triangle(d_a), d_b

    return x, pullback


def _solve_cholesky(factor: Array, b: Array) -> Outcome:
    lower = np.tril(factor)

    def solved(y: Array) -> Array:
        return _quotient(adjoint(lower), _quotient(lower, y))

    x = solved(b)

    def pullback(grad: Array) -> tuple[Array, Array]:
        d_b = solved(grad)
        return -(d_b @ adjoint(x) + x @ adjoint(d_b)) @ factor, d_b

    return x, pullback


def _sided(routine: Any, A: Tensor, B: Tensor, left: bool, **options: Any) -> Tensor:
    """Solve `A X = B`, or `X A = B` as its transpose."""
    if left:
        return on_host(routine, A, B, **options)
    return on_host(routine, A.swapaxes(-1, -2), B.swapaxes(-1, -2), **options).swapaxes(-1, -2)


def _holds_vectors(A: Tensor, B: Tensor) -> bool:
    return bool(B.ndim == 1 or B.shape == A.shape[:-1])


def solve_ex(A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False) -> SolveEx:
    info = lu_factor_ex(ops.stop_gradient(A)).info
    if check_errors:
        check_info(info, SINGULAR)
    if _holds_vectors(A, B):
        return SolveEx(_sided(_solve, A, B.unsqueeze(-1), left).squeeze(-1), info)
    return SolveEx(_sided(_solve, A, B, left), info)


@in_single_on_cpu
def linalg_solve(A: Tensor, B: Tensor, *, left: bool = True) -> Tensor:
    return solve_ex(A, B, left=left, check_errors=True).result


@in_single_on_cpu
def inv_ex(A: Tensor, *, check_errors: bool = False) -> InvEx:
    return InvEx(*solve_ex(A, identity_like(A), check_errors=check_errors))


@in_single_on_cpu
def linalg_inv(A: Tensor) -> Tensor:
    return inv_ex(A, check_errors=True).inverse


@method
@in_single_on_cpu
def inverse(input: Tensor) -> Tensor:
    return linalg_inv(input)


def solve_triangular(
    input: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Tensor:
    B = cast(B, input.dtype)
    return _sided(_solve_triangular, input, B, left, upper=upper == left, unit=unitriangular)


@method
@in_single_on_cpu
def triangular_solve(
    input: Tensor,
    A: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
) -> TriangularSolve:
    matrix = A.swapaxes(-1, -2) if transpose else A
    x = solve_triangular(matrix, input, upper=upper != transpose, unitriangular=unitriangular)
    return TriangularSolve(x, broadcast(A, x.shape[:-2] + A.shape[-2:]) * 1)


@method
@in_single_on_cpu
def cholesky_solve(input: Tensor, input2: Tensor, upper: bool = False) -> Tensor:
    return on_host(_solve_cholesky, conjugate_transpose(input2) if upper else input2, input)


@method
@in_single_on_cpu
def cholesky_inverse(input: Tensor, upper: bool = False) -> Tensor:
    return cholesky_solve(identity_like(input), input, upper)


def linalg_lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False
) -> Tensor:
    swaps, lower, upper = lu_unpack(LU, pivots)
    A = matrix_times(swaps, matrix_times(lower, upper))
    return _sided(_solve, conjugate_transpose(A) if adjoint else A, B, left)


@method
@in_single_on_cpu
def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor:
    return linalg_lu_solve(LU_data, LU_pivots, input)


def ldl_solve(LD: Tensor, pivots: Tensor, B: Tensor, *, hermitian: bool = False) -> Tensor:
    def solve(packed: Array, b: Array) -> Outcome:
        name = "hetrs" if hermitian and np.iscomplexobj(packed) else "sytrs"
        batch = np.broadcast_shapes(packed.shape[:-2], b.shape[:-2])
        packed, x = (np.broadcast_to(y, batch + y.shape[-2:]).copy() for y in (packed, b))
        swaps = np.broadcast_to(pivots.asnumpy(), packed.shape[:-1])
        for at in each_matrix(x):
            x[at] = scipy.linalg.get_lapack_funcs(name, [x])(packed[at], swaps[at], x[at], 1)[0]
        return x, None

    return on_host(solve, LD, B)


@in_single_on_cpu
def linalg_lstsq(
    input: Tensor, b: Tensor, rcond: float | None = None, *, driver: str | None = None
) -> Lstsq:
    """As on CPU, the driver decides which results besides the solution are filled."""
    driver = driver or "gelsy"
    if driver not in ("gels", "gelsy", "gelsd", "gelss"):
        raise RuntimeError(f"lstsq has no driver {driver!r}")
    vectors = _holds_vectors(input, b)
    targets = b.unsqueeze(-1) if vectors else b
    rows, columns = input.shape[-2:]
    A = broadcast(
        input, (*np.broadcast_shapes(input.shape[:-2], targets.shape[:-2]), rows, columns)
    )
    cutoff = 0.0 if driver == "gels" else rcond
    solution, rank = matrix_times(pinv(A, cutoff), targets), matrix_rank(A, rtol=cutoff)
    full_rank = (rank.asnumpy() == min(rows, columns)).all()
    residuals = values = ops.zeros((0,), real_dtype(A.dtype))
    if driver != "gelsy" and rows > columns and full_rank:
        residuals = vector_norm(matrix_times(A, solution) - targets, 2, -2).square()
    if driver in ("gelsd", "gelss"):
        values = svdvals(ops.stop_gradient(A))
    elif driver == "gels":
        if not full_rank:
            raise LinAlgError("the gels driver needs a matrix of full rank")
        rank = from_array([], rank.dtype)
    return Lstsq(solution.squeeze(-1) if vectors else solution, residuals, rank, values)


@in_single_on_cpu
def tensorinv(input: Tensor, ind: int = 2) -> Tensor:
    rows, columns = input.shape[:ind], input.shape[ind:]
    return linalg_inv(input.reshape(math.prod(rows), math.prod(columns))).reshape(columns + rows)


@in_single_on_cpu
def tensorsolve(input: Tensor, other: Tensor, dims: Any = None) -> Tensor:
    if dims is not None:
        moved = integers(dims)
        input = ops.movedim(input, moved, tuple(range(-len(moved), 0)))
    solution = linalg_solve(input.reshape(other.size, -1), other.reshape(-1))
    return solution.reshape(input.shape[other.ndim :])
