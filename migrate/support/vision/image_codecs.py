"""Image files as tensors of [C, H, W], read and written with Pillow."""

import enum
import io
from pathlib import Path
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor
from PIL import Image, ImageOps, ImageSequence

from .pixels import tensor_of, to_image, to_pil_image

__all__ = [
    "ImageReadMode",
    "decode_image",
    "decode_jpeg",
    "encode_jpeg",
    "encode_png",
    "read_file",
    "read_image",
    "write_file",
    "write_jpeg",
    "write_png",
]


class ImageReadMode(enum.Enum):
    UNCHANGED = 0
    GRAY = 1
    GRAY_ALPHA = 2
    RGB = 3
    RGB_ALPHA = 4
    RGBA = 4


_PILLOW_MODES = (None, "L", "LA", "RGB", "RGBA")
_FORMATS = ("JPEG", "PNG", "GIF", "WEBP")


def read_file(path: Any) -> Tensor:
    try:
        return tensor_of(np.fromfile(path, np.uint8))
    except OSError as error:
        raise RuntimeError(str(error)) from error


def write_file(filename: Any, data: Tensor) -> None:
    Path(filename).write_bytes(_bytes_of(data))


def _bytes_of(data: Tensor) -> bytes:
    if data.dtype != ms.uint8 or data.ndim != 1:
        raise RuntimeError(f"expected one axis of uint8, but got {data.shape} of {data.dtype}")
    return bytes(data.asnumpy().tobytes())


def decode_image(
    input: Any, mode: Any = ImageReadMode.UNCHANGED, apply_exif_orientation: bool = False
) -> Tensor:
    """From a file's bytes, or from its path."""
    mode = ImageReadMode[mode.upper()] if isinstance(mode, str) else mode
    data = _bytes_of(input if isinstance(input, Tensor) else read_file(input))
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            return _decoded(image, data, _PILLOW_MODES[mode.value], apply_exif_orientation)
    except (OSError, SyntaxError) as error:
        name = "the data" if isinstance(input, Tensor) else input
        raise RuntimeError(f"{name} is no whole image of {_FORMATS}: {error}") from error


def _decoded(image: Any, data: bytes, mode: str | None, upright: bool) -> Tensor:
    if image.format == "GIF":
        frames = np.stack([frame.convert("RGB") for frame in ImageSequence.Iterator(image)])
        frames = frames.transpose(0, 3, 1, 2)
        return tensor_of(frames if len(frames) > 1 else frames[0])
    is_png = image.format == "PNG"
    if is_png and data[24] == 16 and (image.mode != "I;16" or mode not in (None, "L")):
        raise RuntimeError("of PNG files with 16 bits, only grey ones can be read, and as grey")
    if image.format == "WEBP" and mode not in ("RGB", "RGBA"):
        mode = None
    if mode == "L":
        image.draft(mode, None)  # a JPEG holds its grey levels
    if upright and image.format != "WEBP":
        image = ImageOps.exif_transpose(image)
    if image.mode == "CMYK" and mode is None:
        return tensor_of(255 - np.asarray(image).transpose(2, 0, 1))
    if image.mode == "1":
        image = image.convert("L")
    return to_image(image.convert(mode) if mode and image.mode != "I;16" else image)


def read_image(
    path: Any, mode: Any = ImageReadMode.UNCHANGED, apply_exif_orientation: bool = False
) -> Tensor:
    return decode_image(path, mode, apply_exif_orientation)


def decode_jpeg(
    input: Any,
    mode: Any = ImageReadMode.UNCHANGED,
    device: Any = "cpu",
    apply_exif_orientation: bool = False,
) -> Any:
    if isinstance(input, list):
        return [decode_image(data, mode, apply_exif_orientation) for data in input]
    return decode_image(input, mode, apply_exif_orientation)


def _encoded(image: Tensor, format: str, **options: int) -> Tensor:
    if image.dtype != ms.uint8 or image.ndim != 3 or image.shape[0] not in (1, 3):
        raise RuntimeError(
            f"expected uint8 of [1 or 3, H, W], but got {image.shape} of {image.dtype}"
        )
    to_pil_image(image).save(file := io.BytesIO(), format, **options)
    return tensor_of(np.array(file.getbuffer()))


def encode_png(input: Tensor, compression_level: int = 6) -> Tensor:
    return _encoded(input, "PNG", compress_level=compression_level)


def encode_jpeg(input: Any, quality: int = 75) -> Any:
    if not 1 <= quality <= 100:
        raise ValueError(f"the quality must be from 1 to 100, and is {quality}")
    if isinstance(input, list):
        return [encode_jpeg(image, quality) for image in input]
    return _encoded(input, "JPEG", quality=quality)


def write_png(input: Tensor, filename: Any, compression_level: int = 6) -> None:
    write_file(filename, encode_png(input, compression_level))


def write_jpeg(input: Tensor, filename: Any, quality: int = 75) -> None:
    write_file(filename, encode_jpeg(input, quality))
