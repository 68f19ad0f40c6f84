"""Images as Pillow images, tensors and arrays, and the conversions between them.

An image function is written once, for "pixels": a NumPy array where no gradient is needed, which
is quick and safe in a worker process, and else the tensor itself.
"""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops
from PIL import Image

from ..base import private
from ..base.dtypes import numpy_type

__all__ = [
    "convert_image_dtype",
    "get_dimensions",
    "get_image_num_channels",
    "get_image_size",
    "image_to_dtype",
    "pil_to_tensor",
    "to_image",
    "to_pil_image",
    "to_tensor",
]

_MODES = {1: ("L", "I", "I;16", "F"), 2: ("LA",), 3: ("RGB", "YCbCr", "HSV")}
_MODES[4] = ("RGBA", "CMYK", "RGBX")


def is_pil(image: Any) -> bool:
    return isinstance(image, Image.Image)


def pixels_of(image: Any) -> Any:
    if not isinstance(image, Tensor) or image.ndim < 2:
        found = f"the shape {image.shape}" if isinstance(image, Tensor) else type(image)
        raise TypeError(f"expected a Pillow image or a tensor of [..., H, W], but got {found}")
    if image.dtype == ms.bfloat16 or (private.needs_grad(image) and private.is_grad_enabled()):
        return image
    return image.asnumpy()


def tensor_of(pixels: Any) -> Tensor:
    return pixels if isinstance(pixels, Tensor) else Tensor(np.ascontiguousarray(pixels))


def library(pixels: Any) -> Any:
    """Where `where`, `maximum`, `floor` and `stack` for these pixels are."""
    return ops if isinstance(pixels, Tensor) else np


def is_float(pixels: Any) -> bool:
    return isinstance(pixels, Tensor) or pixels.dtype.kind == "f"


def white(pixels: Any) -> float:
    return 1.0 if is_float(pixels) else np.iinfo(pixels.dtype).max


def as_float(pixels: Any) -> Any:
    return pixels if is_float(pixels) else pixels.astype(np.float32)


def rounded_like(values: Any, pixels: Any) -> Any:
    if is_float(pixels):
        return values
    if pixels.dtype == np.uint8:
        values = values.clip(0, 255)
    return values.round().astype(pixels.dtype)


def constant(values: Any, pixels: Any) -> Any:
    """Numbers in the form and dtype of the pixels."""
    if isinstance(pixels, Tensor):
        return Tensor(np.asarray(values, np.float64)).astype(pixels.dtype)
    return np.asarray(values).astype(pixels.dtype)


def take(pixels: Any, indices: np.ndarray, axis: int) -> Any:
    if isinstance(pixels, Tensor):
        return ops.gather(pixels, Tensor(np.ascontiguousarray(indices)), axis % pixels.ndim)
    return np.take(pixels, indices, axis)


def where(mask: np.ndarray, chosen: Any, other: Any) -> Any:
    if not isinstance(chosen, Tensor):
        return np.where(mask, chosen, other)
    return ops.where(Tensor(np.ascontiguousarray(mask)), chosen, other)


def get_dimensions(img: Any) -> list[int]:
    """Channels, height and width."""
    if is_pil(img):
        return [len(img.getbands()), img.height, img.width]
    if not isinstance(img, Tensor):
        raise TypeError(f"expected a Pillow image or a tensor, but got {type(img)}")
    return [1, *img.shape][-3:]


def get_image_size(img: Any) -> list[int]:
    """Width and height."""
    return get_dimensions(img)[:0:-1]


def get_image_num_channels(img: Any) -> int:
    return get_dimensions(img)[0]


def _channels_first(pic: Any) -> np.ndarray:
    if not is_pil(pic) and not isinstance(pic, np.ndarray):
        raise TypeError(f"pic should be PIL Image or ndarray. Got {type(pic)}")
    array = np.asarray(pic)
    if array.ndim not in (2, 3):
        raise ValueError(f"pic should be 2/3 dimensional. Got {array.ndim} dimensions.")
    return array[None] if array.ndim == 2 else array.transpose(2, 0, 1)


def to_tensor(pic: Any) -> Tensor:
    """Channels first; bytes are scaled to [0, 1], and other types are kept."""
    array = _channels_first(pic)
    if is_pil(pic) and pic.mode == "1":
        return tensor_of(array.astype(np.float32))
    if is_pil(pic) and array.dtype == np.uint16:
        return tensor_of(array.astype(np.int16))
    return tensor_of(array / np.float32(255) if array.dtype == np.uint8 else array)


def pil_to_tensor(pic: Any) -> Tensor:
    if not is_pil(pic):
        raise TypeError(f"pic should be PIL Image. Got {type(pic)}")
    return to_image(pic)


def to_image(inpt: Any) -> Tensor:
    if isinstance(inpt, Tensor):
        return inpt if inpt.ndim > 2 else inpt.unsqueeze(0)
    return tensor_of(_channels_first(inpt))


def to_pil_image(pic: Any, mode: str | None = None) -> Image.Image:
    if not isinstance(pic, Tensor | np.ndarray):
        raise TypeError(f"pic should be Tensor or ndarray. Got {type(pic)}.")
    if pic.ndim not in (2, 3):
        raise ValueError(f"pic should be 2/3 dimensional. Got {pic.ndim} dimensions.")
    array = np.asarray(pic)
    if isinstance(pic, Tensor) and pic.ndim == 3:
        array = array.transpose(1, 2, 0)
    array = np.atleast_3d(array)
    height, width, channels = array.shape
    if channels > 4:
        raise ValueError(f"pic should not have > 4 channels. Got {channels} channels.")
    if array.dtype.kind == "f" and mode != "F":
        array = (array * 255).astype(np.uint8)
    modes = _MODES[channels] if array.dtype == np.uint8 else ()
    if channels == 1:
        own = dict(zip(("uint8", "int32", "int16", "float32"), _MODES[1])).get(array.dtype.name)
        modes = (own,) if own else ()
    if not modes:
        raise TypeError(f"Input type {array.dtype} is not supported")
    if mode is not None and mode not in modes:
        raise ValueError(f"mode {mode} does not fit {channels} channels of {array.dtype}")
    return Image.frombytes(mode or modes[0], (width, height), array.tobytes())


def convert_image_dtype(image: Tensor, dtype: ms.Type = ms.float32) -> Tensor:
    """Another dtype, with values scaled so that white stays white."""
    if image.dtype == dtype:
        return image
    pixels = pixels_of(image)
    if dtype == ms.bfloat16:
        return convert_image_dtype(image, ms.float32).astype(dtype)
    target = np.dtype(numpy_type(dtype))
    if target.kind == "f":
        if isinstance(pixels, Tensor):
            return image.astype(dtype)
        return tensor_of(pixels.astype(target) / target.type(white(pixels)))
    levels = int(np.iinfo(target).max) + 1
    if is_float(pixels):
        values = image.float().asnumpy() if isinstance(pixels, Tensor) else pixels
        if target.itemsize >= max(values.itemsize, 4):
            raise RuntimeError(f"the cast from {image.dtype} to {dtype} cannot be done safely")
        return tensor_of((values * values.dtype.type(levels - 1e-3)).astype(target))
    own = int(white(pixels)) + 1
    wide = pixels.astype(np.int64)
    scaled = wide // (own // levels) if own > levels else wide * (levels // own)
    return tensor_of(scaled.astype(target))


def image_to_dtype(inpt: Any, dtype: ms.Type = ms.float32, scale: bool = False) -> Any:
    if is_pil(inpt):
        return inpt
    if not isinstance(inpt, Tensor):
        raise TypeError(f"expected one image, but got {type(inpt)}")
    if scale:
        return convert_image_dtype(inpt, dtype)
    if dtype == ms.bfloat16 or inpt.ndim < 2 or isinstance(pixels := pixels_of(inpt), Tensor):
        return inpt.astype(dtype)
    return tensor_of(pixels.astype(numpy_type(dtype)))
