"""The usual calls of two functions, for floats that are known to have elements."""

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base.private import in_graph

__all__ = ["plain_max_pool2d", "plain_nll_loss"]

_max_pool = functools.cache(ops.MaxPool)  # building one takes longer than a small input does


@ops.constexpr
def _max_pool_kernel(kernel_size: int, stride: int) -> Any:
    return _max_pool(kernel_size, stride)


def plain_max_pool2d(input: Tensor, kernel_size: int, stride: int | None = None) -> Tensor:
    """With no padding. The kernel needs a batch axis, and takes no bfloat16."""
    maps = input.unsqueeze(0) if input.ndim == 3 else input
    kernel = _max_pool_kernel(kernel_size, kernel_size if stride is None else stride)
    pooled = kernel(maps.float() if maps.dtype == ms.bfloat16 else maps).astype(maps.dtype)
    # It passes over NaN. Asking an accelerator whether there is any would wait for it.
    if not in_graph() and ("CPU" not in maps.device or np.isnan(maps.float().asnumpy().max())):
        pooled = ops.where(kernel(maps.isnan().float()) > 0, pooled * np.nan, pooled)
    return pooled[0] if input.ndim == 3 else pooled


def plain_nll_loss(input: Tensor, target: Tensor, reduction: str = "mean") -> Tensor:
    """The mean or the sum, with no class weights. The kernel takes only rows of float32."""
    if target.is_floating_point() or (input.ndim > 2 and target.shape[1:] != input.shape[2:]):
        raise RuntimeError("the target must hold one class index for each position of the input")
    rows = input.reshape(1, -1) if input.ndim == 1 else input
    if input.ndim > 2:
        rows = input.movedim(1, -1).reshape(-1, input.shape[1])
    labels = (target if target.ndim == 1 else target.reshape(-1)).astype(ms.int64)
    loss = mint.nn.functional.nll_loss(rows.astype(ms.float32), labels, reduction=reduction)
    if input.dtype != ms.float64:
        return loss.astype(input.dtype)
    # It has checked the labels, and rounded the loss.
    is_picked = labels.unsqueeze(1) == ops.arange(rows.shape[1])
    total = -ops.where(is_picked, rows, ops.zeros_like(rows)).sum()
    return total if reduction == "sum" else total / is_picked.sum()
