"""Features of regions of interest, which torchvision has compiled kernels for.

A region is a row of (image, left, top, right, bottom), and gets no gradient. MindSpore's own
ROIAlign has another gradient on CPU, and cannot choose its number of samples.
"""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.adapters import adapted, is_tracked, tied
from ..base.dtypes import cast

__all__ = ["ps_roi_align", "ps_roi_pool", "roi_align", "roi_pool"]

_CHUNK = 2**22  # elements that are gathered at once

# A region's image, and the weight of each row, and of each column, in each of its bins.
Weights = tuple[int, np.ndarray, np.ndarray]


class _SparseProduct(private.Function):
    """`result[targets] += weights * rows[sources]`, keeping no intermediate for the gradient."""

    @staticmethod
    def forward(ctx: Any, rows: Tensor, matrix: tuple[Any, ...]) -> Tensor:
        targets, sources, weights, count = matrix
        ctx.transposed = sources, targets, weights, rows.shape[0]
        result = ops.zeros((count, rows.shape[1]), rows.dtype)
        step = max(_CHUNK // rows.shape[1], count)
        for part in (slice(at, at + step) for at in range(0, len(weights), step)):
            terms = ops.gather(rows, Tensor(sources[part]), 0)
            terms = terms * cast(weights[part, None], rows.dtype)
            result = result + ops.unsorted_segment_sum(terms, Tensor(targets[part]), count)
        return result

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, None]:
        return _SparseProduct.apply(outer, ctx.transposed), None


def _regions(input: Tensor, rois: Tensor, scale: float) -> tuple[np.ndarray, np.ndarray]:
    """The image of each, and its two corners as (row, column) of the input."""
    if input.ndim != 4 or rois.ndim != 2 or rois.shape[1] != 5:
        raise RuntimeError(
            f"expected images of [N, C, H, W] and regions of [K, 5], "
            f"but got {input.shape} and {rois.shape}"
        )
    rows = rois.asnumpy()
    images = rows[:, 0].astype(np.int64)
    if ((images < 0) | (images >= input.shape[0])).any():
        raise IndexError(f"a region names an image outside of the batch of {input.shape[0]}")
    return images, rows[:, 1:].reshape(-1, 2, 2)[..., ::-1] * rows.dtype.type(scale)


def _sampled(start: Any, step: Any, samples: int, bins: int, size: int) -> np.ndarray:
    """Along one axis: the mean of evenly spaced samples, each between two pixels."""
    weights = np.zeros((bins, size), step.dtype)
    inner = (np.arange(samples, dtype=step.dtype) + 0.5) * step / max(samples, 1)
    places = (start + np.arange(bins, dtype=step.dtype) * step)[:, None] + inner
    owners, _ = inside = np.nonzero((places >= -1) & (places <= size))
    places = places[inside].clip(0, size - 1)
    low = places.astype(np.int64)
    np.add.at(weights, (owners, low), 1 - (places - low))
    np.add.at(weights, (owners, np.minimum(low + 1, size - 1)), places - low)
    return weights / max(samples, 1)


def _aligned(
    input: Tensor, rois: Tensor, scale: float, bins: tuple[int, int], ratio: int, centred: bool
) -> Iterator[Weights]:
    images, corners = _regions(input, rois, scale)
    corners = corners - 0.5 * centred
    sides = corners[:, 1] - corners[:, 0]
    steps = (sides if centred else sides.clip(min=1)) / np.array(bins, sides.dtype)
    samples = np.full(steps.shape, ratio) if ratio > 0 else np.ceil(steps).astype(np.int64)
    for image, *region in zip(images, corners[:, 0], steps, samples):
        rows, columns = map(_sampled, *region, bins, input.shape[2:])
        yield image, rows, columns


def _windows(
    input: Tensor, rois: Tensor, scale: float, bins: tuple[int, int], inclusive: bool
) -> Iterator[Weights]:
    """Each bin is a window of whole pixels, whose weights are true."""

    def windows(start: int, length: int, count: int, size: int) -> np.ndarray:
        edges = np.arange(count + 1, dtype=real) * (real(length) / real(count))
        pixels = np.arange(size)
        first, last = start + np.floor(edges[:-1, None]), start + np.ceil(edges[1:, None])
        return (pixels >= first) & (pixels < last)

    images, corners = _regions(input, rois, scale)
    real = corners.dtype.type
    whole = np.trunc(corners.astype(np.float64) + np.copysign(0.5, corners)).astype(np.int64)
    sides = (whole[:, 1] - whole[:, 0] + inclusive).clip(min=1)
    for image, *region in zip(images, whole[:, 0], sides):
        rows, columns = map(windows, *region, bins, input.shape[2:])
        yield image, rows, columns


def _pooled(
    input: Tensor, regions: Iterable[Weights], bins: tuple[int, int], by_position: bool
) -> Tensor:
    """Weighted sums. With `by_position`, each bin reads channels of its own."""
    batch, channels, height, width = input.shape
    area = bins[0] * bins[1]
    layers = area if by_position else 1
    if channels % layers:
        raise RuntimeError(f"{channels} channels are no multiple of the {area} bins")
    entries = []
    for number, (image, rows, columns) in enumerate(regions):
        (down, ys), (across, xs) = np.nonzero(rows), np.nonzero(columns)
        owners = down[:, None] * bins[1] + across
        sources = ((image * layers + owners % layers) * height + ys[:, None]) * width + xs
        entries.append(
            (number * area + owners, sources, np.outer(rows[down, ys], columns[across, xs]))
        )
    shape = (len(entries), channels // layers, *bins)
    if not entries or not input.size:
        return tied(ops.zeros(shape, input.dtype), input)
    matrix = [np.concatenate([part.ravel() for part in parts]) for parts in zip(*entries)]
    pixels = input.reshape(batch, shape[1], -1).swapaxes(1, 2).reshape(-1, shape[1])
    sums = _SparseProduct.apply(pixels, (*matrix, len(entries) * area))
    return sums.reshape(-1, area, shape[1]).swapaxes(1, 2).reshape(shape)


def _with_channels(output: Tensor) -> tuple[Tensor, Tensor]:
    """And the channel of the input that each element was read from."""
    channels = np.arange(np.prod(output.shape[1:]), dtype=np.int32).reshape(output.shape[1:])
    return output, Tensor(np.broadcast_to(channels, output.shape).copy())


@adapted
def roi_align(
    input: Tensor,
    rois: Tensor,
    spatial_scale: float,
    pooled_height: int,
    pooled_width: int,
    sampling_ratio: int,
    aligned: bool,
) -> Tensor:
    bins = pooled_height, pooled_width
    regions = _aligned(input, rois, spatial_scale, bins, sampling_ratio, bool(aligned))
    return _pooled(input, regions, bins, by_position=False)


@adapted
def ps_roi_align(
    input: Tensor,
    rois: Tensor,
    spatial_scale: float,
    pooled_height: int,
    pooled_width: int,
    sampling_ratio: int,
) -> tuple[Tensor, Tensor]:
    bins = pooled_height, pooled_width
    regions = _aligned(input, rois, spatial_scale, bins, sampling_ratio, centred=True)
    return _with_channels(_pooled(input, regions, bins, by_position=True))


@adapted
def ps_roi_pool(
    input: Tensor, rois: Tensor, spatial_scale: float, pooled_height: int, pooled_width: int
) -> tuple[Tensor, Tensor]:
    def pooled(margin: int) -> Tensor:
        def mean(windows: np.ndarray) -> np.ndarray:
            windows = windows[:, : windows.shape[1] - margin]
            return windows / windows.sum(1, keepdims=True).clip(min=1)

        means = ((image, mean(rows), mean(columns)) for image, rows, columns in regions)
        return _pooled(input, means, bins, by_position=True)

    bins = pooled_height, pooled_width
    regions = list(_windows(input, rois, spatial_scale, bins, inclusive=False))
    # torchvision leaves the image's last row and column out of the result, but not of its gradient.
    output = ops.stop_gradient(pooled(1))
    if is_tracked(input):
        whole = pooled(0)
        output = output + (whole - ops.stop_gradient(whole))
    return _with_channels(output)


@adapted
def roi_pool(
    input: Tensor, rois: Tensor, spatial_scale: float, pooled_height: int, pooled_width: int
) -> tuple[Tensor, Tensor]:
    """The maxima, and their places in their maps; 0 and -1 for a bin outside the image."""
    bins = pooled_height, pooled_width
    regions = list(_windows(input, rois, spatial_scale, bins, inclusive=True))
    values, (_, channels, height, width) = input.asnumpy(), input.shape
    places = np.full((len(regions), channels, *bins), -1, np.int32)
    if not places.size or not input.size:
        return tied(ops.zeros(places.shape, input.dtype), input), Tensor(places)
    for number, (image, rows, columns) in enumerate(regions):
        maps = values[image].reshape(channels, -1)
        for down, across in np.ndindex(bins):
            ys, xs = np.flatnonzero(rows[down]), np.flatnonzero(columns[across])
            if (window := (ys[:, None] * width + xs).ravel()).size:
                places[number, :, down, across] = window[maps[:, window].argmax(1)]
    maps = np.array([image for image, _, _ in regions])[:, None] * channels + np.arange(channels)
    sources = maps[..., None, None] * height * width + places.clip(min=0)
    found = ops.gather(input.reshape(-1), Tensor(sources), 0)
    return ops.where(Tensor(places >= 0), found, ops.zeros((), input.dtype)), Tensor(places)
