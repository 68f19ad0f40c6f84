"""The short-time Fourier transform and its inverse."""

from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.dispatch import method
from ..base.dtypes import cast, promote_types
from ..base.precision import in_single_on_cpu
from .arithmetic import mul
from .complex_numbers import view_as_complex, view_as_real
from .fourier import fft_fft, fft_ifft, fft_irfft, fft_rfft
from .matrices import real_dtype, times

__all__ = ["istft", "stft"]

_PAD_MODES = {"reflect": "reflect", "replicate": "edge", "circular": "wrap", "constant": "constant"}


@adapted_on_cpu
def _picked(x: Tensor, positions: np.ndarray) -> Tensor:
    """Elements of the last axis. The position just past its end reads as zero."""
    padded = ops.cat([x, ops.zeros((*x.shape[:-1], 1), x.dtype)], -1)
    return ops.gather(padded, Tensor(positions), x.ndim - 1)


def _full_window(window: Tensor | None, length: int | None, n_fft: int, like: Tensor) -> Tensor:
    length = length or n_fft
    if window is None:
        window = ops.ones(length, real_dtype(like.dtype))
    if window.shape != (length,) or length > n_fft:
        raise RuntimeError(f"expected a window of win_length={length} <= n_fft, got {window.shape}")
    margins = ((n_fft - length) // 2, (n_fft - length + 1) // 2)
    return _picked(window, np.pad(np.arange(length), margins, constant_values=length))


def _windowed(frames: Tensor, window: Tensor) -> Tensor:
    return mul(frames, window)


@method
@in_single_on_cpu
def stft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> Tensor:
    hop, length = hop_length or n_fft // 4, input.shape[-1]
    positions = np.arange(length)
    mode: Any = _PAD_MODES[pad_mode]
    if center and mode != "constant":
        positions = np.pad(positions, n_fft // 2, mode)
    elif center:
        positions = np.pad(positions, n_fft // 2, constant_values=length)
    elif align_to_window:
        spare = n_fft - (win_length or n_fft)
        positions = np.pad(positions, (spare // 2, (spare + 1) // 2), constant_values=length)
    frames = _picked(
        input, np.lib.stride_tricks.sliding_window_view(positions, n_fft)[::hop].copy()
    )
    frames = _windowed(frames, _full_window(window, win_length, n_fft, input))
    transform = fft_rfft if onesided or onesided is None and not frames.is_complex() else fft_fft
    spectrum = transform(frames, norm="ortho" if normalized else None).swapaxes(-1, -2)
    if return_complex or return_complex is None and frames.is_complex():
        return spectrum
    return view_as_real(spectrum)


def _overlapped(frames: Tensor, hop: int, places: np.ndarray) -> Tensor:
    """At each place of the signal, the sum of the frames that cover it."""
    count, width = frames.shape[-2:]
    frame = places[:, None] // hop - np.arange(-(-width // hop))
    offset = places[:, None] - frame * hop
    covered = (frame >= 0) & (frame < count) & (offset < width)
    positions = np.where(covered, frame * width + offset, count * width)
    return _picked(frames.reshape(*frames.shape[:-2], -1), positions).sum(-1)


@method
def istft(
    input: Tensor,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Tensor | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Tensor:
    spectrum = (input if input.is_complex() else view_as_complex(input)).swapaxes(-1, -2)
    hop, (count, bins) = hop_length or n_fft // 4, spectrum.shape[-2:]
    if bins != (n_fft // 2 + 1 if onesided or onesided is None and bins != n_fft else n_fft):
        raise RuntimeError(f"istft: {bins} frequencies do not fit n_fft={n_fft}")
    transform = fft_ifft if return_complex else fft_irfft
    frames = transform(spectrum, n_fft, norm="ortho" if normalized else None)
    window = _full_window(window, win_length, n_fft, spectrum)
    start, whole = n_fft // 2 if center else 0, n_fft + hop * (count - 1)
    places = np.arange(start, whole - start if length is None else min(start + length, whole))
    window = cast(window, promote_types(window.dtype, real_dtype(frames.dtype)))
    envelope = _overlapped(times(window, window).tile((count, 1)), hop, places)
    if np.abs(envelope.asnumpy()).min() < 1e-11:
        raise RuntimeError("istft: the overlapping windows add up to zero somewhere")
    signal = times(_overlapped(_windowed(frames, window), hop, places), 1 / envelope)
    return signal if length is None else _picked(signal, np.minimum(np.arange(length), len(places)))
