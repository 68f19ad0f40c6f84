"""Interpolation to another size, in each of PyTorch's modes."""

import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.precision import autocasts
from ..base.shapes import integers
from .layer import Layer, for_each_axis, kernel_takes
from .pooling import adaptive_avg_pool

__all__ = [
    "Upsample",
    "UpsamplingBilinear2d",
    "UpsamplingNearest2d",
    "interpolate",
    "upsample_bilinear",
    "upsample_nearest",
]

_SMOOTH_RANKS = {"linear": 1, "bilinear": 2, "bicubic": 2, "lanczos": 2, "trilinear": 3}
_STEPPED = ("nearest", "nearest-exact", "area")


def _resamples(
    input: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "",
    *args: Any,
    **kwargs: Any,
) -> bool:
    return mode != "area"


@autocasts("kept", "single", when=_resamples)
@adapted_on_cpu
def interpolate(
    input: Tensor,
    size: Any = None,
    scale_factor: Any = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    sizes, rank = input.shape[2:], input.ndim - 2
    _check_mode(mode, rank, align_corners, antialias)
    if (size is None) == (scale_factor is None):
        raise ValueError("exactly one of size and scale_factor should be defined")
    if size is None:
        factors = [float(factor) for factor in for_each_axis(scale_factor, rank)]
        wanted = tuple(math.floor(old * factor) for old, factor in zip(sizes, factors))
    else:
        wanted = integers(for_each_axis(size, rank))
    if min(wanted) < 1:
        raise RuntimeError(f"the output size should be positive, but got {wanted}")
    if mode == "area":
        return adaptive_avg_pool(rank, input, wanted)
    if not input.size:
        return ops.zeros(input.shape[:2] + wanted, input.dtype)
    # The distance in the input between neighbours of the output, along each axis.
    steps = ratios = [old / new for old, new in zip(sizes, wanted)]
    if size is None and not recompute_scale_factor and not align_corners:
        steps = [1 / factor for factor in factors]
    fused = mode in ("nearest", "linear", "bilinear", "trilinear") and not antialias
    if fused and steps == ratios and kernel_takes(input):
        corners = None if mode == "nearest" else bool(align_corners)
        return ops.interpolate(input, wanted, mode=mode, align_corners=corners)
    real = np.float64 if input.dtype in (ms.float64, ms.uint8) else np.float32
    output = input if mode in _STEPPED or input.dtype == ms.float64 else input.float()
    for dim, old, new, step in reversed(list(zip(range(2, input.ndim), sizes, wanted, steps))):
        if mode in _STEPPED:
            output = ops.gather(output, Tensor(_nearest(old, new, step, mode)), dim)
        else:
            taps = _filtered if antialias else _interpolated
            sources, weights = taps(old, new, real(step), mode, bool(align_corners))
            mix = _mixed_bytes if input.dtype == ms.uint8 else _mixed
            output = mix(output, dim, sources, weights)
    return cast(output, input.dtype)


def _check_mode(mode: str, rank: int, align_corners: bool | None, antialias: bool) -> None:
    if not (1 <= rank <= 3 and mode in _STEPPED or _SMOOTH_RANKS.get(mode) == rank):
        raise NotImplementedError(f"mode {mode!r} does not take a {rank + 2}D input")
    if mode in _STEPPED and align_corners is not None:
        raise ValueError("align_corners can only be set with the linear and cubic modes")
    if antialias and _SMOOTH_RANKS.get(mode) != 2:
        raise ValueError("antialias is restricted to the bilinear, bicubic and lanczos modes")
    if mode == "lanczos" and (align_corners or not antialias):
        raise ValueError("the lanczos mode needs antialias=True and align_corners=False")


def _nearest(old: int, new: int, step: float, mode: str) -> np.ndarray:
    places = np.arange(new, dtype=np.float32) + np.float32(mode == "nearest-exact") / 2
    return (places * np.float32(step)).astype(np.int64).clip(max=old - 1)


def cubic(distance: Any, a: float = -0.75) -> tuple[Any, Any]:
    """The two pieces of Keys' kernel: for distances within 1, and between 1 and 2."""
    near = ((a + 2) * distance - (a + 3)) * distance * distance + 1
    return near, ((a * distance - 5 * a) * distance + 8 * a) * distance - 4 * a


def _interpolated(
    old: int, new: int, step: Any, mode: str, align_corners: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The sources of each output element and their weights, as (element, tap)."""
    real = type(step)
    places = np.arange(new, dtype=real)[:, None]
    if align_corners:
        places = places * real((old - 1) / max(new - 1, 1))
    elif old != new or mode == "bicubic":
        places = (places + real(0.5)) * step - real(0.5)
    if mode == "bicubic":
        sources = np.floor(places) + np.arange(-1, 3)
        distances = abs(sources - places)
        weights = np.where(distances <= 1, *cubic(distances))
    else:
        places = places.clip(min=0)
        sources = np.floor(places) + np.arange(2)
        weights = 1 - abs(sources - places)
    return sources.astype(np.int64).clip(0, old - 1), weights


# The reach of each antialiasing filter, and its weight at a distance within that.
_FILTERS: dict[str, tuple[int, Callable[[np.ndarray], np.ndarray]]] = {
    "bilinear": (1, lambda distance: 1 - distance),
    "bicubic": (2, lambda distance: np.where(distance < 1, *cubic(distance, -0.5))),
    "lanczos": (3, lambda distance: np.sinc(distance) * np.sinc(distance / 3)),
}


def _filtered(
    old: int, new: int, step: Any, mode: str, align_corners: bool
) -> tuple[np.ndarray, np.ndarray]:
    """As `_interpolated`, with a filter that widens when the map shrinks."""
    if old == new:
        return np.arange(old)[:, None], np.ones((old, 1))
    if align_corners:
        step = (old - 1) / (new - 1) if new > 1 else 0
    reach, weight_at = _FILTERS[mode]
    width = max(float(step), 1.0)
    centres = (np.arange(new)[:, None] + 0.5) * step
    sources = np.floor(centres - reach * width + 0.5) + np.arange(2 * math.ceil(reach * width) + 1)
    distances = abs(sources + 0.5 - centres) / width
    weights = weight_at(distances) * ((distances < reach) & (sources >= 0) & (sources < old))
    return sources.astype(np.int64).clip(0, old - 1), weights / weights.sum(1, keepdims=True)


def _mixed(input: Tensor, dim: int, sources: np.ndarray, weights: np.ndarray) -> Tensor:
    before, after = input.shape[:dim], input.shape[dim + 1 :]
    taps = ops.gather(input, Tensor(sources.T.ravel()), dim).reshape(
        before + sources.T.shape + after
    )
    factors = cast(weights.T.reshape(sources.T.shape + (1,) * len(after)), input.dtype)
    return (taps * factors).sum(dim)


def _mixed_bytes(input: Tensor, dim: int, sources: np.ndarray, weights: np.ndarray) -> Tensor:
    """PyTorch gives each source a weight of 16 bits, and rounds after each axis."""
    repeats = sources[:, :, None] == sources[:, None]  # at an edge
    weights = (repeats * weights[:, None]).sum(2) * ~np.tril(repeats, -1).any(2)
    unit = 2.0 ** min(math.ceil(math.log2((2**15 - 0.5) / weights.max())) - 1, 22)
    weights = np.trunc(weights * unit + np.copysign(0.5, weights)) / unit
    return (_mixed(input.double(), dim, sources, weights) + 0.5).floor().clamp(0, 255)


@traced
def upsample_nearest(input: Tensor, size: Any = None, scale_factor: Any = None) -> Tensor:
    return interpolate(input, size, scale_factor)


@traced
def upsample_bilinear(input: Tensor, size: Any = None, scale_factor: Any = None) -> Tensor:
    return interpolate(input, size, scale_factor, "bilinear", True)


class Upsample(Layer):
    def __init__(
        self,
        size: Any = None,
        scale_factor: Any = None,
        mode: str = "nearest",
        align_corners: bool | None = None,
        recompute_scale_factor: bool | None = None,
    ) -> None:
        if isinstance(scale_factor, tuple | list):
            scale_factor = tuple(map(float, scale_factor))
        else:
            scale_factor = float(scale_factor) if scale_factor else None
        super().__init__(size=size, scale_factor=scale_factor, mode=mode)
        self.align_corners, self.recompute_scale_factor = align_corners, recompute_scale_factor

    def construct(self, input: Tensor) -> Tensor:
        options = (self.mode, self.align_corners, self.recompute_scale_factor)
        return interpolate(input, self.size, self.scale_factor, *options)


class UpsamplingNearest2d(Upsample):
    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor)


class UpsamplingBilinear2d(Upsample):
    def __init__(self, size: Any = None, scale_factor: Any = None) -> None:
        super().__init__(size, scale_factor, "bilinear", True)
