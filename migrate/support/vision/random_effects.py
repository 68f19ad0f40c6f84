"""Transforms that apply by chance, or change colours at random."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base import sampling
from ..base.random import stream
from ..base.shapes import per_axis
from . import colours, geometry
from .pixels import get_image_num_channels
from .random_geometry import happens, random_sides, uniform, up_to
from .transforms import Compose, PlainTransform, Transform

__all__ = [
    "ColorJitter",
    "GaussianBlur",
    "RandomAdjustSharpness",
    "RandomApply",
    "RandomAutocontrast",
    "RandomChoice",
    "RandomChoiceV2",
    "RandomEqualize",
    "RandomErasing",
    "RandomGrayscale",
    "RandomHorizontalFlip",
    "RandomInvert",
    "RandomOrder",
    "RandomOrderV2",
    "RandomPosterize",
    "RandomSolarize",
    "RandomVerticalFlip",
]

Transforms = Sequence[Callable[..., Any]]


class _ByChance(Transform):
    effect: Callable[..., Any]

    def __init__(self, p: float = 0.5, **settings: Any) -> None:
        super().__init__(**settings, p=p)

    def construct(self, img: Any) -> Any:
        return self.effect(img) if happens(self.p) else img


class RandomHorizontalFlip(_ByChance):
    effect = staticmethod(geometry.hflip)


class RandomVerticalFlip(_ByChance):
    effect = staticmethod(geometry.vflip)


class RandomInvert(_ByChance):
    effect = staticmethod(colours.image_invert)


class RandomAutocontrast(_ByChance):
    effect = staticmethod(colours.autocontrast)


class RandomEqualize(_ByChance):
    effect = staticmethod(colours.equalize)


class RandomGrayscale(_ByChance):
    def __init__(self, p: float = 0.1) -> None:
        super().__init__(p)

    def effect(self, img: Any) -> Any:
        return colours.rgb_to_grayscale(img, get_image_num_channels(img))


class RandomPosterize(_ByChance):
    def __init__(self, bits: int, p: float = 0.5) -> None:
        super().__init__(p, bits=bits)

    def effect(self, img: Any) -> Any:
        return colours.posterize(img, self.bits)


class RandomSolarize(_ByChance):
    def __init__(self, threshold: float, p: float = 0.5) -> None:
        super().__init__(p, threshold=threshold)

    def effect(self, img: Any) -> Any:
        return colours.solarize(img, self.threshold)


class RandomAdjustSharpness(_ByChance):
    def __init__(self, sharpness_factor: float, p: float = 0.5) -> None:
        super().__init__(p, sharpness_factor=sharpness_factor)

    def effect(self, img: Any) -> Any:
        return colours.adjust_sharpness(img, self.sharpness_factor)


class RandomApply(_ByChance):
    def __init__(self, transforms: Transforms, p: float = 0.5) -> None:
        super().__init__(p, transforms=transforms)

    def effect(self, img: Any) -> Any:
        return Compose(self.transforms)(img)


class RandomErasing(_ByChance):
    def __init__(
        self,
        p: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: Any = 0,
        inplace: bool = False,
    ) -> None:
        if isinstance(value, str) and value != "random":
            raise ValueError(f"value is a number, one for each channel or 'random', not {value!r}")
        super().__init__(p, scale=scale, ratio=ratio, value=value, inplace=inplace)

    @staticmethod
    def get_params(
        img: Tensor, scale: Sequence[float], ratio: Sequence[float], value: Any = None
    ) -> tuple[int, int, int, int, Tensor]:
        channels, rows, columns = img.shape[-3:]
        for _ in range(10):
            width, height = random_sides(rows * columns, scale, ratio)
            if height < rows and width < columns:
                if value is None:
                    patch = stream().normal((channels, height, width)).astype(np.float32)
                else:
                    patch = np.array(value, np.float32).reshape(-1, 1, 1)
                return up_to(rows - height), up_to(columns - width), height, width, Tensor(patch)
        return 0, 0, rows, columns, img

    def effect(self, img: Any) -> Any:
        if not isinstance(img, Tensor):
            raise TypeError(f"RandomErasing takes a tensor, not {type(img)}; apply ToTensor first")
        value = None if isinstance(self.value, str) else self.value
        drawn = self.get_params(img, self.scale, self.ratio, value)
        return colours.image_erase(img, *drawn, self.inplace)


class RandomChoice(PlainTransform):
    def __init__(self, transforms: Transforms, p: Sequence[float] | None = None) -> None:
        self.transforms, self.p = transforms, p

    def __call__(self, *args: Any) -> Any:
        return random.choices(self.transforms, self.p)[0](*args)


class RandomOrder(PlainTransform):
    def __init__(self, transforms: Transforms) -> None:
        self.transforms = transforms

    def __call__(self, img: Any) -> Any:
        shuffled = list(self.transforms)
        random.shuffle(shuffled)
        return Compose(shuffled)(img)


class RandomChoiceV2(RandomChoice):
    """Follows `manual_seed`, where the first version follows Python's `random`."""

    def __call__(self, *args: Any) -> Any:
        weights = np.array([self.p or [1] * len(self.transforms)], np.float32)
        return self.transforms[sampling.choices(stream(), weights, 1, False).item()](*args)


class RandomOrderV2(RandomOrder):
    """Follows `manual_seed`, where the first version follows Python's `random`."""

    def __call__(self, img: Any) -> Any:
        order = stream().permutation(len(self.transforms))
        return Compose([self.transforms[position] for position in order])(img)


def _bounds(name: str, value: Any, neutral: float, low: float, high: float) -> Any:
    """The range that a factor is drawn from, or None if it changes nothing."""
    if not np.ndim(value):
        first, last = neutral - (value or 0), neutral + (value or 0)
        value = (max(first, 0) if neutral else first, last)
    if len(value) != 2 or not low <= value[0] <= value[1] <= high:
        raise ValueError(f"{name} must span a range within [{low}, {high}], but spans {value}")
    return None if value[0] == value[1] == neutral else (float(value[0]), float(value[1]))


class ColorJitter(Transform):
    def __init__(
        self, brightness: Any = 0, contrast: Any = 0, saturation: Any = 0, hue: Any = 0
    ) -> None:
        super().__init__(
            brightness=_bounds("brightness", brightness, 1, 0, np.inf),
            contrast=_bounds("contrast", contrast, 1, 0, np.inf),
            saturation=_bounds("saturation", saturation, 1, 0, np.inf),
            hue=_bounds("hue", hue, 0, -0.5, 0.5),
        )

    @staticmethod
    def get_params(brightness: Any, contrast: Any, saturation: Any, hue: Any) -> tuple[Any, ...]:
        """The order of the four adjustments, and then their factors."""
        order, ranges = stream().permutation(4), (brightness, contrast, saturation, hue)
        factors = [None if bounds is None else uniform(bounds) for bounds in ranges]
        return Tensor(order), *factors

    def construct(self, img: Any) -> Any:
        order, *factors = self.get_params(self.brightness, self.contrast, self.saturation, self.hue)
        adjustments: Transforms = (
            colours.adjust_brightness,
            colours.adjust_contrast,
            colours.adjust_saturation,
            colours.adjust_hue,
        )
        for step in order.asnumpy():
            if factors[step] is not None:
                img = adjustments[step](img, factors[step])
        return img


class GaussianBlur(Transform):
    def __init__(self, kernel_size: Any, sigma: Any = (0.1, 2.0)) -> None:
        spread = tuple(np.broadcast_to(sigma, 2).tolist())
        super().__init__(kernel_size=per_axis(kernel_size, 2), sigma=spread)

    @staticmethod
    def get_params(sigma_min: float, sigma_max: float) -> float:
        return uniform((sigma_min, sigma_max))

    def construct(self, img: Any) -> Any:
        return colours.gaussian_blur(img, self.kernel_size, self.get_params(*self.sigma))
