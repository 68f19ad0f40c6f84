"""Resize, pad, crop and flip Pillow images and tensors."""

import enum
from typing import Any

import numpy as np
from PIL import Image

from ..base.shapes import integers, per_axis
from .pixels import (
    as_float,
    constant,
    get_dimensions,
    is_pil,
    pixels_of,
    rounded_like,
    take,
    tensor_of,
    where,
)

__all__ = [
    "InterpolationMode",
    "center_crop",
    "five_crop",
    "hflip",
    "image_crop",
    "image_pad",
    "image_resize",
    "resized_crop",
    "ten_crop",
    "vflip",
]


class InterpolationMode(enum.Enum):
    NEAREST = "nearest"
    NEAREST_EXACT = "nearest-exact"
    BILINEAR = "bilinear"
    BICUBIC = "bicubic"
    BOX = "box"
    HAMMING = "hamming"
    LANCZOS = "lanczos"


NEAREST, BILINEAR = InterpolationMode.NEAREST, InterpolationMode.BILINEAR


def mode_of(interpolation: Any) -> InterpolationMode:
    """From a mode, its name, or one of Pillow's constants."""
    if isinstance(interpolation, int):
        return InterpolationMode[Image.Resampling(interpolation).name]
    return InterpolationMode(interpolation)


def pillow_filter(interpolation: Any) -> Image.Resampling:
    return Image.Resampling[mode_of(interpolation).name.removesuffix("_EXACT")]


def pillow_colour(fill: Any, image: Image.Image) -> Any:
    bands = len(image.getbands())
    colour = np.broadcast_to(0 if fill is None else fill, bands).tolist()
    colour = colour if image.mode == "F" else [int(value) for value in colour]
    return tuple(colour) if bands > 1 else colour[0]


def height_and_width(size: Any) -> tuple[int, int]:
    sides = per_axis(int(size) if isinstance(size, float) else size, 2)
    if len(sides) != 2:
        raise ValueError(f"a size is one number, or a height and a width, but got {size}")
    return sides[0], sides[1]


def image_resize(
    img: Any,
    size: Any,
    interpolation: Any = BILINEAR,
    max_size: int | None = None,
    antialias: bool | None = True,
) -> Any:
    old = get_dimensions(img)[1:]
    new = _resized_shape(old, size, max_size)
    if new == old:
        return img
    if is_pil(img):
        return img.resize(new[::-1], pillow_filter(interpolation))
    pixels, mode = pixels_of(img), mode_of(interpolation)
    if mode in (NEAREST, InterpolationMode.NEAREST_EXACT):
        for axis, before, after in zip((-2, -1), old, new):
            steps = np.arange(after, dtype=np.float32) + (0 if mode == NEAREST else 0.5)
            sources = (steps * np.float32(before / after)).astype(np.int64)
            pixels = take(pixels, sources.clip(max=before - 1), axis)
        return tensor_of(pixels)
    rows, columns = (_weights(*sides, mode, bool(antialias)) for sides in zip(old, new))
    return tensor_of(mixed(pixels, rows, columns))


def mixed(pixels: Any, rows: np.ndarray, columns: np.ndarray) -> Any:
    """Each new row and column as a weighted sum of the old ones."""
    values = as_float(pixels)
    return rounded_like(constant(rows, values) @ values @ constant(columns.T, values), pixels)


def _resized_shape(old: list[int], size: Any, max_size: int | None) -> list[int]:
    short, long = sorted(old)
    if size is None and max_size is not None:
        new = [int(max_size * short / long), max_size]
    elif len(sides := integers(size)) > 1:
        if max_size is not None:
            raise ValueError("max_size goes only with one size, that of the shorter edge")
        return list(height_and_width(sides))
    else:
        new = [sides[0], int(sides[0] * long / short)]
        if max_size is not None and max_size <= sides[0]:
            raise ValueError(f"max_size = {max_size} must be greater than the size, {size}")
        if max_size is not None and new[1] > max_size:
            new = [int(max_size * new[0] / new[1]), max_size]
    return new if old[0] < old[1] else new[::-1]


def _weights(before: int, after: int, mode: InterpolationMode, antialias: bool) -> np.ndarray:
    scale, margin = before / after, 0 if antialias else 2
    centres = (np.arange(after)[:, None] + 0.5) * scale - 0.5
    distance = abs(np.arange(-margin, before + margin) - centres)
    distance /= max(scale, 1) if antialias else 1
    if mode == BILINEAR:
        weights = (1 - distance).clip(min=0)
    elif mode == InterpolationMode.BICUBIC:
        sharpness = -0.5 if antialias else -0.75
        near = ((sharpness + 2) * distance - sharpness - 3) * distance**2 + 1
        far = sharpness * (distance - 1) * (distance - 2) ** 2
        weights = np.select([distance < 1, distance < 2], [near, far])
    elif mode == InterpolationMode.LANCZOS and antialias:
        weights = np.sinc(distance) * np.sinc(distance / 3) * (distance < 3)
    else:
        raise NotImplementedError(f"a tensor cannot be resized with {mode}; use a Pillow image")
    if margin:  # taps beyond an edge read the edge
        weights[:, margin] += weights[:, :margin].sum(1)
        weights[:, -margin - 1] += weights[:, -margin:].sum(1)
        weights = weights[:, margin:-margin]
    return np.asarray(weights / weights.sum(1, keepdims=True))


def image_pad(img: Any, padding: Any, fill: Any = 0, padding_mode: str = "constant") -> Any:
    """`padding` is one number, (horizontal, vertical), or (left, top, right, bottom)."""
    sides = integers(int(padding) if isinstance(padding, float) else padding)
    if len(sides) not in (1, 2, 4):
        raise ValueError(f"padding must have 1, 2 or 4 numbers, but has {len(sides)}")
    if padding_mode not in ("constant", "edge", "reflect", "symmetric"):
        raise ValueError("padding_mode should be constant, edge, reflect or symmetric")
    left, top, right, bottom = sides * (4 // len(sides))
    _, height, width = get_dimensions(img)
    rows = _sources(height, top, bottom, padding_mode)
    columns = _sources(width, left, right, padding_mode)
    if is_pil(img):
        padded = Image.new(img.mode, (len(columns), len(rows)), pillow_colour(fill, img))
        if padding_mode == "constant":
            padded.paste(img, (left, top))
        else:
            array = np.asarray(img)[rows][:, columns]
            padded.frombytes((np.packbits(array, 1) if img.mode == "1" else array).tobytes())
        if img.palette is not None:
            padded.putpalette(img.getpalette())
        return padded
    pixels = take(take(pixels_of(img), rows.clip(min=0), -2), columns.clip(min=0), -1)
    if padding_mode == "constant":
        inside = (rows[:, None] >= 0) & (columns >= 0)
        pixels = where(inside, pixels, fill_of(fill, pixels))
    return tensor_of(pixels)


def fill_of(fill: Any, pixels: Any) -> Any:
    """One value, or one for each channel, in a shape that broadcasts with the pixels."""
    values = np.asarray(0 if fill is None else fill)
    return constant(values.reshape((-1, 1, 1) if values.size > 1 else ()), pixels)


def _sources(length: int, before: int, after: int, mode: Any) -> np.ndarray:
    """For each padded position the one that it shows, or -1. Negative padding crops."""
    kept = np.arange(length)[max(-before, 0) : length - max(-after, 0)]
    options: Any = {"constant_values": -1} if mode == "constant" else {}
    return np.asarray(np.pad(kept, (max(before, 0), max(after, 0)), mode, **options))


def image_crop(img: Any, top: int, left: int, height: int, width: int) -> Any:
    """What lies outside the image is black."""
    if is_pil(img):
        return img.crop((left, top, left + width, top + height))
    top, left, height, width = integers(top, left, height, width)
    _, rows, columns = get_dimensions(img)
    beyond = [max(n, 0) for n in (-left, -top, left + width - columns, top + height - rows)]
    if any(beyond):
        img, top, left = image_pad(img, beyond), max(top, 0), max(left, 0)
    return tensor_of(pixels_of(img)[..., top : top + height, left : left + width])


def center_crop(img: Any, output_size: Any) -> Any:
    new = height_and_width(output_size)
    spare = [have - want for have, want in zip(get_dimensions(img)[1:], new)]
    top, left = (round(extra / 2) if extra >= 0 else -(-extra // 2) for extra in spare)
    return image_crop(img, top, left, *new)


def resized_crop(
    img: Any,
    top: int,
    left: int,
    height: int,
    width: int,
    size: Any,
    interpolation: Any = BILINEAR,
    antialias: bool | None = True,
) -> Any:
    cropped = image_crop(img, top, left, height, width)
    return image_resize(cropped, size, interpolation, antialias=antialias)


def _flipped(img: Any, axis: int) -> Any:
    pixels = pixels_of(img)
    return tensor_of(take(pixels, np.arange(pixels.shape[axis])[::-1], axis))


def hflip(img: Any) -> Any:
    return img.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if is_pil(img) else _flipped(img, -1)


def vflip(img: Any) -> Any:
    return img.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if is_pil(img) else _flipped(img, -2)


def five_crop(img: Any, size: Any) -> tuple[Any, ...]:
    """The four corners, row by row, and then the centre."""
    height, width = height_and_width(size)
    _, rows, columns = get_dimensions(img)
    if height > rows or width > columns:
        raise ValueError(f"the crop {size} is bigger than the image, {(rows, columns)}")
    corners = [(top, left) for top in (0, rows - height) for left in (0, columns - width)]
    return (*(image_crop(img, *at, height, width) for at in corners), center_crop(img, size))


def ten_crop(img: Any, size: Any, vertical_flip: bool = False) -> tuple[Any, ...]:
    return five_crop(img, size) + five_crop(vflip(img) if vertical_flip else hflip(img), size)
