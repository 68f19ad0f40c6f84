"""Rotate, shear and project Pillow images and tensors."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from .geometry import BILINEAR, NEAREST, fill_of, mode_of, pillow_colour, pillow_filter
from .pixels import (
    as_float,
    constant,
    get_image_size,
    is_pil,
    pixels_of,
    rounded_like,
    take,
    tensor_of,
)

__all__ = ["image_affine", "image_perspective", "image_rotate"]


def image_rotate(
    img: Any,
    angle: float,
    interpolation: Any = NEAREST,
    expand: bool = False,
    center: Sequence[float] | None = None,
    fill: Any = None,
) -> Any:
    """Counter-clockwise, in degrees."""
    if is_pil(img):
        colour = pillow_colour(fill, img)
        return img.rotate(angle, pillow_filter(interpolation), expand, center, fillcolor=colour)
    size = np.array(get_image_size(img))
    back = _inverse_affine(size / 2 if center is None else center, -angle, (0, 0), 1, (0, 0))
    if expand:
        corners = np.array([(x, y, 1) for x in (0, size[0]) for y in (0, size[1])])
        reach = (corners @ back[:2].T).round(4)
        grown = (np.ceil(reach.max(0)) - np.floor(reach.min(0))).astype(int)
        back, size = back @ _shift((size - grown) / 2), grown
    return _warped(img, back, size, interpolation, fill)


def image_affine(
    img: Any,
    angle: float,
    translate: Sequence[float],
    scale: float,
    shear: Any,
    interpolation: Any = NEAREST,
    fill: Any = None,
    center: Sequence[float] | None = None,
) -> Any:
    """The angle is clockwise."""
    if scale <= 0:
        raise ValueError(f"scale should be positive, but got {scale}")
    size = np.array(get_image_size(img))
    shears = np.broadcast_to(shear, 2) if np.ndim(shear) else (shear, 0)
    back = _inverse_affine(size / 2 if center is None else center, angle, translate, scale, shears)
    return _warped(img, back, size, interpolation, fill)


def image_perspective(
    img: Any,
    startpoints: Sequence[Sequence[float]],
    endpoints: Sequence[Sequence[float]],
    interpolation: Any = BILINEAR,
    fill: Any = None,
) -> Any:
    """The four start points move to the four end points."""
    equations = []
    for (u, v), (x, y) in zip(startpoints, endpoints, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    solved = np.linalg.lstsq(np.array(equations, float), np.ravel(startpoints), rcond=None)[0]
    back = np.append(solved.astype(np.float32), 1).reshape(3, 3)
    return _warped(img, back, get_image_size(img), interpolation, fill)


def _shift(offset: Any) -> np.ndarray:
    return np.array([[1, 0, offset[0]], [0, 1, offset[1]], [0, 0, 1]], float)


def _inverse_affine(center: Any, angle: float, offset: Any, scale: float, shear: Any) -> np.ndarray:
    """Maps a point of the result to the point of the source that it shows."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    along, down = np.tan(np.radians(shear))
    linear = np.eye(3)
    unsheared = np.array([[1, along], [0, 1]]) @ np.array([[1, 0], [down, 1]])
    linear[:2, :2] = unsheared @ np.array([[cos, sin], [-sin, cos]]) / scale
    return np.asarray(_shift(center) @ linear @ _shift(-np.add(center, offset)))


def _warped(img: Any, back: np.ndarray, size: Any, interpolation: Any, fill: Any) -> Any:
    if is_pil(img):
        projects = back[2, :2].any()
        method = Image.Transform.PERSPECTIVE if projects else Image.Transform.AFFINE
        terms = back.ravel()[: 8 if projects else 6].tolist()
        colour = pillow_colour(fill, img)
        return img.transform(img.size, method, terms, pillow_filter(interpolation), 1, colour)
    mode, pixels = mode_of(interpolation), pixels_of(img)
    if mode not in (NEAREST, BILINEAR):
        raise ValueError(f"a tensor cannot be warped with {mode}; use NEAREST or BILINEAR")
    columns, rows = np.meshgrid(np.arange(size[0]) + 0.5, np.arange(size[1]) + 0.5)
    x, y, depth = np.tensordot(back, [columns, rows, np.ones_like(rows)], 1)
    height, width = pixels.shape[-2:]
    flat = as_float(pixels).reshape((*pixels.shape[:-2], height * width))
    values, covered = 0, 0
    for (row, down), (column, along) in itertools.product(
        _taps(y / depth - 0.5, height, mode), _taps(x / depth - 0.5, width, mode)
    ):
        weight = constant(down * along, flat)
        values, covered = values + take(flat, row * width + column, -1) * weight, covered + weight
    if fill is not None:
        values = values * covered + (1 - covered) * fill_of(fill, flat)
    return tensor_of(rounded_like(values, pixels))


def _taps(position: np.ndarray, length: int, mode: Any) -> list[tuple[np.ndarray, np.ndarray]]:
    """The source positions along one axis, each with its weight, which is 0 outside the image."""
    if mode == NEAREST:
        taps = [(position.round(), 1)]
    else:
        taps = [(at := np.floor(position) + step, 1 - abs(position - at)) for step in (0, 1)]
    return [
        (at.clip(0, length - 1).astype(np.int64), weight * ((at >= 0) & (at < length)))
        for at, weight in taps
    ]
