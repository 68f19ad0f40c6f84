"""Scaled dot-product attention, and the choice of its kernel."""

import contextlib
import enum
import functools
import math
from collections.abc import Iterator
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.precision import in_half
from ..base.private import in_graph
from ..functions.gathering import index_select
from ..functions.kernels import filled
from ..functions.matrices import matmul
from ..functions.reductions import all
from ..functions.softmax import softmax
from .dropout import dropout
from .layer import primitive, scalar

__all__ = ["SDPBackend", "scaled_dot_product_attention", "sdpa_backends", "sdpa_kernel"]


@in_half
def product(left: Tensor, right: Tensor, transposed: bool = False) -> Tensor:
    # BatchMatMul spares the copy of a transposed operand, but does not broadcast.
    if left.ndim > 2 and left.shape[:-2] == right.shape[:-2] and left.size and right.size:
        return primitive(ops.BatchMatMul, transpose_b=transposed)(left, right)
    return matmul(left, right.swapaxes(-1, -2) if transposed else right)


@traced
def causal_bias(queries: int, keys: int, dtype: Any = None) -> Tensor:
    """0 where a query may see a key, and minus infinity where the key comes later."""
    if not (queries and keys):
        return ops.zeros((queries, keys), dtype or ms.float32)
    is_later = ops.arange(keys) > ops.arange(queries).reshape(queries, 1)
    return cast(mint.where(is_later, Tensor(-np.inf, ms.float32), Tensor(0, ms.float32)), dtype)


_kept_causal_bias = functools.lru_cache(maxsize=8)(causal_bias)


def shared_causal_bias(queries: int, keys: int, dtype: Any) -> Tensor:
    """For a caller that writes nothing into it."""
    return (causal_bias if in_graph() else _kept_causal_bias)(queries, keys, dtype)


@traced
def as_bias(mask: Tensor | None, dtype: ms.Type) -> Tensor | None:
    """A mask that is True where attention is barred, as a term to add to the scores."""
    if mask is None or mask.is_floating_point():
        return mask
    if mask.dtype not in (ms.bool_, ms.uint8):
        raise AssertionError("only bool and floating types of masks are supported")
    return mint.where(cast(mask, ms.bool_), cast(-np.inf, dtype), cast(0, dtype))


def attention_weights(
    query: Tensor, key: Tensor, bias: Tensor | None, dropout_p: float, scale: float | None = None
) -> Tensor:
    scale = max(query.shape[-1], 1) ** -0.5 if scale is None else float(scale)
    scores = product(query * scalar(scale, query), key, transposed=True)
    if bias is None:
        weights = softmax(scores, -1)
    else:
        # A query that may see no key gets zeros.
        bias = cast(bias, scores.dtype)
        shut = all(bias == -math.inf, -1, True)
        weights = softmax(scores + filled(shut, 0, bias), -1) * cast(~shut, scores.dtype)
    return dropout(weights, dropout_p) if dropout_p else weights


@in_half
@adapted
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    if not query.shape[-2]:
        return mint.zeros(query.shape[:-1] + value.shape[-1:], dtype=query.dtype)
    if enable_gqa:
        key, value = (_for_each_head(shared, query.shape[-3]) for shared in (key, value))
    bias = attn_mask
    if attn_mask is not None and attn_mask.dtype == ms.bool_:
        bias = as_bias(~attn_mask, query.dtype)  # here True marks what may be seen
    if is_causal:
        causal = shared_causal_bias(query.shape[-2], key.shape[-2], query.dtype)
        bias = causal if bias is None else bias + causal
    return product(attention_weights(query, key, bias, dropout_p, scale), value)


def _for_each_head(shared: Tensor, heads: int) -> Tensor:
    groups = shared.shape[-3]
    if heads % groups:
        raise RuntimeError("the number of key and value heads must divide that of query heads")
    return index_select(shared, -3, Tensor(np.arange(heads) // (heads // groups)))


class SDPBackend(enum.IntEnum):
    ERROR = -1
    MATH = 0
    FLASH_ATTENTION = 1
    EFFICIENT_ATTENTION = 2
    CUDNN_ATTENTION = 3
    OVERRIDEABLE = 4


_allowed_backends: list[list[Any]] = [
    [backend for backend in SDPBackend if backend != SDPBackend.ERROR]
]


@contextlib.contextmanager
def sdpa_kernel(backends: Any, set_priority: bool = False) -> Iterator[None]:
    """Only notes the choice: all backends compute the same, and here there is one."""
    chosen = [backends] if isinstance(backends, SDPBackend) else backends
    _allowed_backends.append(list(dict.fromkeys(chosen)))
    try:
        yield
    finally:
        _allowed_backends.pop()


def sdpa_backends(with_priority: bool = False) -> list[SDPBackend]:
    return list(_allowed_backends[-1])
