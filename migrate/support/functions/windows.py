"""Window functions, in the spellings of `torch` and of `torch.signal.windows`."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base.dtypes import as_dtype
from ..base.gradients import factory
from ..base.graphs import traced
from .dtype_info import get_default_dtype
from .kernels import from_array

__all__ = [
    "bartlett_window",
    "blackman_window",
    "hamming_window",
    "hann_window",
    "kaiser_window",
    "window_bartlett",
    "window_blackman",
    "window_cosine",
    "window_exponential",
    "window_gaussian",
    "window_general_cosine",
    "window_general_hamming",
    "window_hamming",
    "window_hann",
    "window_kaiser",
    "window_nuttall",
]


def _window(M: int, sym: bool, dtype: Any, curve: Callable[[np.ndarray, float], Any]) -> Tensor:
    """Sample `curve(distance from the middle, half of the width)`."""
    if M < 0:
        raise ValueError(f"a window needs a non-negative length, and got {M}")
    half = (int(M) - 1 if sym else int(M)) / 2
    values = curve(np.arange(int(M)) - half, half) if M > 1 else np.ones(int(M))
    return from_array(values, as_dtype(dtype) or get_default_dtype())


@factory
def window_general_cosine(
    M: int, *, a: Sequence[float], sym: bool = True, dtype: Any = None
) -> Tensor:
    def curve(x: np.ndarray, half: float) -> Any:
        return sum(float(weight) * np.cos(k * np.pi * x / half) for k, weight in enumerate(a))

    return _window(M, sym, dtype, curve)


@traced
def window_general_hamming(M: int, *, alpha: float = 0.54, **options: Any) -> Tensor:
    return window_general_cosine(M, a=(alpha, 1 - alpha), **options)


@traced
def window_hamming(M: int, **options: Any) -> Tensor:
    return window_general_hamming(M, **options)


@traced
def window_hann(M: int, **options: Any) -> Tensor:
    return window_general_hamming(M, alpha=0.5, **options)


@traced
def window_blackman(M: int, **options: Any) -> Tensor:
    return window_general_cosine(M, a=(0.42, 0.5, 0.08), **options)


@traced
def window_nuttall(M: int, **options: Any) -> Tensor:
    return window_general_cosine(M, a=(0.3635819, 0.4891775, 0.1365995, 0.0106411), **options)


@factory
def window_bartlett(M: int, *, sym: bool = True, dtype: Any = None) -> Tensor:
    return _window(M, sym, dtype, lambda x, half: 1 - abs(x) / half)


@factory
def window_cosine(M: int, *, sym: bool = True, dtype: Any = None) -> Tensor:
    return _window(M, sym, dtype, lambda x, half: np.cos(np.pi * x / (2 * half + 1)))


@factory
def window_gaussian(M: int, *, std: float = 1.0, sym: bool = True, dtype: Any = None) -> Tensor:
    return _window(M, sym, dtype, lambda x, half: np.exp(-((x / std) ** 2) / 2))


@factory
def window_kaiser(M: int, *, beta: float = 12.0, sym: bool = True, dtype: Any = None) -> Tensor:
    def curve(x: np.ndarray, half: float) -> Any:
        return np.i0(beta * np.sqrt(1 - (x / half) ** 2)) / np.i0(beta)

    return _window(M, sym, dtype, curve)


@factory
def window_exponential(
    M: int, *, center: float | None = None, tau: float = 1.0, sym: bool = True, dtype: Any = None
) -> Tensor:
    if center is None:
        return _window(M, sym, dtype, lambda x, half: np.exp(-abs(x) / tau))
    if sym:
        raise ValueError("center must be None for symmetric windows")
    return from_array(
        np.exp(-abs(np.arange(M) - center) / tau), as_dtype(dtype) or get_default_dtype()
    )


@traced
def hann_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    return window_hann(window_length, sym=not periodic, **options)


@traced
def hamming_window(
    window_length: int,
    periodic: bool = True,
    alpha: float = 0.54,
    beta: float = 0.46,
    **options: Any,
) -> Tensor:
    return window_general_cosine(window_length, a=(alpha, beta), sym=not periodic, **options)


@traced
def blackman_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    return window_blackman(window_length, sym=not periodic, **options)


@traced
def bartlett_window(window_length: int, periodic: bool = True, **options: Any) -> Tensor:
    return window_bartlett(window_length, sym=not periodic, **options)


@traced
def kaiser_window(
    window_length: int, periodic: bool = True, beta: float = 12.0, **options: Any
) -> Tensor:
    return window_kaiser(window_length, beta=beta, sym=not periodic, **options)
