"""Arithmetic that the distributions share."""

import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast, category
from ..base.graphs import traced
from ..base.modes import enable_grad
from ..functions.arithmetic import sub
from ..functions.bounds import clamp
from ..functions.dtype_info import get_default_dtype
from ..functions.gathering import index_select
from ..functions.joining import cat
from ..functions.kernels import from_array
from ..functions.matrices import broadcast, epsilon, matmul, times, total
from ..functions.reshaping import flatten
from ..functions.softmax import softmax
from ..functions.transcendental import log, log1p, sigmoid
from ..layers.activations import surprise

__all__ = [
    "broadcast_all",
    "clamp_probs",
    "lazy_property",
    "logits_to_probs",
    "probs_to_logits",
    "sum_rightmost",
    "tril_matrix_to_vec",
    "vec_to_tril_matrix",
]

Shape = tuple[int, ...]

LOG_2PI = math.log(2 * math.pi)


class lazy_property:
    """Computed on first use, and with gradients even if that use is under `no_grad`."""

    def __init__(self, wrapped: Callable[[Any], Any]) -> None:
        self.wrapped = wrapped

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        if instance is None:
            return self
        with enable_grad():
            value = self.wrapped(instance)
        setattr(instance, self.wrapped.__name__, value)
        return value


@traced
def broadcast_all(*values: Any) -> tuple[Tensor, ...]:
    """Tensors and numbers as tensors of one shape."""
    dtypes = (v.dtype for v in values if isinstance(v, Tensor) and category(v.dtype) >= 2)
    dtype = next(dtypes, get_default_dtype())
    tensors = [value if isinstance(value, Tensor) else cast(value, dtype) for value in values]
    shape = np.broadcast_shapes(*(tensor.shape for tensor in tensors))
    return tuple(broadcast(tensor, shape) for tensor in tensors)


def clamp_probs(probs: Tensor) -> Tensor:
    return clamped(probs, epsilon(probs.dtype), 1 - epsilon(probs.dtype))


def logits_to_probs(logits: Tensor, is_binary: bool = False) -> Tensor:
    return sigmoid(logits) if is_binary else softmax(logits, -1)


def probs_to_logits(probs: Tensor, is_binary: bool = False) -> Tensor:
    probs = clamp_probs(probs)
    return sub(log(probs), log1p(-probs)) if is_binary else log(probs)


def sum_rightmost(value: Tensor, dim: int) -> Tensor:
    return total(value, range(-dim, 0))


def tril_matrix_to_vec(mat: Tensor, diag: int = 0) -> Tensor:
    positions = np.flatnonzero(np.tri(mat.shape[-1], k=diag))
    return index_select(flatten(mat, -2), -1, Tensor(positions))


def vec_to_tril_matrix(vec: Tensor, diag: int = 0) -> Tensor:
    count = vec.shape[-1]
    size = next(
        n for n in range(max(-diag, 0), count - diag + 2) if np.tri(n, k=diag).sum() >= count
    )
    positions = np.full((size, size), count)
    positions[np.tril_indices(size, diag)] = np.arange(count)
    return index_select(appended(vec, 0), -1, Tensor(positions)).reshape(
        *vec.shape[:-1], size, size
    )


def appended(x: Tensor, value: float) -> Tensor:
    return cat([x, from_array(np.full((*x.shape[:-1], 1), value), x.dtype)], -1)


def diagonals(x: Tensor) -> Tensor:
    return x.diagonal(0, -2, -1)


def diagonal_matrix(values: Tensor) -> Tensor:
    return values.unsqueeze(-1) * from_array(np.eye(values.shape[-1]), values.dtype)


def lower_part(x: Tensor, diag: int = 0) -> Tensor:
    return times(x, from_array(np.tri(x.shape[-2], x.shape[-1], diag), x.dtype))


def gram(x: Tensor) -> Tensor:
    return matmul(x, x.swapaxes(-1, -2))


def filled(x: Tensor, mask: Tensor, value: float) -> Tensor:
    """`masked_fill` at the full precision of `x`, where either side may broadcast."""
    return ops.where(mask, cast(value, x.dtype), x)


def full_like(x: Tensor, value: float) -> Tensor:
    return from_array(np.full(x.shape, value), x.dtype)


def clamped(x: Tensor, low: float, high: float = math.inf) -> Tensor:
    """Unlike MindSpore's clamp, this keeps NaN."""
    return clamp(x, low, high)


def tiny(x: Tensor) -> float:
    return float(np.finfo(np.float32 if x.dtype == ms.bfloat16 else x.asnumpy().dtype).tiny)


def inside_unit(x: Tensor) -> Tensor:
    """Values that rounded to 0 or 1, moved to where their logit is finite."""
    return clamped(x, tiny(x), 1 - epsilon(x.dtype))


def xlogy(x: Tensor, y: Tensor) -> Tensor:
    return x * filled(y, (x == 0) & (y == 0), 1).log()


def log_sigmoid(x: Tensor) -> Tensor:
    return -surprise(x)


def log_sum_exp(x: Tensor, keepdim: bool = False) -> Tensor:
    """Over the last axis."""
    peak = ops.stop_gradient(ops.amax(x, -1, True))
    peak = filled(peak, peak.isinf(), 0)
    found = (x - peak).exp().sum(-1, keepdims=True).log() + peak
    return found if keepdim else found.squeeze(-1)


def log_beta(a: Tensor, b: Tensor) -> Tensor:
    return ops.lgamma(a) + ops.lgamma(b) - ops.lgamma(a + b)


def log_factorial(x: Tensor) -> Tensor:
    return ops.lgamma(x + 1)


def as_array(value: Any) -> np.ndarray:
    if not isinstance(value, Tensor):
        return np.asarray(value)
    return (value.float() if value.dtype == ms.bfloat16 else value).asnumpy()
