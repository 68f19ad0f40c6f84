"""Linear algebra and Fourier functions that PyTorch has removed, and that older projects call."""

from collections import namedtuple
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from .complex_numbers import view_as_complex, view_as_real
from .factorizations import lu_factor
from .fourier import fft_fftn, fft_ifftn, fft_irfftn, fft_rfftn
from .solvers import linalg_solve
from .spectra import Eigen, eigh, linalg_eig, matrix_rank

__all__ = ["eig", "ifft", "irfft", "old_matrix_rank", "rfft", "solve", "symeig"]

Solve = namedtuple("Solve", "solution LU")


@method
def symeig(input: Tensor, eigenvectors: bool = False, upper: bool = True) -> Eigen:
    values, vectors = eigh(input, "U" if upper else "L")
    return Eigen(values, vectors if eigenvectors else ops.zeros((0,), input.dtype))


@method
def eig(input: Tensor, eigenvectors: bool = False) -> Eigen:
    values, vectors = linalg_eig(input)
    if not input.is_complex():
        # A conjugate pair of vectors was kept as its real part, then its imaginary part.
        vectors = ops.where(ops.imag(values) < 0, -ops.imag(vectors), ops.real(vectors))
        values = view_as_real(values)
    return Eigen(values, vectors if eigenvectors else ops.zeros((0,), input.dtype))


@method
def solve(input: Tensor, A: Tensor) -> Solve:
    batch = np.broadcast_shapes(input.shape[:-2], A.shape[:-2])
    solution = linalg_solve(A, ops.broadcast_to(input, batch + input.shape[-2:]))
    return Solve(solution, lu_factor(ops.broadcast_to(A, batch + A.shape[-2:])).LU)


def old_matrix_rank(input: Tensor, tol: float | None = None, symmetric: bool = False) -> Tensor:
    return matrix_rank(input, tol, symmetric)


def _last_axes(signal_ndim: int, normalized: bool) -> dict[str, Any]:
    return {"dim": range(-signal_ndim, 0), "norm": "ortho" if normalized else None}


@method
def rfft(
    input: Tensor, signal_ndim: int, normalized: bool = False, onesided: bool = True
) -> Tensor:
    transform = fft_rfftn if onesided else fft_fftn
    return view_as_real(transform(input, **_last_axes(signal_ndim, normalized)))


@method
def irfft(
    input: Tensor,
    signal_ndim: int,
    normalized: bool = False,
    onesided: bool = True,
    signal_sizes: Any = None,
) -> Tensor:
    spectrum = view_as_complex(input)
    sizes = signal_sizes or (None if onesided else spectrum.shape[-signal_ndim:])
    return fft_irfftn(spectrum, sizes, **_last_axes(signal_ndim, normalized))


@method
def ifft(input: Tensor, signal_ndim: int, normalized: bool = False) -> Tensor:
    return view_as_real(fft_ifftn(view_as_complex(input), **_last_axes(signal_ndim, normalized)))
