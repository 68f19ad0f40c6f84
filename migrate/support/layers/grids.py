"""Sampling an image at the points of a grid, and grids from affine maps."""

from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.precision import autocasts, in_half
from ..base.shapes import integers
from .resampling import cubic
from .windows import flat_maps, picked

__all__ = ["affine_grid", "grid_sample", "grid_sampler"]

_MODES = ("bilinear", "nearest", "bicubic")
_PADDING_MODES = ("zeros", "border", "reflection")


@autocasts("single", "widest")
@adapted
def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    if mode not in _MODES or padding_mode not in _PADDING_MODES:
        raise ValueError(f"mode must be one of {_MODES}, and padding_mode of {_PADDING_MODES}")
    if input.ndim not in (4, 5) or grid.ndim != input.ndim or grid.shape[-1] != input.ndim - 2:
        raise RuntimeError(f"a grid of shape {grid.shape} does not fit an input of {input.shape}")
    options = (mode, padding_mode, bool(align_corners))
    if not input.size or not grid.size:
        return ops.zeros(input.shape[:2] + grid.shape[1:-1], input.dtype)
    if input.ndim == 5:
        return ops.grid_sample(input, grid, *options)
    if mode == "bicubic":
        return _bicubic(input, grid, padding_mode, bool(align_corners))
    # On CPU the gradient of the kernel for images writes out of bounds; that for volumes is sound.
    points = ops.cat((grid, ops.zeros((*grid.shape[:3], 1), grid.dtype)), 3)
    return ops.grid_sample(input.unsqueeze(2), points.unsqueeze(1), *options).squeeze(2)


@traced
def grid_sampler(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Tensor:
    modes = (_MODES[interpolation_mode], _PADDING_MODES[padding_mode])
    return grid_sample(input, grid, *modes, align_corners)


def _cubic_taps(
    coordinates: Tensor, size: int, padding_mode: str, align_corners: bool
) -> list[tuple[np.ndarray, Tensor]]:
    """The four neighbours of each point along one axis, with their weights."""
    places = (coordinates + 1) * (size - align_corners) / 2 - (0 if align_corners else 0.5)
    floors = np.floor(places.asnumpy())
    offsets = places - Tensor(floors)
    taps = []
    for shift in range(-1, 3):
        weights = cubic(offsets - shift if shift <= 0 else shift - offsets)[shift in (-1, 2)]
        sources = floors.astype(np.int64) + shift
        if padding_mode == "zeros":
            weights = weights * cast((sources >= 0) & (sources < size), weights.dtype)
        elif padding_mode == "reflection":
            period = max(2 * (size - align_corners), 1)
            sources %= period
            sources = np.minimum(sources, period - sources - (not align_corners))
        taps.append((sources.clip(0, size - 1), weights))
    return taps


def _bicubic(input: Tensor, grid: Tensor, padding_mode: str, align_corners: bool) -> Tensor:
    batch, channels, height, width = input.shape
    points, maps = grid.reshape(batch, 1, -1, 2), flat_maps(input)
    columns = _cubic_taps(points[..., 0], width, padding_mode, align_corners)
    output: Any = 0
    for row, row_weight in _cubic_taps(points[..., 1], height, padding_mode, align_corners):
        for column, column_weight in columns:
            output = output + picked(maps, row * width + column) * (row_weight * column_weight)
    return output.reshape(batch, channels, *grid.shape[1:3])


@in_half
@adapted
def affine_grid(theta: Tensor, size: Any, align_corners: bool | None = None) -> Tensor:
    batch, _, *sizes = integers(size)
    rank = len(sizes)
    if rank not in (2, 3) or theta.shape != (batch, rank, rank + 1):
        raise ValueError(f"affine matrices of shape {theta.shape} do not fit the size {size}")
    axes = [
        np.linspace(-1, 1, count) * (1 if align_corners and count > 1 else (count - 1) / count)
        for count in sizes
    ]
    coordinates = [*reversed(np.meshgrid(*axes, indexing="ij")), np.ones(sizes)]
    points = cast(np.stack(coordinates).reshape(rank + 1, -1), theta.dtype)
    moved = ops.matmul(theta.reshape(-1, rank + 1), points).reshape(batch, rank, -1)
    return moved.swapaxes(1, 2).contiguous().reshape(batch, *sizes, rank)
