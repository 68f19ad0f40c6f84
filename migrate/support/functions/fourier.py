"""Fourier transforms. Each is one of MindSpore's four n-dimensional transforms."""

from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import tied
from ..base.dtypes import as_dtype, floating
from ..base.gradients import factory
from ..base.graphs import traced
from ..base.precision import in_single_on_cpu
from ..base.shapes import axis, integers
from ..base.writes import clone
from .complex_numbers import conj
from .dtype_info import get_default_dtype
from .kernels import from_array
from .rearranging import roll

__all__ = [
    "fft_fft",
    "fft_fft2",
    "fft_fftfreq",
    "fft_fftn",
    "fft_fftshift",
    "fft_hfft",
    "fft_hfft2",
    "fft_hfftn",
    "fft_ifft",
    "fft_ifft2",
    "fft_ifftn",
    "fft_ifftshift",
    "fft_ihfft",
    "fft_ihfft2",
    "fft_ihfftn",
    "fft_irfft",
    "fft_irfft2",
    "fft_irfftn",
    "fft_rfft",
    "fft_rfft2",
    "fft_rfftfreq",
    "fft_rfftn",
]

Transform = Callable[..., Tensor]

_OPPOSITE = {None: "forward", "backward": "forward", "ortho": "ortho", "forward": "backward"}


def _hfftn(input: Tensor, s: Any, dim: Any, norm: str | None) -> Tensor:
    return ops.irfftn(conj(input), s, dim, _OPPOSITE[norm])


def _ihfftn(input: Tensor, s: Any, dim: Any, norm: str | None) -> Tensor:
    # MindSpore's own ihfft has a wrong gradient.
    return ops.conj(ops.rfftn(input, s, dim, _OPPOSITE[norm]))


def _family(kernel: Transform, from_half: bool = False) -> tuple[Transform, Transform, Transform]:
    """A transform along one, two and any number of axes. `from_half` reads half a spectrum."""

    @in_single_on_cpu
    def along_many(input: Tensor, s: Any = None, dim: Any = None, norm: Any = None) -> Tensor:
        if dim is None:
            dim = range(-(input.ndim if s is None else len(integers(s))), 0)
        axes = tuple(axis(d, input.ndim) for d in integers(dim))
        sizes = [input.shape[d] for d in axes]
        if from_half:
            sizes[-1] = 2 * (sizes[-1] - 1)
        if s is not None:
            sizes = [own if n == -1 else n for n, own in zip(integers(s), sizes, strict=True)]
        if not input.size:  # the transform of zeros, if `s` pads the input
            shape = [max(n, 1) for n in input.shape]
            blank = kernel(
                from_array(np.zeros(shape), floating(input).dtype), tuple(sizes), axes, norm
            )
            kept = [n if d in axes else input.shape[d] for d, n in enumerate(blank.shape)]
            return tied(from_array(np.zeros(kept), blank.dtype), input)
        return kernel(floating(input), tuple(sizes), axes, norm)

    def along_two(input: Tensor, s: Any = None, dim: Any = (-2, -1), norm: Any = None) -> Tensor:
        return along_many(input, s, dim, norm)

    def along_one(input: Tensor, n: Any = None, dim: int = -1, norm: Any = None) -> Tensor:
        return along_many(input, n, dim, norm)

    return along_one, along_two, along_many


fft_fft, fft_fft2, fft_fftn = _family(ops.fftn)
fft_ifft, fft_ifft2, fft_ifftn = _family(ops.ifftn)
fft_rfft, fft_rfft2, fft_rfftn = _family(ops.rfftn)
fft_irfft, fft_irfft2, fft_irfftn = _family(ops.irfftn, from_half=True)
fft_hfft, fft_hfft2, fft_hfftn = _family(_hfftn, from_half=True)
fft_ihfft, fft_ihfft2, fft_ihfftn = _family(_ihfftn)


def _shifted(input: Tensor, dim: Any, sign: int) -> Tensor:
    axes = integers(range(input.ndim) if dim is None else dim)
    return roll(input, [sign * (input.shape[d] // 2) for d in axes], axes) if axes else clone(input)


@traced
def fft_fftshift(input: Tensor, dim: Any = None) -> Tensor:
    return _shifted(input, dim, 1)


@traced
def fft_ifftshift(input: Tensor, dim: Any = None) -> Tensor:
    return _shifted(input, dim, -1)


@factory
def fft_fftfreq(n: int, d: float = 1.0, *, dtype: Any = None) -> Tensor:
    return from_array(
        np.fft.fftfreq(int(n), float(d)) if n else [], as_dtype(dtype) or get_default_dtype()
    )


@factory
def fft_rfftfreq(n: int, d: float = 1.0, *, dtype: Any = None) -> Tensor:
    return from_array(np.fft.rfftfreq(int(n), float(d)), as_dtype(dtype) or get_default_dtype())
