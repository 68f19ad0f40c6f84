"""Dropout of elements or of whole channels, and the alpha forms that go with SELU."""

from typing import Any

import numpy as np
from mindspore import Tensor, nn, ops

from ..base import draws, sampling
from ..base.graphs import traced
from ..base.private import in_graph
from ..base.random import stream
from ..base.streams import Order
from ..base.writes import update
from .layer import Layer, kernel_takes, scalar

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


def _checked(p: Any) -> float:
    if not 0 <= p <= 1:
        raise ValueError(f"dropout probability has to be between 0 and 1, but got {p}")
    return float(p)


def _drop(
    input: Tensor, p: Any, training: bool, inplace: bool, axes: int | None, alpha: bool = False
) -> Tensor:
    """Draw once for each position in the first `axes` axes, or for each element."""
    p = _checked(p)
    if not training or p == 0 or not input.size:
        return input
    order = draws.order_like(input) if axes is None else None
    settings = p, input.ndim if axes is None else axes, alpha, order
    return update(input, _dropped, *settings) if inplace else _dropped(input, *settings)


def _dropped(values: Tensor, p: float, axes: int, alpha: bool, order: Order) -> Tensor:
    if p == 1:
        return values * scalar(0, values)
    shape, dtype = values.shape[:axes] + (1,) * (values.ndim - axes), values.dtype
    # Dropped values go to SELU's floor; the rest keeps the mean at 0 and the variance at 1.
    scale = ((1 - p) * (1 + p * _SELU_FLOOR**2)) ** -0.5 if alpha else 1 / (1 - p)
    # Of any size, as PyTorch on an accelerator leaves the host's stream to shuffles and weights.
    if not draws.by_kernel(shape, any_size=True):
        kept = sampling.mask(stream(), shape, 1 - p, order)
        factors = kept.view(np.uint8).astype(draws.precision_of(dtype), order="C")
        factors *= scale
        scaled = draws.from_host(factors, dtype)
    elif shape == values.shape and not (alpha or in_graph()) and kernel_takes(values):
        # A graph would give two such calls with equal inputs one mask.
        return draws.kernel(ops.Dropout, (shape, dtype), 1.0 - p)(values)[0]
    else:
        scaled = ((draws.uniform_by_kernel(shape) >= p).float() * scale).astype(dtype)
    if not alpha:
        return values * scaled
    floor = scalar(_SELU_FLOOR, values)
    return (values - floor) * scaled + floor * scalar(scale * (1 - p), values)


@traced
def dropout(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    return _drop(input, p, training, inplace, None)


@traced
def dropout1d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    if input.ndim not in (2, 3):
        raise RuntimeError(
            f"dropout1d: Expected 2D or 3D input, but received a {input.ndim}D input"
        )
    return _drop(input, p, training, inplace, input.ndim - 1)


@traced
def dropout2d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 2)


@traced
def dropout3d(
    input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, 2 if input.ndim == 5 else 1)


@traced
def alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    return _drop(input, p, training, inplace, None, alpha=True)


@traced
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
