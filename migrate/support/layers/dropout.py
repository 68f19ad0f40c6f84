"""Dropout of elements or of whole channels, and the alpha forms that go with SELU."""

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ..base.dtypes import cast
from ..base.random import stream
from .layer import Layer, kernel_takes, maybe_in_place

__all__ = [
    "AlphaDropout",
    "Dropout",
    "Dropout1d",
    "Dropout2d",
    "Dropout3d",
    "DropoutNd",
    "FeatureAlphaDropout",
    "alpha_dropout",
    "dropout",
    "dropout1d",
    "dropout2d",
    "dropout3d",
    "feature_alpha_dropout",
]

_SELU_FLOOR = -1.7580993408473766


@functools.lru_cache(maxsize=64)
def _kernel(p: float, source: np.random.Generator) -> Any:
    """Seeding starts a new stream, and so a new kernel with seeds from that stream."""
    return ops.Dropout(1.0 - p, *source.integers(1, 2**31, 2).tolist())


def _checked(p: Any) -> float:
    if not 0 <= p <= 1:
        raise ValueError(f"dropout probability has to be between 0 and 1, but got {p}")
    return float(p)


def _drop(
    input: Tensor, p: Any, training: bool, inplace: bool, axes: int, alpha: bool = False
) -> Tensor:
    """Draw once for each position in the first `axes` axes."""
    p = _checked(p)
    if not training or p == 0 or not input.size:
        return input

    def dropped(values: Tensor) -> Tensor:
        if p == 1:
            return values * cast(0, values.dtype)
        # The CPU kernel's threads share one stream, so that a seed does not repeat its masks.
        is_on_cpu = ms.get_context("device_target") == "CPU"
        if axes >= values.ndim and not (alpha or is_on_cpu) and kernel_takes(values):
            return _kernel(p, stream())(values)[0]
        kept = stream().random(values.shape[:axes] + (1,) * (values.ndim - axes), np.float32) >= p
        if not alpha:
            precision = np.float64 if values.dtype == ms.float64 else np.float32
            return values * cast(np.multiply(kept, 1 / (1 - p), dtype=precision), values.dtype)
        # Dropped values go to SELU's floor; the rest keeps the mean at 0 and the variance at 1.
        scale = ((1 - p) * (1 + p * _SELU_FLOOR**2)) ** -0.5
        shift = scale * _SELU_FLOOR * (~kept - p)
        return values * cast(kept * scale, values.dtype) + cast(shift, values.dtype)

    return maybe_in_place(inplace, dropped, input)


def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return _drop(input, p, training, inplace, input.ndim)


def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    if input.ndim not in (2, 3):
        raise RuntimeError(
            f"dropout1d: Expected 2D or 3D input, but received a {input.ndim}D input"
        )
    return _drop(input, p, training, inplace, input.ndim - 1)


def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 2)


def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 2 if input.ndim == 5 else 1)


def alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, input.ndim, alpha=True)


def feature_alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 2, alpha=True)


class DropoutNd(Layer):
    def __init__(self, p: float = 0.5, inplace: bool = False) -> None:
        _checked(p)
        super().__init__(p=p, inplace=inplace)


class Dropout(DropoutNd, nn.Dropout):
    def construct(self, input: Tensor) -> Tensor:
        return dropout(input, self.p, self.training, self.inplace)


class Dropout1d(DropoutNd):
    def construct(self, input: Tensor) -> Tensor:
        return dropout1d(input, self.p, self.training, self.inplace)


class Dropout2d(DropoutNd):
    def construct(self, input: Tensor) -> Tensor:
        return dropout2d(input, self.p, self.training, self.inplace)


class Dropout3d(DropoutNd):
    def construct(self, input: Tensor) -> Tensor:
        return dropout3d(input, self.p, self.training, self.inplace)


class AlphaDropout(DropoutNd):
    def construct(self, input: Tensor) -> Tensor:
        return alpha_dropout(input, self.p, self.training)  # as in PyTorch, never in place


class FeatureAlphaDropout(DropoutNd):
    def construct(self, input: Tensor) -> Tensor:
        return feature_alpha_dropout(input, self.p, self.training)
