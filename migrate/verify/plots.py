"""Where the marks of the report's plots go, as shares of the width and the height."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from ..phrases import joined, labelled, phrase
from . import wording
from .result import AGREES, CAUSE, CONSEQUENCE, COPIED, HARMLESS, Point

MOST_MARKS = 600
_LOWEST, _HIGHEST = -8, 0  # powers of ten; "exact" lies below them, and "unlike" above
_URGENCY = {status: at for at, status in enumerate((COPIED, HARMLESS, AGREES, CONSEQUENCE, CAUSE))}
_SERIES = {"gradient": "gradients", "update": "weights", "weight": "weights"}


@dataclass
class Mark:
    x: float
    y: float
    allowed: float | None  # the height of what rounding may explain
    status: str
    text: str
    series: str = ""


@dataclass
class Plot:
    title: str
    marks: list[Mark]
    bands: list[tuple[float, str]]  # where each phase or step starts

    @property
    def lines(self) -> dict[str, list[Mark]]:
        names = dict.fromkeys(mark.series for mark in self.marks if mark.series)
        return {name: [mark for mark in self.marks if mark.series == name] for name in names}


def height(error: float | None) -> float:
    """From the top, in percent."""
    if error is None:
        return 0.0
    power = min(max(math.log10(error), _LOWEST), _HIGHEST + 0.5) if error else _LOWEST - 1
    return round(100 * (_HIGHEST + 1 - power) / (_HIGHEST - _LOWEST + 2), 2)


TICKS: list[tuple[float, str]] = [(height(None), phrase("unlike")), (height(0), phrase("exact"))]
TICKS += [(height(10.0**power), f"{10.0**power:.0e}") for power in range(_LOWEST, _HIGHEST + 1, 2)]


def plots(points: Sequence[Point]) -> list[Plot]:
    compared = [point for point in points if point.status != COPIED]
    found = [_through_layers(compared)] if compared else []
    return found + ([_over_steps(compared)] if len({p.step for p in compared}) > 1 else [])


def _through_layers(points: list[Point]) -> Plot:
    """A long run shows the worst of each stretch."""
    stride = math.ceil(len(points) / MOST_MARKS)
    shown = [_worst(points[at : at + stride]) for at in range(0, len(points), stride)]
    marks = [_mark(point, at, len(shown)) for at, point in enumerate(shown)]
    starts: dict[str, float] = {}
    for at, point in enumerate(shown):
        starts.setdefault(wording.moment(point), 100 * at / len(shown))
    return Plot(phrase("Error through the layers and statements"), marks, _spaced(starts))


def _over_steps(points: list[Point]) -> Plot:
    def key(point: Point) -> tuple[int, str]:
        return point.step, _SERIES.get(point.kind, "values")

    count = max(point.step for point in points) + 1
    marks = [
        _mark(_worst(list(group)), step, count, series)
        for (step, series), group in itertools.groupby(sorted(points, key=key), key)
    ]
    starts = {wording.step(step): 100 * step / count for step in range(count)}
    return Plot(phrase("Largest error of each step"), marks, _spaced(starts))


def _spaced(starts: dict[str, float]) -> list[tuple[float, str]]:
    bands: list[tuple[float, str]] = []
    for name, x in starts.items():
        if not bands or x - bands[-1][0] >= 8:
            bands.append((round(x, 2), name))
    return bands


def _worst(points: Sequence[Point]) -> Point:
    return max(points, key=lambda point: (_URGENCY[point.status], -height(point.error)))


def _mark(point: Point, at: int, count: int, series: str = "") -> Mark:
    place = point.torch.place or point.torch.built
    size = wording.size_of_error(point) or point.problem
    what = wording.timed(wording.subject(point), wording.moment(point))
    text = labelled(joined("{first} at {second}", (what, str(place or ""))), size)
    allowed = height(point.allowed) if point.allowed and not series else None
    x = round(100 * (at + 0.5) / count, 2)
    return Mark(x, height(point.error), allowed, point.status, text, series)
