"""Convolution whose taps are moved by learnt offsets."""

import itertools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted, tied
from ..base.dtypes import cast

__all__ = ["deform_conv2d"]


def _interpolated(maps: Tensor, ys: Tensor, xs: Tensor) -> Tensor:
    """(maps, channels, H, W) at (maps, points), as (maps, points, channels); zero outside.

    Offsets start at zero, where the slope changes: `grid_sample` would round to either side.
    """
    count, channels, height, width = maps.shape
    pixels = maps.reshape(count, channels, -1).swapaxes(1, 2).reshape(-1, channels)
    starts = Tensor(np.arange(count)[:, None] * height * width)

    def neighbours(places: Tensor, size: int) -> Any:
        floor = ops.stop_gradient(ops.floor(places))
        for index, weight in ((floor, 1 - (places - floor)), (floor + 1, places - floor)):
            inside = cast(ops.logical_and(index >= 0, index < size), places.dtype)
            yield cast(index, ms.int64).clamp(0, size - 1), weight * inside

    result: Any = 0
    for (y, down), (x, across) in itertools.product(neighbours(ys, height), neighbours(xs, width)):
        corner = ops.gather(pixels, starts + y * width + x, 0)
        result = result + corner * (down * across).unsqueeze(2)
    return result


@adapted
def deform_conv2d(
    input: Tensor,
    weight: Tensor,
    offset: Tensor,
    mask: Tensor,
    bias: Tensor,
    stride_h: int,
    stride_w: int,
    pad_h: int,
    pad_w: int,
    dilation_h: int,
    dilation_w: int,
    groups: int,
    offset_groups: int,
    use_mask: bool,
) -> Tensor:
    batch, channels, height, width = input.shape
    filters, _, tall, wide = weight.shape
    tops = np.arange(-pad_h, height + pad_h - dilation_h * (tall - 1), stride_h)
    lefts = np.arange(-pad_w, width + pad_w - dilation_w * (wide - 1), stride_w)
    sizes, taps = (len(tops), len(lefts)), offset_groups * tall * wide
    needed = {"weight": (weight, (filters, channels / groups, tall, wide))}
    needed |= {"offset": (offset, (batch, 2 * taps, *sizes))}
    needed |= {"mask": (mask, (batch, taps, *sizes))} if use_mask else {}
    for name, (tensor, shape) in needed.items():
        if tensor.shape != shape:
            raise RuntimeError(f"expected {name} of shape {shape}, but got {tensor.shape}")
    if not batch:
        return tied(ops.zeros((0, filters, *sizes), input.dtype), input, weight, offset, bias)
    count = batch * offset_groups
    rows, columns, tops, lefts = np.meshgrid(range(tall), range(wide), tops, lefts, indexing="ij")
    regular = (tops + rows * dilation_h, lefts + columns * dilation_w)
    moves = offset.reshape(count, tall * wide, 2, -1)
    ys, xs = (
        moves[:, :, axis].reshape(count, -1) + cast(regular[axis].ravel(), offset.dtype)
        for axis in (0, 1)
    )
    samples = _interpolated(input.reshape(count, -1, height, width), ys, xs)
    if use_mask:
        samples = samples * mask.reshape(count, -1, 1)
    patches = samples.swapaxes(1, 2).reshape(batch, groups, -1, sizes[0] * sizes[1])
    output = ops.matmul(weight.reshape(1, groups, filters // groups, -1), patches)
    return output.reshape(batch, filters, *sizes) + bias.reshape(-1, 1, 1)
