"""Change the values of a Pillow image or a tensor, and leave its shape."""

from typing import Any

import numpy as np
from mindspore import Tensor
from PIL import Image, ImageEnhance, ImageOps

from ..base import private
from ..base.indexing import at
from ..base.memory import write_whole
from ..base.shapes import per_axis
from ..base.writes import clone
from .geometry import mixed
from .pixels import (
    as_float,
    constant,
    convert_image_dtype,
    get_dimensions,
    is_float,
    is_pil,
    library,
    pil_to_tensor,
    pixels_of,
    rounded_like,
    take,
    tensor_of,
    to_pil_image,
    where,
    white,
)

__all__ = [
    "adjust_brightness",
    "adjust_contrast",
    "adjust_gamma",
    "adjust_hue",
    "adjust_saturation",
    "adjust_sharpness",
    "autocontrast",
    "equalize",
    "gaussian_blur",
    "image_erase",
    "image_invert",
    "image_normalize",
    "posterize",
    "rgb_to_grayscale",
    "solarize",
]


def image_normalize(tensor: Tensor, mean: Any, std: Any, inplace: bool = False) -> Tensor:
    result = standardized(tensor, mean, std)
    if not inplace:
        return result
    write_whole(tensor, result, private.needs_grad(result))
    return tensor


def standardized(tensor: Tensor, mean: Any, std: Any) -> Tensor:
    if not isinstance(tensor, Tensor) or not tensor.is_floating_point():
        found = tensor.dtype if isinstance(tensor, Tensor) else type(tensor)
        raise TypeError(f"Normalize takes a float tensor, but got {found}; apply ToTensor first")
    if tensor.ndim < 3:
        raise ValueError(f"expected a tensor of [..., C, H, W], but got the shape {tensor.shape}")
    if not np.all(np.asarray(std)):
        raise ValueError("std has a zero, which would divide by zero")
    traced = [pixels_of(x.reshape(-1, 1, 1)) for x in (mean, std) if isinstance(x, Tensor)]
    pixels = tensor if any(isinstance(x, Tensor) for x in traced) else pixels_of(tensor)
    result = (pixels - _per_channel(mean, pixels)) / _per_channel(std, pixels)
    if result.shape != tensor.shape:
        raise RuntimeError(
            f"output with shape {list(tensor.shape)} doesn't match the broadcast shape "
            f"{list(result.shape)}: mean and std need one value for each channel"
        )
    return tensor_of(result)


def _per_channel(values: Any, pixels: Any) -> Any:
    both = isinstance(values, Tensor) and isinstance(pixels, Tensor)
    values = values.astype(pixels.dtype) if both else constant(values, pixels)
    return values.reshape(-1, 1, 1) if values.ndim == 1 else values


def image_erase(img: Tensor, i: int, j: int, h: int, w: int, v: Any, inplace: bool = False) -> Any:
    pixels = pixels_of(img)
    if inplace or isinstance(pixels, Tensor):
        erased = img if inplace else clone(img)
        at(erased)[..., i : i + h, j : j + w] = v
        return erased
    pixels = pixels.copy()
    pixels[..., i : i + h, j : j + w] = np.asarray(v)
    return tensor_of(pixels)


def _colour_pixels(img: Any) -> Any:
    if (channels := get_dimensions(img)[0]) not in (1, 3):
        raise TypeError(f"expected an image of 1 or 3 channels, but got {channels}")
    return pixels_of(img)


def _gray(pixels: Any) -> Any:
    if pixels.shape[-3] == 1:
        return pixels
    red, green, blue = (as_float(pixels[..., n : n + 1, :, :]) for n in range(3))
    return (red * 0.2989 + green * 0.587 + blue * 0.114).astype(pixels.dtype)


def rgb_to_grayscale(img: Any, num_output_channels: int = 1) -> Any:
    if num_output_channels not in (1, 3):
        raise ValueError("num_output_channels should be either 1 or 3")
    if is_pil(img):
        return img.convert("L").convert("L" if num_output_channels == 1 else "RGB")
    return tensor_of(take(_gray(_colour_pixels(img)), np.zeros(num_output_channels, int), -3))


def _factor(name: str, value: Any) -> float:
    if value < 0:
        raise ValueError(f"{name} must not be negative, but got {value}")
    return float(value)


def _blend(pixels: Any, other: Any, factor: float) -> Tensor:
    values = as_float(pixels) * factor + other * (1 - factor)
    return tensor_of(values.clip(0, white(pixels)).astype(pixels.dtype))


def adjust_brightness(img: Any, brightness_factor: float) -> Any:
    factor = _factor("brightness_factor", brightness_factor)
    if is_pil(img):
        return ImageEnhance.Brightness(img).enhance(factor)
    return _blend(_colour_pixels(img), 0.0, factor)


def adjust_contrast(img: Any, contrast_factor: float) -> Any:
    factor = _factor("contrast_factor", contrast_factor)
    if is_pil(img):
        return ImageEnhance.Contrast(img).enhance(factor)
    pixels = _colour_pixels(img)
    level = as_float(_gray(pixels)).mean((-3, -2, -1))
    return _blend(pixels, level.reshape((*level.shape, 1, 1, 1)), factor)


def adjust_saturation(img: Any, saturation_factor: float) -> Any:
    factor = _factor("saturation_factor", saturation_factor)
    if is_pil(img):
        return ImageEnhance.Color(img).enhance(factor)
    pixels = _colour_pixels(img)
    return _blend(pixels, as_float(_gray(pixels)), factor) if pixels.shape[-3:-2] == (3,) else img


def adjust_sharpness(img: Any, sharpness_factor: float) -> Any:
    factor = _factor("sharpness_factor", sharpness_factor)
    if is_pil(img):
        return ImageEnhance.Sharpness(img).enhance(factor)
    pixels = _colour_pixels(img)
    values, (height, width) = as_float(pixels), pixels.shape[-2:]
    neighbours = mixed(values, _band(np.ones(3), height), _band(np.ones(3), width))
    smooth = as_float(rounded_like((neighbours + values * 4) / 13, pixels))
    inner = np.zeros((height, width), bool)
    inner[1:-1, 1:-1] = True
    return _blend(pixels, where(inner, smooth, values), factor)


def adjust_hue(img: Any, hue_factor: float) -> Any:
    if not -0.5 <= hue_factor <= 0.5:
        raise ValueError(f"hue_factor ({hue_factor}) is not in [-0.5, 0.5]")
    if get_dimensions(img)[0] == 1 and getattr(img, "mode", None) != "P":
        return img
    if is_pil(img):
        hue, *rest = img.convert("HSV").split()
        hue = hue.point(lambda level: (level + int(hue_factor * 255)) % 256)
        return Image.merge("HSV", (hue, *rest)).convert(img.mode)
    pixels = _colour_pixels(convert_image_dtype(img))
    xp = library(pixels)
    red, green, blue = (pixels[..., n, :, :] for n in range(3))
    top = xp.maximum(xp.maximum(red, green), blue)
    chroma = top - xp.minimum(xp.minimum(red, green), blue)
    turn = xp.where(green == top, 2 * chroma + blue - red, 4 * chroma + red - green)
    sixths = xp.where(red == top, green - blue, turn) / (chroma + (chroma == 0))
    channels = []
    for start in (5, 3, 1):
        phase = sixths + (start + 6 * float(hue_factor))
        phase = phase - 6 * xp.floor(phase / 6)
        channels.append(top - chroma * xp.minimum(phase, 4 - phase).clip(0, 1))
    return convert_image_dtype(tensor_of(xp.stack(channels, -3)), img.dtype)


def adjust_gamma(img: Any, gamma: float, gain: float = 1) -> Any:
    gamma = _factor("gamma", gamma)
    if is_pil(img):
        table = [int((256 - 1e-3) * gain * (level / 255) ** gamma) for level in range(256)]
        return img.convert("RGB").point(table * 3).convert(img.mode)
    pixels = _colour_pixels(img if img.is_floating_point() else convert_image_dtype(img))
    return convert_image_dtype(tensor_of((pixels**gamma * gain).clip(0, 1)), img.dtype)


def image_invert(img: Any) -> Any:
    if is_pil(img):
        return ImageOps.invert(img)
    pixels = pixels_of(img)
    return tensor_of(white(pixels) - pixels)


def solarize(img: Any, threshold: float) -> Any:
    if is_pil(img):
        return ImageOps.solarize(img, threshold)
    pixels = pixels_of(img)
    return tensor_of(library(pixels).where(pixels >= threshold, white(pixels) - pixels, pixels))


def _bytes_of(img: Any) -> np.ndarray:
    pixels = pixels_of(img)
    if is_float(pixels) or pixels.dtype != np.uint8:
        raise TypeError(f"expected a uint8 tensor, but got {img.dtype}")
    return np.asarray(pixels)


def posterize(img: Any, bits: int) -> Any:
    if is_pil(img):
        return ImageOps.posterize(img, bits)
    return tensor_of(_bytes_of(img) & np.uint8(256 - 2 ** (8 - bits)))


def equalize(img: Any) -> Any:
    if is_pil(img):
        return ImageOps.equalize(img)
    planes = _bytes_of(img).reshape(-1, *img.shape[-2:])
    flattened = [np.asarray(ImageOps.equalize(Image.fromarray(plane))) for plane in planes]
    return tensor_of(np.reshape(flattened, img.shape))


def autocontrast(img: Any) -> Any:
    if is_pil(img):
        return ImageOps.autocontrast(img)
    pixels = pixels_of(img)
    values, xp = as_float(pixels), library(pixels)
    low, high = (pick(values, (-2, -1))[..., None, None] for pick in (xp.amin, xp.amax))
    flat = high == low
    stretched = (values - low) * (white(pixels) / (high - low + flat))
    return tensor_of(xp.where(flat, values, stretched).clip(0, white(pixels)).astype(pixels.dtype))


def _band(kernel: np.ndarray, length: int) -> np.ndarray:
    """The matrix that slides a kernel along an axis, mirrored at both ends."""
    sources = np.pad(np.arange(length), len(kernel) // 2, "reflect")
    matrix = np.zeros((length, length))
    for start, weight in enumerate(kernel):
        matrix[np.arange(length), sources[start : start + length]] += weight
    return matrix


def gaussian_blur(img: Any, kernel_size: Any, sigma: Any = None) -> Any:
    """A pair of sizes or sigmas is (horizontal, vertical)."""
    if is_pil(img):
        return to_pil_image(gaussian_blur(pil_to_tensor(img), kernel_size, sigma), img.mode)
    sizes = per_axis(kernel_size, 2)
    sigmas = np.array(sizes) * 0.15 + 0.35 if sigma is None else np.broadcast_to(sigma, 2)
    if any(size < 0 or size % 2 == 0 for size in sizes) or min(sigmas) <= 0:
        raise ValueError(f"kernel_size {sizes} must be odd and positive, and sigma positive")
    pixels, bands = pixels_of(img), []
    for size, spread, length in zip(sizes, sigmas, pixels.shape[::-1]):
        bell = np.exp(-0.5 * ((np.arange(size) - size // 2) / spread) ** 2)
        bands.append(_band(bell / bell.sum(), length))
    return tensor_of(mixed(pixels, bands[1], bands[0]))
