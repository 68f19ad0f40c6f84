"""Transforms of whole vectors and matrices."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.shapes import integers
from ..functions.factorizations import cholesky
from ..functions.kernels import from_array
from ..functions.matrices import epsilon
from ..functions.softmax import softmax
from .domains import constraints
from .transforms import Comparable
from .utils import (
    appended,
    clamped,
    diagonal_matrix,
    diagonals,
    gram,
    inside_unit,
    log_sigmoid,
    lower_part,
    tiny,
    tril_matrix_to_vec,
    vec_to_tril_matrix,
)

__all__ = [
    "CorrCholeskyTransform",
    "LowerCholeskyTransform",
    "PositiveDefiniteTransform",
    "ReshapeTransform",
    "SoftmaxTransform",
    "StickBreakingTransform",
]


def _earlier(x: Tensor) -> Tensor:
    """The sum of the entries before each one, along the last axis."""
    return ops.cat([ops.zeros_like(x[..., :1]), ops.cumsum(x, -1)], -1)[..., :-1]


class SoftmaxTransform(Comparable):
    domain = constraints.real_vector
    codomain = constraints.simplex

    def _call(self, x: Tensor) -> Tensor:
        return softmax(x, -1)

    def _inverse(self, y: Tensor) -> Tensor:
        return y.log()


class StickBreakingTransform(Comparable):
    domain = constraints.real_vector
    codomain = constraints.simplex
    bijective = True

    @staticmethod
    def _centring(x: Tensor) -> Tensor:
        """The shift with which zeros give equal shares."""
        return from_array(np.log(np.arange(x.shape[-1], 0, -1)), x.dtype)

    def _call(self, x: Tensor) -> Tensor:
        cuts = inside_unit((x - self._centring(x)).sigmoid())
        return appended(cuts, 1) * _earlier(appended((-cuts).log1p(), 0)).exp()

    def _inverse(self, y: Tensor) -> Tensor:
        pieces = y[..., :-1]
        left = clamped(1 - ops.cumsum(pieces, -1), tiny(y))
        return pieces.log() - left.log() + self._centring(pieces)

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return (log_sigmoid(self._centring(x) - x) + y[..., :-1].log()).sum(-1)

    def forward_shape(self, shape: Any) -> Any:
        return (*shape[:-1], shape[-1] + 1)

    def inverse_shape(self, shape: Any) -> Any:
        return (*shape[:-1], shape[-1] - 1)


class ReshapeTransform(Comparable):
    bijective = True

    def __init__(self, in_shape: Any, out_shape: Any, cache_size: int = 0) -> None:
        super().__init__(cache_size)
        self.in_shape, self.out_shape = integers(in_shape), integers(out_shape)
        if math.prod(self.in_shape) != math.prod(self.out_shape):
            raise ValueError("in_shape, out_shape have different numbers of elements")

    domain = property(lambda self: constraints.independent(constraints.real, len(self.in_shape)))
    codomain = property(lambda self: constraints.independent(constraints.real, len(self.out_shape)))

    def _call(self, x: Tensor) -> Tensor:
        return x.reshape(self.forward_shape(x.shape))

    def _inverse(self, y: Tensor) -> Tensor:
        return y.reshape(self.inverse_shape(y.shape))

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        return ops.zeros(_leading(x.shape, self.in_shape), x.dtype)

    def forward_shape(self, shape: Any) -> Any:
        return _leading(shape, self.in_shape) + self.out_shape

    def inverse_shape(self, shape: Any) -> Any:
        return _leading(shape, self.out_shape) + self.in_shape


def _leading(shape: Any, trailing: tuple[int, ...]) -> tuple[int, ...]:
    count = len(shape) - len(trailing)
    if count < 0 or tuple(shape[count:]) != trailing:
        raise ValueError(f"the shape {tuple(shape)} does not end in {trailing}")
    return tuple(shape[:count])


class LowerCholeskyTransform(Comparable):
    domain = constraints.independent(constraints.real, 2)
    codomain = constraints.lower_cholesky

    def _call(self, x: Tensor) -> Tensor:
        return lower_part(x, -1) + diagonal_matrix(diagonals(x).exp())

    def _inverse(self, y: Tensor) -> Tensor:
        return lower_part(y, -1) + diagonal_matrix(diagonals(y).log())


class PositiveDefiniteTransform(Comparable):
    domain = constraints.independent(constraints.real, 2)
    codomain = constraints.positive_definite

    def _call(self, x: Tensor) -> Tensor:
        return gram(LowerCholeskyTransform()(x))

    def _inverse(self, y: Tensor) -> Tensor:
        return LowerCholeskyTransform().inv(cholesky(y))


class CorrCholeskyTransform(Comparable):
    """Each entry of a row takes a signed share of the length that the row has left."""

    domain = constraints.real_vector
    codomain = constraints.corr_cholesky
    bijective = True

    def _call(self, x: Tensor) -> Tensor:
        limit = 1 - epsilon(x.dtype)
        shares = vec_to_tril_matrix(clamped(x.tanh(), -limit, limit), -1)
        left = (_earlier((-shares.square()).log1p()) / 2).exp()
        return (shares + from_array(np.eye(shares.shape[-1]), x.dtype)) * left

    @staticmethod
    def _squared_length_left(y: Tensor) -> Tensor:
        return tril_matrix_to_vec(1 - _earlier(y.square()), -1)

    def _inverse(self, y: Tensor) -> Tensor:
        return ops.atanh(tril_matrix_to_vec(y, -1) * self._squared_length_left(y).rsqrt())

    def log_abs_det_jacobian(self, x: Tensor, y: Tensor) -> Tensor:
        squashing = math.log(4) + log_sigmoid(2 * x) + log_sigmoid(-2 * x)
        return (self._squared_length_left(y).log() / 2 + squashing).sum(-1)

    def forward_shape(self, shape: Any) -> Any:
        size = math.isqrt(2 * shape[-1]) + 1
        if size * (size - 1) != 2 * shape[-1]:
            raise ValueError("the last axis does not fill the lower triangle of a matrix")
        return (*shape[:-1], size, size)

    def inverse_shape(self, shape: Any) -> Any:
        return (*shape[:-2], shape[-1] * (shape[-1] - 1) // 2)
