"""Distances and similarities between vectors."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, mint, ops

from ..base.dtypes import cast, floating, promoted
from .layer import Layer

__all__ = [
    "CosineSimilarity",
    "PairwiseDistance",
    "cosine_similarity",
    "pairwise_distance",
    "pdist",
]


def p_norm(x: Tensor, p: Any, dim: Any, keepdim: bool = False) -> Tensor:
    """The norm along `dim`. At a zero vector its gradient is 0, where MindSpore's is NaN."""
    p = float(p)
    if not x.size:  # MindSpore leaves the sum of nothing unset
        return cast(x.asnumpy().sum(dim, keepdims=keepdim), x.dtype)
    if math.isinf(p):
        return (ops.amax if p > 0 else ops.amin)(x.abs(), dim, keepdim)
    if p == 0:
        return mint.sum(x != 0, dim, keepdim).astype(x.dtype) + mint.sum(x * 0, dim, keepdim)
    total = mint.sum(x.square() if p == 2 else _power(x.abs(), p), dim, keepdim)
    return _power(total, 1 / p)


def _power(base: Tensor, exponent: float) -> Tensor:
    if exponent == 1:
        return base
    if not 0 < exponent < 1:
        return base**exponent
    positive = base != 0
    return mint.where(positive, base, 1) ** exponent * positive


def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    shape = np.broadcast_shapes(x1.shape, x2.shape)
    left, right = (_direction(x, shape, dim, eps) for x in promoted(x1, x2))
    return mint.sum(left * right, dim)


def _direction(x: Tensor, shape: tuple[int, ...], dim: int, eps: float) -> Tensor:
    x = x.reshape((1,) * (len(shape) - x.ndim) + x.shape) if x.ndim < len(shape) else x
    if shape and x.shape[dim] != shape[dim]:
        x = x.broadcast_to(shape)
    length = p_norm(floating(x), 2, dim, True)
    fixed = ops.stop_gradient(length)
    return x / (fixed.clamp(min=eps) + (length - fixed))  # the floor leaves the gradient alone


def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    return p_norm(x1 - x2 + float(eps), p, -1, bool(keepdim))


def pdist(input: Tensor, p: float = 2) -> Tensor:
    if input.ndim != 2:
        raise RuntimeError(f"pdist only supports 2D tensors, got: {input.ndim}D")
    if input.shape[0] < 2:
        return mint.zeros((0,), dtype=input.dtype)
    first, second = (ops.gather(input, Tensor(rows), 0) for rows in np.triu_indices(len(input), 1))
    return p_norm(first - second, p, -1)


class CosineSimilarity(Layer):
    def __init__(self, dim: int = 1, eps: float = 1e-8) -> None:
        super().__init__(dim=dim, eps=eps)

    def construct(self, x1: Tensor, x2: Tensor) -> Tensor:
        return cosine_similarity(x1, x2, self.dim, self.eps)


class PairwiseDistance(Layer):
    def __init__(self, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False) -> None:
        super().__init__(norm=p, eps=eps, keepdim=keepdim)

    def construct(self, x1: Tensor, x2: Tensor) -> Tensor:
        return pairwise_distance(x1, x2, self.norm, self.eps, self.keepdim)
