"""Layers that move values between channels and positions."""

from mindspore import Tensor, nn

from ..base.graphs import traced
from ..base.writes import clone
from .layer import Layer

__all__ = [
    "ChannelShuffle",
    "PixelShuffle",
    "PixelUnshuffle",
    "channel_shuffle",
    "pixel_shuffle",
    "pixel_unshuffle",
]


def _rearranged(
    input: Tensor, split: tuple[int, ...], order: tuple[int, ...], shape: tuple[int, ...]
) -> Tensor:
    if not input.size:
        return input.reshape(shape)
    moved = input.reshape(split).permute(order)
    return (clone(moved) if moved.is_contiguous() else moved.contiguous()).reshape(shape)


@traced
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor:
    *batch, channels, height, width = input.shape
    factor = int(upscale_factor)
    if channels % factor**2:
        raise RuntimeError(f"{channels} channels are not divisible by the square of {factor}")
    shape = (*batch, channels // factor**2, height * factor, width * factor)
    return _rearranged(input, (-1, factor, factor, height, width), (0, 3, 1, 4, 2), shape)


@traced
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor:
    *batch, channels, height, width = input.shape
    factor = int(downscale_factor)
    if height % factor or width % factor:
        raise RuntimeError(f"a size of {height}x{width} is not divisible by {factor}")
    height, width = height // factor, width // factor
    shape = (*batch, channels * factor**2, height, width)
    return _rearranged(input, (-1, height, factor, width, factor), (0, 2, 4, 1, 3), shape)


@traced
def channel_shuffle(input: Tensor, groups: int) -> Tensor:
    (batch, channels), groups = input.shape[:2], int(groups)
    if channels % groups:
        raise RuntimeError(f"{channels} channels cannot be split into {groups} groups")
    return _rearranged(input, (batch, groups, channels // groups, -1), (0, 2, 1, 3), input.shape)


class PixelShuffle(Layer, nn.PixelShuffle):
    def __init__(self, upscale_factor: int) -> None:
        super().__init__(upscale_factor=upscale_factor)

    def construct(self, input: Tensor) -> Tensor:
        return pixel_shuffle(input, self.upscale_factor)


class PixelUnshuffle(Layer, nn.PixelUnshuffle):
    def __init__(self, downscale_factor: int) -> None:
        super().__init__(downscale_factor=downscale_factor)

    def construct(self, input: Tensor) -> Tensor:
        return pixel_unshuffle(input, self.downscale_factor)


class ChannelShuffle(Layer):
    def __init__(self, groups: int) -> None:
        super().__init__(groups=groups)

    def construct(self, input: Tensor) -> Tensor:
        return channel_shuffle(input, self.groups)
