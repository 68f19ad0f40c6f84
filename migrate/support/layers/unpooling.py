"""Max unpooling, which puts each maximum back where it was found."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.precision import in_single_on_cpu
from ..base.shapes import integers, per_axis
from .layer import Layer
from .pooling import for_ranks
from .windows import Window

__all__ = [
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
    "max_unpool1d",
    "max_unpool2d",
    "max_unpool3d",
]


@in_single_on_cpu
@adapted_on_cpu
def max_unpool(
    rank: int,
    input: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    output_size: Any = None,
) -> Tensor:
    window = Window.of(rank, kernel_size, kernel_size if stride is None else stride, padding, 1)
    sizes = tuple(
        (count - 1) * step + kernel - sum(edges)
        for count, step, kernel, edges in zip(
            input.shape[-rank:], window.stride, window.kernel, window.padding
        )
    )
    if output_size is not None:
        wanted = integers(output_size)[-rank:]
        if any(
            abs(size - usual) >= step for size, usual, step in zip(wanted, sizes, window.stride)
        ):
            raise ValueError(f"output_size {wanted} must be within a stride of {sizes}")
        sizes = wanted
    shape, count = input.shape[:-rank] + sizes, math.prod(sizes)
    if not input.size:
        return ops.zeros(shape, input.dtype)
    places = indices.asnumpy().reshape(-1, math.prod(input.shape[-rank:]))
    if indices.shape != input.shape or places.min() < 0 or places.max() >= count:
        raise RuntimeError(f"indices must have the input's shape, and lie in [0, {count})")
    places = (places + np.arange(len(places))[:, None] * count).ravel()
    # Of values with one index the last is kept, and yet each of them takes the gradient.
    sources = np.full(math.prod(shape), places.size)
    sources[places] = np.arange(places.size)
    values = input.reshape(-1)
    fixed = ops.stop_gradient(values)
    output = ops.gather(ops.cat((fixed, ops.zeros(1, input.dtype))), Tensor(sources), 0)
    carrier = ops.where(ops.isfinite(fixed), values - fixed, ops.zeros_like(fixed))
    return (output + ops.unsorted_segment_sum(carrier, Tensor(places), sources.size)).reshape(shape)


max_unpool1d, max_unpool2d, max_unpool3d = for_ranks(max_unpool)


class _MaxUnpool(Layer):
    _rank: int

    def __init__(self, kernel_size: Any, stride: Any = None, padding: Any = 0) -> None:
        super().__init__(
            kernel_size=per_axis(kernel_size, self._rank),
            stride=per_axis(kernel_size if stride is None else stride, self._rank),
            padding=per_axis(padding, self._rank),
        )

    def construct(self, input: Tensor, indices: Tensor, output_size: Any = None) -> Tensor:
        window = (self.kernel_size, self.stride, self.padding)
        return max_unpool(self._rank, input, indices, *window, output_size)


class MaxUnpool1d(_MaxUnpool):
    _rank = 1


class MaxUnpool2d(_MaxUnpool):
    _rank = 2


class MaxUnpool3d(_MaxUnpool):
    _rank = 3
