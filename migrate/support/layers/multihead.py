"""Attention with several heads, and the projections into and out of them."""

import functools
import math
from typing import Any

import numpy as np
from mindspore import Tensor, mint, nn, ops

from ..base.adapters import adapted_on_cpu, is_on_cpu
from ..base.precision import autocasts
from ..base.private import in_graph
from ..functions.reductions import mean
from .attention import as_bias, attention_weights, product, shared_causal_bias
from .init import xavier_normal_, xavier_uniform_, zeros_
from .layer import kernel_takes, new_parameter
from .linear import Linear, linear

__all__ = ["MultiheadAttention", "multi_head_attention_forward"]

Triple = tuple[Tensor, Tensor, Tensor]


@functools.lru_cache(maxsize=16)
def _row_order(shape: tuple[int, ...], axes: tuple[int, ...]) -> Tensor:
    return Tensor(np.arange(math.prod(shape)).reshape(shape).transpose(axes).ravel())


def _rearranged(x: Tensor, axes: tuple[int, ...], shape: tuple[int, ...]) -> Tensor:
    """With the axes before the last in this order. On CPU, Gather copies rows far faster."""
    if in_graph() or not (kernel_takes(x) and is_on_cpu(x)):
        return x.permute(*axes, len(axes)).reshape(shape)
    return ops.gather(x.reshape(-1, x.shape[-1]), _row_order(x.shape[:-1], axes), 0).reshape(shape)


def _heads(projected: Tensor, heads: int, batch_first: bool, parts: int = 1) -> Any:
    """`parts` tensors of shape (batch, heads, length, width), from their joint projection."""
    *outer, width = projected.shape
    (batch, length), width = outer if batch_first else outer[::-1], width // (parts * heads)
    axes = (2, 0, 3, 1) if batch_first else (2, 1, 3, 0)
    split = projected.reshape(*outer, parts, heads, width)
    joined = _rearranged(split, axes, (parts * batch, heads, length, width))
    return ops.split(joined, batch) if parts > 1 and batch else (joined,) * parts


def _projected(
    inputs: Triple, weight: Any, bias: Tensor | None, heads: int, batch_first: bool
) -> Triple:
    """`weight` is one packed tensor, or three. Inputs that are the same tensor share a product."""
    query, key, value = inputs
    packed, width = isinstance(weight, Tensor), query.shape[-1]
    if packed and query is key is value:
        return _heads(linear(query, weight, bias), heads, batch_first, 3)
    parts = [1, 2] if packed and key is value else [1, 1, 1]
    sizes = [count * width for count in parts]
    weights = ops.split(weight, sizes) if packed else weight
    biases = [None] * 3 if bias is None else ops.split(bias, sizes)
    found: Any = ()
    for source, part_weight, part_bias, count in zip(inputs, weights, biases, parts):
        found += _heads(linear(source, part_weight, part_bias), heads, batch_first, count)
    return found


def _score_bias(
    attn_mask: Tensor | None, key_padding_mask: Tensor | None, query: Tensor, keys: int
) -> Tensor | None:
    batch, heads, queries, _ = query.shape
    bias, padding = as_bias(attn_mask, query.dtype), as_bias(key_padding_mask, query.dtype)
    if bias is not None and bias.shape != (queries, keys):
        if bias.shape != (per_head := (batch * heads, queries, keys)):
            raise RuntimeError(
                f"attn_mask has shape {bias.shape}, not {per_head[1:]} or {per_head}"
            )
        bias = bias.reshape(batch, heads, queries, keys)
    if padding is None:
        return bias
    if padding.shape != (batch, keys):
        raise AssertionError(f"key_padding_mask has shape {padding.shape}, not {(batch, keys)}")
    padding = padding.reshape(batch, 1, 1, keys)
    return padding if bias is None else bias + padding


def _with_step(sequence: Tensor, step: Tensor | None) -> Tensor:
    """One more key or value at the end of each sequence; zeros if none is given."""
    batch, heads, _, width = sequence.shape
    if step is None:
        step = mint.zeros((heads, width), dtype=sequence.dtype)
    step = (
        step.astype(sequence.dtype)
        .reshape(1, heads, 1, width)
        .broadcast_to((batch, heads, 1, width))
    )
    return mint.cat([sequence, step], 2)


@autocasts("half", None)
@adapted_on_cpu
def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    static_k: Tensor | None = None,
    static_v: Tensor | None = None,
    average_attn_weights: bool = True,
    is_causal: bool = False,
    *,
    batch_first: bool = False,
) -> tuple[Tensor, Tensor | None]:
    if query.shape[-1] != embed_dim_to_check:
        raise AssertionError(f"expected {embed_dim_to_check} features, but got {query.shape[-1]}")
    if is_causal and attn_mask is None:
        raise RuntimeError("Need attn_mask if specifying the is_causal hint")
    inputs, batched = (query, key, value), query.ndim == 3
    if not batched:
        inputs, batch_first = (query.unsqueeze(0), key.unsqueeze(0), value.unsqueeze(0)), True
        key_padding_mask = None if key_padding_mask is None else key_padding_mask.unsqueeze(0)
    separate = (q_proj_weight, k_proj_weight, v_proj_weight)
    weight = separate if use_separate_proj_weight else in_proj_weight
    q, k, v = _projected(inputs, weight, in_proj_bias, num_heads, batch_first)
    if static_k is not None:
        k = static_k.reshape(*q.shape[:2], *static_k.shape[1:])
    if static_v is not None:
        v = static_v.reshape(*q.shape[:2], *static_v.shape[1:])

    keys = k.shape[2]
    if bias_k is not None and bias_v is not None:
        k, v = _with_step(k, bias_k), _with_step(v, bias_v)
    if add_zero_attn:
        k, v = _with_step(k, None), _with_step(v, None)
    bias: Tensor | None
    if is_causal and key_padding_mask is None and not need_weights:
        bias = shared_causal_bias(q.shape[2], k.shape[2], q.dtype)  # PyTorch trusts the hint here
    else:
        bias = _score_bias(attn_mask, key_padding_mask, q, keys)
        if bias is not None and (added := k.shape[2] - keys):
            bias = mint.cat([bias, mint.zeros((*bias.shape[:-1], added), dtype=bias.dtype)], -1)

    weights = attention_weights(q, k, bias, dropout_p if training else 0.0)
    # PyTorch's output has the steps first in memory, and a dropout after it draws in that order.
    is_swapped = batch_first and batched and training
    axes = (0, 2, 1) if batch_first and not is_swapped else (2, 0, 1)
    shape = (query.shape[1], query.shape[0], query.shape[2]) if is_swapped else query.shape
    output = linear(_rearranged(product(weights, v), axes, shape), out_proj_weight, out_proj_bias)
    output = output.swapaxes(0, 1) if is_swapped else output
    if not need_weights:
        return output, None
    weights = mean(weights, 1) if average_attn_weights else weights
    return output, weights if batched else weights.squeeze(0)


class MultiheadAttention(nn.Cell):
    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__()
        if embed_dim <= 0 or num_heads <= 0:
            raise ValueError("embed_dim and num_heads must be greater than 0")
        if embed_dim % num_heads:
            raise AssertionError("embed_dim must be divisible by num_heads")
        self.embed_dim, self.num_heads = int(embed_dim), int(num_heads)
        self.head_dim = self.embed_dim // self.num_heads
        self.kdim = embed_dim if kdim is None else kdim
        self.vdim = embed_dim if vdim is None else vdim
        self.dropout, self.batch_first, self.add_zero_attn = dropout, batch_first, add_zero_attn
        packed = self._qkv_same_embed_dim = self.kdim == self.vdim == embed_dim
        self.in_proj_weight = new_parameter((3 * embed_dim, embed_dim), dtype) if packed else None
        self.q_proj_weight, self.k_proj_weight, self.v_proj_weight = (
            None if packed else new_parameter((embed_dim, width), dtype)
            for width in (embed_dim, self.kdim, self.vdim)
        )
        self.in_proj_bias = new_parameter(3 * embed_dim, dtype) if bias else None
        self.out_proj = Linear(embed_dim, embed_dim, bias, dtype=dtype)
        self.bias_k = new_parameter((1, 1, embed_dim), dtype) if add_bias_kv else None
        self.bias_v = new_parameter((1, 1, embed_dim), dtype) if add_bias_kv else None
        self._reset_parameters()
        self.set_train()

    def _reset_parameters(self) -> None:
        projections = (
            self.in_proj_weight,
            self.q_proj_weight,
            self.k_proj_weight,
            self.v_proj_weight,
        )
        for fill, parameters in (
            (xavier_uniform_, projections),
            (zeros_, (self.in_proj_bias, self.out_proj.bias)),
            (xavier_normal_, (self.bias_k, self.bias_v)),
        ):
            for parameter in parameters:
                if parameter is not None:
                    fill(parameter)

    def construct(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        return multi_head_attention_forward(
            query,
            key,
            value,
            self.embed_dim,
            self.num_heads,
            self.in_proj_weight,
            self.in_proj_bias,
            self.bias_k,
            self.bias_v,
            self.add_zero_attn,
            self.dropout,
            self.out_proj.weight,
            self.out_proj.bias,
            self.training,
            key_padding_mask,
            need_weights,
            attn_mask,
            not self._qkv_same_embed_dim,
            self.q_proj_weight,
            self.k_proj_weight,
            self.v_proj_weight,
            average_attn_weights=average_attn_weights,
            is_causal=is_causal,
            batch_first=self.batch_first,
        )
