"""Max, average, power and adaptive pooling over one, two or three axes, as functions."""

import functools
import inspect
import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted, adapted_on_cpu, is_tracked
from ..base.dtypes import cast, floating
from ..base.graphs import traced
from ..base.precision import autocasts, in_single_on_accelerator, volumes_in_single_on_cpu
from ..base.private import in_graph
from ..base.shapes import integers
from ..functions.kernels import array, filled, holds_nan, may_hold_nan
from ..functions.reductions import mean
from .layer import for_each_axis, kernel_takes, primitive, scalar, with_batch_axis
from .windows import Sizes, Window, flat_maps, picked, position_table, read_table, sliding_table

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool1d_with_indices",
    "adaptive_max_pool2d",
    "adaptive_max_pool2d_with_indices",
    "adaptive_max_pool3d",
    "adaptive_max_pool3d_with_indices",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "lp_pool1d",
    "lp_pool2d",
    "lp_pool3d",
    "max_pool1d",
    "max_pool1d_with_indices",
    "max_pool2d",
    "max_pool2d_with_indices",
    "max_pool3d",
    "max_pool3d_with_indices",
]


def pooling_window(
    rank: int, kernel: Any, stride: Any, padding: Any, dilation: Any = 1, ceil_mode: bool = False
) -> Window:
    stride = kernel if stride is None or not integers(stride) else stride
    window = Window.of(rank, kernel, stride, padding, dilation, ceil_mode)
    if any(2 * before > size for size, (before, _) in zip(window.kernel, window.padding)):
        raise RuntimeError("pad should be at most half of the kernel size")
    return window


def _lifted(input: Tensor, rank: int, wanted: int) -> Tensor:
    """The input with a batch axis, and leading spatial axes of size 1 up to `wanted`."""
    maps = with_batch_axis(input, rank)
    if rank == wanted:
        return maps
    return maps.reshape(maps.shape[:2] + (1,) * (wanted - rank) + maps.shape[2:])


def _lowered(output: Tensor, input: Tensor, rank: int) -> Tensor:
    shape = input.shape[:-rank] + output.shape[-rank:]
    return output if output.shape == shape else output.reshape(shape)


def _is_plain(window: Window) -> bool:
    """Whether the fastest kernels serve, which have only a size and a stride, over two axes."""
    simple = not (any(window.edges) or window.ceil_mode) and max(window.dilation) == 1
    return simple and len(window.kernel) < 3


def _plain_pool(kind: Any, input: Tensor, window: Window) -> Tensor:
    rank, window = len(window.kernel), window.lifted(2)
    kernel = primitive(kind, window.kernel, window.stride)
    return _lowered(kernel(_lifted(input, rank, 2)), input, rank)


def winners(windows: np.ndarray) -> np.ndarray:
    """Along the last axis, the place of the last NaN, or else of the first largest element."""
    missing = windows != windows
    last = windows.shape[-1] - 1 - missing[..., ::-1].argmax(-1)
    return np.where(missing.any(-1), last, windows.argmax(-1))


def maxima(input: Tensor, table: np.ndarray, counts: Sizes, return_indices: bool) -> Any:
    """The first largest element of each window in the table, which alone takes the gradient."""
    maps = flat_maps(with_batch_axis(input, len(counts)))
    values = array(maps)
    # Padding repeats the window's first element, and so never wins.
    table = np.where(table < values.shape[2], table, table.min(1, keepdims=True))
    table = table.clip(max=values.shape[2] - 1)
    indices = table[np.arange(len(table)), winners(values[:, :, table])]
    shape = input.shape[: -len(counts)] + counts
    output = picked(maps, indices).reshape(shape)
    return (output, Tensor(indices.reshape(shape).copy())) if return_indices else output


def _means(input: Tensor, table: np.ndarray, counts: Sizes, divisors: Any) -> Tensor:
    shape = input.shape[: -len(counts)] + counts
    if not input.size:
        return ops.zeros(shape, input.dtype)
    sums = read_table(with_batch_axis(input, len(counts)), table).sum(3)
    rounding = None if input.is_floating_point() else "trunc"
    return ops.div(sums, cast(divisors, sums.dtype), rounding_mode=rounding).reshape(shape)


def _is_plain_volume(rank: int, *args: Any, return_indices: bool = False, **kwargs: Any) -> bool:
    return rank == 3 and not (return_indices or any(args[6:]))


@autocasts("single", "kept", when=_is_plain_volume)
@adapted_on_cpu
def max_pool(
    rank: int,
    input: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    dilation: Any = 1,
    ceil_mode: bool = False,
    return_indices: bool = False,
) -> Any:
    window = pooling_window(rank, kernel_size, stride, padding, dilation, ceil_mode)
    sizes = input.shape[-rank:]
    counts = window.counts(sizes)
    if not kernel_takes(input) or (return_indices and may_hold_nan(input)):
        return maxima(input, sliding_table(window, sizes), counts, return_indices)
    pooled = _max_by_kernel(rank, input, window, return_indices)
    if not may_hold_nan(input):
        return pooled
    has_nan = _max_by_kernel(rank, ops.isnan(input).astype(input.dtype), window, False) > 0
    return filled(has_nan, math.nan, pooled)


def _max_by_kernel(rank: int, input: Tensor, window: Window, return_indices: bool) -> Any:
    if _is_plain(window) and not return_indices:
        counts = window.counts(input.shape[-rank:])
        covered = tuple(count * size for count, size in zip(counts, window.kernel))
        is_tiled = window.kernel == window.stride and covered == input.shape[-2:]
        if is_tiled and input.ndim == 4 and is_tracked(input) and not in_graph():
            return ops.adaptive_max_pool2d(input, counts)  # whose gradient is ten times as fast
        return _plain_pool(ops.MaxPool, input, window)
    window = window.lifted(3)
    settings = (window.kernel, window.stride, window.edges[::2], window.dilation, window.ceil_mode)
    output, indices = primitive(ops.MaxPool3DWithArgmax, *settings)(_lifted(input, rank, 3))
    output = _lowered(output, input, rank)
    return (output, _lowered(indices, input, rank)) if return_indices else output


@volumes_in_single_on_cpu
@adapted_on_cpu
def avg_pool(
    rank: int,
    input: Tensor,
    kernel_size: Any,
    stride: Any = None,
    padding: Any = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> Tensor:
    window = pooling_window(rank, kernel_size, stride, padding, 1, ceil_mode)
    sizes = input.shape[-rank:]
    counts = window.counts(sizes)
    if divisor_override == 0:
        raise RuntimeError("divisor must be not zero")
    # With a divisor of its own, the kernel's gradient is wrong at the edges.
    if divisor_override is None and kernel_takes(input):
        if _is_plain(window):
            return _plain_pool(ops.AvgPool, input, window)
        window = window.lifted(3)
        settings = (window.kernel, window.stride, "pad", window.edges, window.ceil_mode)
        kernel = primitive(ops.AvgPool3D, *settings, bool(count_include_pad))
        return _lowered(kernel(_lifted(input, rank, 3)), input, rank)
    lengths = []
    for along, size, (margin, _) in zip(window.coordinates(counts), sizes, window.padding):
        margin = margin if count_include_pad else 0
        lengths.append(((along >= -margin) & (along < size + margin)).sum(1))
    divisors = divisor_override or functools.reduce(np.multiply.outer, lengths).ravel()
    return _means(input, sliding_table(window, sizes), counts, divisors)


@autocasts("single", "single", when=lambda rank, *args, **kwargs: rank == 3)
@in_single_on_accelerator
@adapted
def lp_pool(
    rank: int,
    input: Tensor,
    norm_type: float,
    kernel_size: Any,
    stride: Any = None,
    ceil_mode: bool = False,
) -> Tensor:
    if math.isinf(norm_type):
        sign = math.copysign(1, norm_type)
        return max_pool(rank, input.abs() * sign, kernel_size, stride, ceil_mode=ceil_mode) * sign
    base = input.long() if input.dtype == ms.bool_ else input
    base = base if isinstance(norm_type, int) else floating(base)
    powers = base ** scalar(norm_type, base)
    means = floating(avg_pool(rank, powers, kernel_size, stride, 0, ceil_mode))
    sums = means * math.prod(pooling_window(rank, kernel_size, stride, 0).kernel)
    # The root has no gradient at zero, where PyTorch gives none to the window.
    roots = ops.where(sums == 0, ops.ones_like(sums), sums) ** scalar(1 / norm_type, sums)
    return ops.where(sums == 0, ops.zeros_like(sums), roots)


def _adaptive_counts(input: Tensor, output_size: Any, rank: int) -> Sizes:
    wanted = for_each_axis(output_size, rank)
    return integers([size if n is None else n for n, size in zip(wanted, input.shape[-rank:])])


@functools.lru_cache(maxsize=32)
def _adaptive_table(sizes: Sizes, counts: Sizes) -> np.ndarray:
    coordinates = []
    for size, count in zip(sizes, counts):
        steps = np.arange(count)[:, None]
        starts, stops = steps * size // count, -(-(steps + 1) * size // count)
        along = starts + np.arange((stops - starts).max())
        coordinates.append(np.where(along < stops, along, -1))
    return position_table(coordinates, sizes)


@volumes_in_single_on_cpu
@adapted_on_cpu
def adaptive_avg_pool(rank: int, input: Tensor, output_size: Any) -> Tensor:
    counts, sizes = _adaptive_counts(input, output_size, rank), input.shape[-rank:]
    if set(counts) == {1} and input.is_floating_point():
        if rank != 2 or input.ndim not in (3, 4) or not kernel_takes(input):
            return mean(input, tuple(range(-rank, 0)), True)
    elif 0 in counts:
        return ops.zeros(input.shape[:-rank] + counts, input.dtype)
    if not kernel_takes(input):
        table = _adaptive_table(sizes, counts)
        return _means(input, table, counts, (table < math.prod(sizes)).sum(1))
    if rank == 3:
        return ops.adaptive_avg_pool3d(input, counts)
    kernel = primitive(ops.AdaptiveAvgPool2D, (1, *counts)[-2:])
    return _lowered(kernel(_lifted(input, rank, 2)), input, rank)


@volumes_in_single_on_cpu
@adapted_on_cpu
def adaptive_max_pool(
    rank: int, input: Tensor, output_size: Any, return_indices: bool = False
) -> Any:
    counts = _adaptive_counts(input, output_size, rank)
    if rank == 3 or not kernel_takes(input) or holds_nan(input):
        return maxima(input, _adaptive_table(input.shape[-rank:], counts), counts, return_indices)
    output, indices = ops.adaptive_max_pool2d(_lifted(input, rank, 2), (1, *counts)[-2:], True)
    output = _lowered(output, input, rank)
    return (output, _lowered(indices, input, rank)) if return_indices else output


def for_ranks(function: Callable[..., Any], ranks: Sizes = (1, 2, 3)) -> list[Callable[..., Any]]:
    """The 1d, 2d and 3d forms of a function whose first argument is the number of axes."""

    def of_rank(rank: int) -> Callable[..., Any]:
        bound = functools.partial(function, rank)
        call: Any = lambda *args, **kwargs: bound(*args, **kwargs)  # noqa: E731
        call.__name__, call.__signature__ = function.__name__, inspect.signature(bound)
        return traced(call)

    return [of_rank(rank) for rank in ranks]


def with_indices(function: Callable[..., Any]) -> Callable[..., Any]:
    """The form that returns the indices whatever `return_indices` says."""
    signature = inspect.signature(function)

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        given = signature.bind(*args, **kwargs)
        given.arguments["return_indices"] = True
        return function(*given.args, **given.kwargs)

    return call


max_pool1d, max_pool2d, max_pool3d = for_ranks(max_pool)
max_pool1d_with_indices, max_pool2d_with_indices, max_pool3d_with_indices = for_ranks(
    with_indices(max_pool)
)
avg_pool1d, avg_pool2d, avg_pool3d = for_ranks(avg_pool)
lp_pool1d, lp_pool2d, lp_pool3d = for_ranks(lp_pool)
adaptive_avg_pool1d, adaptive_avg_pool2d, adaptive_avg_pool3d = for_ranks(adaptive_avg_pool)
adaptive_max_pool1d, adaptive_max_pool2d, adaptive_max_pool3d = for_ranks(adaptive_max_pool)
(
    adaptive_max_pool1d_with_indices,
    adaptive_max_pool2d_with_indices,
    adaptive_max_pool3d_with_indices,
) = for_ranks(with_indices(adaptive_max_pool))
