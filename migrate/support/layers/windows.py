"""Sliding windows as tables of positions: the general form of convolution, pooling and unfold.

These formulas serve the dtypes and settings that the fused kernels do not.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.shapes import per_axis
from .layer import Layer, with_batch_axis

__all__ = ["Fold", "Unfold", "fold", "functional_unfold"]

Sizes = tuple[int, ...]


@dataclass(frozen=True)
class Window:
    """How a window moves over the spatial axes. `padding` has (before, after) for each of them."""

    kernel: Sizes
    stride: Sizes
    padding: tuple[tuple[int, int], ...]
    dilation: Sizes
    ceil_mode: bool = False

    @classmethod
    def of(
        cls, rank: int, kernel: Any, stride: Any, padding: Any, dilation: Any, ceil: Any = False
    ) -> "Window":
        settings = [per_axis(value, rank) for value in (kernel, stride, padding, dilation)]
        if any(len(setting) != rank for setting in settings):
            raise RuntimeError(f"expected one integer or {rank} for each setting, got {settings}")
        kernel, stride, padding, dilation = settings
        if min(kernel + stride + dilation) < 1 or min(padding) < 0:
            raise RuntimeError("kernel size, stride and dilation must be positive, padding not < 0")
        return cls(kernel, stride, tuple(zip(padding, padding)), dilation, bool(ceil))

    @property
    def spans(self) -> Sizes:
        return tuple(step * (size - 1) + 1 for size, step in zip(self.kernel, self.dilation))

    @property
    def edges(self) -> Sizes:
        """The padding in the order that MindSpore's kernels take."""
        return sum(self.padding, ())

    def lifted(self, rank: int) -> "Window":
        """The same window for an input with leading spatial axes of size 1."""
        extra = rank - len(self.kernel)
        ones, padding = (1,) * extra, ((0, 0),) * extra + self.padding
        return Window(
            ones + self.kernel, ones + self.stride, padding, ones + self.dilation, self.ceil_mode
        )

    def counts(self, sizes: Sizes) -> Sizes:
        """How many windows fit along each axis."""
        counts = []
        for size, span, stride, (before, after) in zip(
            sizes, self.spans, self.stride, self.padding
        ):
            count = (size + before + after - span + self.ceil_mode * (stride - 1)) // stride + 1
            if self.ceil_mode and (count - 1) * stride >= size + before:
                count -= 1
            if count < 1:
                raise RuntimeError(f"a window of {self.spans} does not fit an input of {sizes}")
            counts.append(count)
        return tuple(counts)

    def coordinates(self, counts: Sizes) -> list[np.ndarray]:
        """For each axis, the coordinate of each (window, element); padding lies out of range."""
        return [
            np.arange(count)[:, None] * stride + np.arange(kernel) * dilation - before
            for count, kernel, stride, dilation, (before, _) in zip(
                counts, self.kernel, self.stride, self.dilation, self.padding
            )
        ]


def position_table(coordinates: Sequence[np.ndarray], sizes: Sizes) -> np.ndarray:
    """Positions in the flattened input, as (window, element); one past the end marks padding."""
    table, inside = np.zeros((1, 1), np.int64), np.ones((1, 1), bool)
    for along, size in zip(coordinates, sizes):
        shape = (len(table) * len(along), -1)
        along = along[None, :, None, :]
        table = (table[:, None, :, None] * size + along).reshape(shape)
        inside = (inside[:, None, :, None] & (along >= 0) & (along < size)).reshape(shape)
    return np.where(inside, table, math.prod(sizes))


@functools.lru_cache(maxsize=32)
def sliding_table(window: Window, sizes: Sizes, counts: Sizes | None = None) -> np.ndarray:
    return position_table(window.coordinates(counts or window.counts(sizes)), sizes)


def flat_maps(input: Tensor) -> Tensor:
    """(batch, channels, ...) as (batch, channels, positions)."""
    return input.reshape(*input.shape[:2], math.prod(input.shape[2:]))


def read_table(input: Tensor, table: np.ndarray) -> Tensor:
    """(batch, channels, *table.shape), with zeros for padding."""
    maps, leading = flat_maps(input), input.shape[:2]
    if not input.size:
        return ops.zeros(leading + table.shape, input.dtype)
    positions = table.ravel()
    inside = positions < maps.shape[2]
    values = ops.gather(maps, Tensor(positions * inside), 2)
    if not inside.all():
        values = ops.where(Tensor(inside), values, ops.zeros((), input.dtype))
    return values.reshape(leading + table.shape)


def picked(maps: Tensor, positions: np.ndarray) -> Tensor:
    """The elements of each flat map at its own positions."""
    if not maps.size:
        return ops.zeros(positions.shape, maps.dtype)
    starts = np.arange(0, maps.size, maps.shape[2]).reshape(*maps.shape[:2], 1)
    flat = ops.gather(maps.reshape(-1), Tensor((starts + positions).ravel()), 0)
    return flat.reshape(*maps.shape[:2], -1)


def add_at_table(values: Tensor, table: np.ndarray, sizes: Sizes) -> Tensor:
    """The adjoint of `read_table`: values that fall on one position are summed."""
    leading, count = values.shape[:2], math.prod(sizes)
    if not values.size:
        return ops.zeros(leading + sizes, values.dtype)
    if values.dtype == ms.bool_:
        return add_at_table(values.int(), table, sizes) > 0
    rows = values.reshape(-1, table.size).T
    sums = ops.unsorted_segment_sum(rows, Tensor(table.ravel()), count + 1)
    return sums[:count].T.reshape(leading + sizes)


@adapted_on_cpu
def functional_unfold(
    input: Tensor, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
) -> Tensor:
    window = Window.of(2, kernel_size, stride, padding, dilation)
    table = sliding_table(window, input.shape[-2:]).T
    blocks = read_table(with_batch_axis(input, 2), table)
    return blocks.reshape(*input.shape[:-3], input.shape[-3] * len(table), table.shape[1])


@adapted_on_cpu
def fold(
    input: Tensor,
    output_size: Any,
    kernel_size: Any,
    dilation: Any = 1,
    padding: Any = 0,
    stride: Any = 1,
) -> Tensor:
    sizes = per_axis(output_size, 2)
    table = sliding_table(Window.of(2, kernel_size, stride, padding, dilation), sizes).T
    batch, rows, blocks = with_batch_axis(input, 1).shape
    if rows % len(table) or blocks != table.shape[1]:
        raise RuntimeError(
            f"expected {table.shape[1]} blocks of a multiple of {len(table)} values, "
            f"but got an input of shape {list(input.shape)}"
        )
    output = add_at_table(input.reshape(batch, rows // len(table), *table.shape), table, sizes)
    return output if input.ndim == 3 else output.squeeze(0)


class Unfold(Layer):
    def __init__(
        self, kernel_size: Any, dilation: Any = 1, padding: Any = 0, stride: Any = 1
    ) -> None:
        super().__init__(kernel_size=kernel_size, dilation=dilation, padding=padding, stride=stride)

    def construct(self, input: Tensor) -> Tensor:
        return functional_unfold(input, self.kernel_size, self.dilation, self.padding, self.stride)


class Fold(Layer):
    def __init__(
        self,
        output_size: Any,
        kernel_size: Any,
        dilation: Any = 1,
        padding: Any = 0,
        stride: Any = 1,
    ) -> None:
        super().__init__(output_size=output_size, kernel_size=kernel_size)
        self.keep_settings(dilation=dilation, padding=padding, stride=stride)

    def construct(self, input: Tensor) -> Tensor:
        return fold(
            input, self.output_size, self.kernel_size, self.dilation, self.padding, self.stride
        )
