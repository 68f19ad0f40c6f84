"""Transforms that crop, rotate or distort an image at random."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..base.draws import between
from ..base.random import stream
from . import geometry, warps
from .geometry import BILINEAR, NEAREST, height_and_width, mode_of
from .pixels import get_dimensions, get_image_size
from .transforms import Transform

__all__ = [
    "RandomAffine",
    "RandomCrop",
    "RandomCropV2",
    "RandomPerspective",
    "RandomResizedCrop",
    "RandomRotation",
]

Box = tuple[int, int, int, int]


def uniform(bounds: Sequence[float]) -> float:
    return float(between(stream().uniform((1,)), bounds[0], bounds[1])[0])


def happens(chance: float) -> bool:
    return uniform((0, 1)) < chance


def up_to(highest: int) -> int:
    return int(stream().integers((), 0, highest + 1))


def random_sides(area: float, scale: Sequence[float], ratio: Sequence[float]) -> tuple[int, int]:
    """The sides of a rectangle with a share of the area; the second over the first is `ratio`."""
    area, aspect = area * uniform(scale), math.exp(uniform([math.log(end) for end in ratio]))
    return round(math.sqrt(area / aspect)), round(math.sqrt(area * aspect))


def _angles(degrees: Any) -> list[float]:
    if np.ndim(degrees):
        return [float(angle) for angle in degrees]
    if degrees < 0:
        raise ValueError(f"a single angle must not be negative, but got {degrees}")
    return [-float(degrees), float(degrees)]


class RandomCrop(Transform):
    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
    ) -> None:
        super().__init__(
            size=height_and_width(size),
            padding=padding,
            pad_if_needed=pad_if_needed,
            fill=fill,
            padding_mode=padding_mode,
        )

    @staticmethod
    def _offsets(down: int, across: int) -> tuple[int, int]:
        return (up_to(down), up_to(across)) if down or across else (0, 0)

    @classmethod
    def get_params(cls, img: Any, output_size: Sequence[int]) -> Box:
        (_, rows, columns), (height, width) = get_dimensions(img), output_size
        if height > rows or width > columns:
            raise ValueError(
                f"Required crop size {(height, width)} is larger than the image, {(rows, columns)}"
            )
        return *cls._offsets(rows - height, columns - width), height, width

    def construct(self, img: Any) -> Any:
        if self.padding is not None:
            img = geometry.image_pad(img, self.padding, self.fill, self.padding_mode)
        lack = [max(want - have, 0) for want, have in zip(self.size[::-1], get_image_size(img))]
        if self.pad_if_needed and any(lack):
            img = geometry.image_pad(img, lack, self.fill, self.padding_mode)
        return geometry.image_crop(img, *self.get_params(img, self.size))


class RandomCropV2(RandomCrop):
    """Draws nothing for an axis with no room."""

    @staticmethod
    def _offsets(down: int, across: int) -> tuple[int, int]:
        return down and up_to(down), across and up_to(across)


class RandomResizedCrop(Transform):
    def __init__(
        self,
        size: Any,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: Any = BILINEAR,
        antialias: bool | None = True,
    ) -> None:
        super().__init__(
            size=height_and_width(size),
            scale=scale,
            ratio=ratio,
            interpolation=mode_of(interpolation),
            antialias=antialias,
        )

    @staticmethod
    def get_params(img: Any, scale: Sequence[float], ratio: Sequence[float]) -> Box:
        _, rows, columns = get_dimensions(img)
        for _ in range(10):
            height, width = random_sides(rows * columns, scale, ratio)
            if 0 < height <= rows and 0 < width <= columns:
                return up_to(rows - height), up_to(columns - width), height, width
        # The largest central crop whose proportions are allowed.
        height, width = (
            min(rows, round(columns / min(ratio))),
            min(columns, round(rows * max(ratio))),
        )
        return (rows - height) // 2, (columns - width) // 2, height, width

    def construct(self, img: Any) -> Any:
        box = self.get_params(img, self.scale, self.ratio)
        return geometry.resized_crop(img, *box, self.size, self.interpolation, self.antialias)


class RandomRotation(Transform):
    def __init__(
        self,
        degrees: Any,
        interpolation: Any = NEAREST,
        expand: bool = False,
        center: Sequence[float] | None = None,
        fill: Any = 0,
    ) -> None:
        super().__init__(
            degrees=_angles(degrees),
            interpolation=mode_of(interpolation),
            expand=expand,
            center=center,
            fill=fill or 0,
        )

    @staticmethod
    def get_params(degrees: Sequence[float]) -> float:
        return uniform(degrees)

    def construct(self, img: Any) -> Any:
        angle = self.get_params(self.degrees)
        return warps.image_rotate(
            img, angle, self.interpolation, self.expand, self.center, self.fill
        )


class RandomAffine(Transform):
    def __init__(
        self,
        degrees: Any,
        translate: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        shear: Any = None,
        interpolation: Any = NEAREST,
        fill: Any = 0,
        center: Sequence[float] | None = None,
    ) -> None:
        super().__init__(
            degrees=_angles(degrees),
            translate=translate,
            scale=scale,
            shear=None if shear is None else _angles(shear),
            interpolation=mode_of(interpolation),
            fill=fill or 0,
            center=center,
        )

    @staticmethod
    def get_params(
        degrees: Sequence[float],
        translate: Sequence[float] | None,
        scale_ranges: Sequence[float] | None,
        shears: Sequence[float] | None,
        img_size: Sequence[int],
    ) -> tuple[float, tuple[int, ...], float, tuple[float, float]]:
        angle, offset, shear = uniform(degrees), (0, 0), [0.0, 0.0]
        if translate is not None:
            across, down = (share * side for share, side in zip(translate, img_size))
            offset = round(uniform((-across, across))), round(uniform((-down, down)))
        scale = 1.0 if scale_ranges is None else uniform(scale_ranges)
        for axis, bounds in enumerate(np.reshape(() if shears is None else shears, (-1, 2))):
            shear[axis] = uniform(bounds)
        return angle, offset, scale, (shear[0], shear[1])

    def construct(self, img: Any) -> Any:
        size = get_image_size(img)
        drawn = self.get_params(self.degrees, self.translate, self.scale, self.shear, size)
        return warps.image_affine(img, *drawn, self.interpolation, self.fill, self.center)


class RandomPerspective(Transform):
    def __init__(
        self,
        distortion_scale: float = 0.5,
        p: float = 0.5,
        interpolation: Any = BILINEAR,
        fill: Any = 0,
    ) -> None:
        mode = mode_of(interpolation)
        super().__init__(distortion_scale=distortion_scale, p=p, interpolation=mode, fill=fill or 0)

    @staticmethod
    def get_params(width: int, height: int, distortion_scale: float) -> tuple[Any, Any]:
        """The corners, clockwise from the top left, and where each moves to."""
        corners = [[0, 0], [width - 1, 0], [width - 1, height - 1], [0, height - 1]]
        reach = [int(distortion_scale * (side // 2)) for side in (width, height)]
        moved = [
            [max(at - most, 0) + up_to(most) for at, most in zip(corner, reach)]
            for corner in corners
        ]
        return corners, moved

    def construct(self, img: Any) -> Any:
        if not happens(self.p):
            return img
        width, height = get_image_size(img)
        points = self.get_params(width, height, self.distortion_scale)
        return warps.image_perspective(img, *points, self.interpolation, self.fill)
