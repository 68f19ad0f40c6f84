"""Fractional max pooling: windows at random steps, drawn anew for each map."""

from typing import Any

import numpy as np
from mindspore import Tensor

from ..base import draws
from ..base.adapters import adapted_on_cpu
from ..base.precision import in_single_on_cpu
from ..base.shapes import per_axis
from .layer import Layer, for_each_axis, with_batch_axis
from .pooling import for_ranks, winners, with_indices
from .windows import flat_maps, picked, position_table

__all__ = [
    "FractionalMaxPool2d",
    "FractionalMaxPool3d",
    "fractional_max_pool2d",
    "fractional_max_pool2d_with_indices",
    "fractional_max_pool3d",
    "fractional_max_pool3d_with_indices",
]


def _coordinates(size: int, count: int, kernel: int, sample: np.floating[Any]) -> np.ndarray:
    starts = np.full(count, size - kernel)
    if count > 1:
        step = type(sample)(size - kernel) / type(sample)(count - 1)
        shifted = (np.arange(count - 1, dtype=sample.dtype) + sample) * step
        starts[:-1] = shifted.astype(np.int64) - int(sample * step)
    return starts[:, None] + np.arange(kernel)


@in_single_on_cpu
@adapted_on_cpu
def fractional_max_pool(
    rank: int,
    input: Tensor,
    kernel_size: Any,
    output_size: Any = None,
    output_ratio: Any = None,
    return_indices: bool = False,
    _random_samples: Tensor | None = None,
) -> Any:
    sizes, kernel = input.shape[-rank:], per_axis(kernel_size, rank)
    if output_size is None:
        if output_ratio is None:
            raise ValueError("fractional max pooling needs an output_size or an output_ratio")
        ratios = for_each_axis(output_ratio, rank)
        output_size = [int(size * ratio) for size, ratio in zip(sizes, ratios)]
    counts = per_axis(output_size, rank)
    if any(count + span - 1 > size for count, span, size in zip(counts, kernel, sizes)):
        raise RuntimeError(f"{counts} windows of {kernel} do not fit an input of {sizes}")
    maps = flat_maps(with_batch_axis(input, rank))
    if _random_samples is None:
        _random_samples = draws.uniform((*maps.shape[:2], rank), input.dtype)
    # PyTorch lists the width first for two axes, and last for three.
    samples = draws.on_host(_random_samples)[..., :: -1 if rank == 2 else 1]
    values = maps.asnumpy()
    indices = np.zeros((*maps.shape[:2], np.prod(counts)), np.int64)
    for which in np.ndindex(maps.shape[:2]):
        coordinates = list(map(_coordinates, sizes, counts, kernel, samples[which]))
        table = position_table(coordinates, sizes)
        indices[which] = table[np.arange(len(table)), winners(values[which][table])]
    shape = input.shape[:-rank] + counts
    output = picked(maps, indices).reshape(shape)
    return (output, Tensor(indices.reshape(shape))) if return_indices else output


fractional_max_pool2d, fractional_max_pool3d = for_ranks(fractional_max_pool, (2, 3))
fractional_max_pool2d_with_indices, fractional_max_pool3d_with_indices = for_ranks(
    with_indices(fractional_max_pool), (2, 3)
)


class _FractionalMaxPool(Layer):
    _rank: int

    def __init__(
        self,
        kernel_size: Any,
        output_size: Any = None,
        output_ratio: Any = None,
        return_indices: bool = False,
        _random_samples: Tensor | None = None,
    ) -> None:
        if (output_size is None) == (output_ratio is None):
            raise ValueError("give exactly one of output_size and output_ratio")
        super().__init__(
            kernel_size=per_axis(kernel_size, self._rank),
            output_size=output_size,
            output_ratio=output_ratio,
            return_indices=return_indices,
        )
        self.register_buffer("_random_samples", _random_samples)

    def construct(self, input: Tensor) -> Any:
        sizes = (self.kernel_size, self.output_size, self.output_ratio)
        return fractional_max_pool(
            self._rank, input, *sizes, self.return_indices, self._random_samples
        )


class FractionalMaxPool2d(_FractionalMaxPool):
    _rank = 2


class FractionalMaxPool3d(_FractionalMaxPool):
    _rank = 3
