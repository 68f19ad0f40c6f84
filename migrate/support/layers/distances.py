"""Distances and similarities between vectors."""

import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted_promoting, tied
from ..base.dtypes import cast, floating, promote_types
from ..base.precision import in_single_on_accelerator
from ..functions.arithmetic import add, sub
from ..functions.bounds import clamp_min
from ..functions.reductions import sum
from ..functions.vector_norms import lengths_of, vector_norm
from .layer import Layer

__all__ = [
    "CosineSimilarity",
    "PairwiseDistance",
    "cosine_similarity",
    "pairwise_distance",
    "pdist",
]


@in_single_on_accelerator
@adapted_promoting
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    shape = np.broadcast_shapes(x1.shape, x2.shape)
    dtype = promote_types(x1.dtype, x2.dtype)
    left, right = (_direction(cast(x, dtype), shape, dim, eps) for x in (x1, x2))
    return sum(left * right, dim)


def _direction(x: Tensor, shape: tuple[int, ...], dim: int, eps: float) -> Tensor:
    x = x.reshape((1,) * (len(shape) - x.ndim) + x.shape) if x.ndim < len(shape) else x
    if shape and x.shape[dim] != shape[dim]:
        x = x.broadcast_to(shape)
    length = vector_norm(floating(x), 2, dim, True)
    fixed = ops.stop_gradient(length)
    return x / (clamp_min(fixed, eps) + (length - fixed))  # the floor leaves the gradient alone


@adapted_promoting
def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2.0, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    return vector_norm(add(sub(x1, x2), float(eps)), p, -1, keepdim)


@in_single_on_accelerator
@adapted_promoting
def pdist(input: Tensor, p: float = 2) -> Tensor:
    if input.ndim != 2:
        raise RuntimeError(f"pdist only supports 2D tensors, got: {input.ndim}D")
    if input.shape[0] < 2:
        return tied(mint.zeros((0,), dtype=input.dtype), input)
    first, second = (ops.gather(input, Tensor(rows), 0) for rows in np.triu_indices(len(input), 1))
    return lengths_of(first - second, p)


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
