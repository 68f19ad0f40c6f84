"""Lay a batch of images out as a grid, and write it to a file."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor
from PIL import Image

from ..loading.collate import default_collate

__all__ = ["make_grid", "save_image"]


def make_grid(
    tensor: Any,
    nrow: int = 8,
    padding: int = 2,
    normalize: bool = False,
    value_range: tuple[float, float] | None = None,
    scale_each: bool = False,
    pad_value: float = 0.0,
) -> Tensor:
    """`nrow` images to a row. No gradient flows through the grid, as in torchvision."""
    if not isinstance(tensor, Tensor | list):
        raise TypeError(f"tensor or list of tensors expected, got {type(tensor)}")
    batch = default_collate(tensor) if isinstance(tensor, list) else tensor
    exact = batch.is_floating_point() and batch.itemsize < 4
    images = np.array((batch.float() if exact else batch).asnumpy(), ndmin=4)
    if images.shape[1] == 1:
        images = images.repeat(3, 1)
    if normalize:
        for part in images if scale_each else [images]:
            low, high = value_range or (float(part.min()), float(part.max()))
            part[...] = (part.clip(low, high) - low) / max(high - low, 1e-5)
    count, channels, height, width = images.shape
    if count == 1:
        return Tensor(images[0]).astype(batch.dtype)
    across, down, along = min(nrow, count), height + padding, width + padding
    shape = (channels, math.ceil(count / across) * down + padding, across * along + padding)
    grid = np.full(shape, pad_value, images.dtype)
    for number, image in enumerate(images):
        top, left = number // across * down + padding, number % across * along + padding
        grid[:, top : top + height, left : left + width] = image
    return Tensor(grid).astype(batch.dtype)


def save_image(tensor: Any, fp: Any, format: str | None = None, **kwargs: Any) -> None:
    levels = make_grid(tensor, **kwargs).float().asnumpy() * 255 + 0.5
    Image.fromarray(levels.clip(0, 255).astype(np.uint8).transpose(1, 2, 0)).save(fp, format)
