"""How far apart two arrays are, and how far rounding alone may put them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...phrases import phrase
from .framework import NUMBER

NOT_FINITE = 1e9  # the error where NaN or infinity is on one side only
NOISE_FACTOR = 16
SUMMARY_SIZE, _SHOWN = 4096, 3
# What one statement may lose by rounding where PyTorch against itself shows less.
_FLOORS = {"float16": 4e-3, "bfloat16": 3e-2, NUMBER: 1e-4}
_DEFAULT_FLOOR = 3e-5
# These are the work of a whole pass.
_FLOOR_FACTORS = {"gradient": 10, "update": 30, "output": 3}


@dataclass(frozen=True)
class Distance:
    error: float = 0.0  # for floats, relative; otherwise the share of elements that differ
    absolute: float | None = 0.0
    problem: str = ""


def rounding_floor(kind: str, dtype: str, is_float: bool, rtol: float | None) -> float:
    if not is_float:
        return 0.0
    return max(_FLOORS.get(dtype, _DEFAULT_FLOOR) * _FLOOR_FACTORS.get(kind, 1), rtol or 0)


def summary(array: np.ndarray) -> np.ndarray:
    """The same scattered elements of any array of this size."""
    if array.size <= SUMMARY_SIZE:
        return array
    return array.flat[_scattered(array.size)]


def _scattered(size: int) -> np.ndarray:
    return np.arange(SUMMARY_SIZE, dtype=np.int64) * 2654435761 % size


def typical(array: np.ndarray) -> float:
    """The size of its values, leaving out zeros and fillers such as a mask's -1e9."""
    for part in (summary(array), array):
        sizes = np.abs(part[np.isfinite(part) & (part != 0)]).astype(np.float64)
        if sizes.size:
            ordinary = sizes[sizes < max(1e3, 1e3 * np.quantile(sizes, 0.1))]
            return float(np.sqrt(np.mean(ordinary**2)))
    return 0.0


def distance(
    want: np.ndarray, got: np.ndarray, least: float = 0.0, before: np.ndarray | None = None
) -> Distance:
    """Each difference is set against its element's size plus the array's typical size.

    With `before`, the sizes are those of the change since then. `least` bounds the typical size.
    """
    if np.array_equal(want, got):
        return Distance()
    if want.dtype.kind not in "fc" and got.dtype.kind not in "fc":
        count, gap = int((want != got).sum()), np.abs(want.astype(float) - got.astype(float))
        return Distance(
            count / want.size,
            float(gap.max()),
            phrase("{count} of {size} values differ", count=count, size=want.size),
        )
    rounding = np.finfo(want.dtype).eps if want.dtype.kind == "f" else 0
    wide = np.result_type(want, got, np.float32)
    want, got = np.atleast_1d(want.astype(wide, copy=False), got.astype(wide, copy=False))
    with np.errstate(all="ignore"):
        change = want if before is None else want - before
        gap = np.abs(got - want)
        if not (finite := np.isfinite(gap)).all():
            if odd := int((~finite & (want != got) & ~(np.isnan(want) & np.isnan(got))).sum()):
                problem = phrase(
                    "{odd} of {size} values are NaN or infinite on one side only",
                    odd=odd,
                    size=want.size,
                )
                return Distance(NOT_FINITE, None, problem)
            if not finite.any():
                return Distance()
            gap, want, change = gap[finite], want[finite], change[finite]
        absolute = float(gap.max())
        if before is not None:
            gap = np.maximum(gap - 8 * rounding * np.abs(want), 0)
        scale = max(typical(change), least) or 1e-2
        error = float(np.nan_to_num((gap / (np.abs(change) + scale)).max(), nan=0.0))
    return Distance(min(error, NOT_FINITE / 2), absolute, phrase("the values differ"))


def nudged(array: np.ndarray) -> np.ndarray:
    """Each float moved by a few units in its last place, as another order of rounding would.

    Equal values stay equal, and round ones such as labels and masks stay as they are.
    """
    if array.dtype.kind != "f":
        return array
    bits = np.atleast_1d(array).view(f"u{array.itemsize}")
    shift, low = (1, 0xF) if array.itemsize == 2 else (7, 0xFF)
    moved = bits ^ ((bits >> 3) ^ (bits >> 6)) & shift
    is_round = ((bits & low) == 0) | ~np.isfinite(array)
    return np.where(is_round, bits, moved).astype(bits.dtype).view(array.dtype).reshape(array.shape)


def spread_problem(want: np.ndarray, got: np.ndarray) -> str:
    """For two separate random draws: whether they plainly come from other distributions."""
    if want.size < 128 or want.dtype.kind != "f":
        return ""
    (mean, spread), (other_mean, other_spread) = (
        (float(part.mean(dtype=np.float64)), float(part.std(dtype=np.float64)))
        for part in (want, got)
    )
    wider, narrower = max(spread, other_spread), min(spread, other_spread)
    if wider > 2 * narrower or abs(mean - other_mean) > wider * max(0.5, 10 / want.size**0.5):
        return phrase(
            "the random values have mean {other_mean:.3g} and deviation "
            "{other_spread:.3g}, and PyTorch's {mean:.3g} and {spread:.3g}",
            other_mean=other_mean,
            other_spread=other_spread,
            mean=mean,
            spread=spread,
        )
    return ""


def worst(want: np.ndarray, got: np.ndarray, shape: Sequence[int]) -> tuple[list[str], list[str]]:
    """Each side's number, or its elements where they are furthest apart. Both may be summaries."""
    want, got, size = want.reshape(-1), got.reshape(-1), int(np.prod(shape))
    with np.errstate(all="ignore"):
        gaps = np.nan_to_num(np.abs(want.astype(complex) - got), nan=np.inf)
    gaps[(want == got) | ((want != want) & (got != got))] = 0
    places = np.arange(size) if want.size == size else _scattered(size)
    chosen = [at for at in np.argsort(-gaps, kind="stable")[:_SHOWN] if gaps[at] or not shape]
    indices = [
        f"{list(map(int, np.unravel_index(places[at], shape)))}: " if shape else "" for at in chosen
    ]
    ours, theirs = (
        [f"{index}{side[at]!s}" for index, at in zip(indices, chosen)] for side in (got, want)
    )
    return theirs, ours
