"""A step length that meets the strong Wolfe conditions (Nocedal and Wright, algorithm 3.5)."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

__all__: list[str] = []

_DECREASE, _CURVATURE, _SMALLEST_MOVE = 1e-4, 0.9, 1e-9


class Trial(NamedTuple):
    """The objective at one step length along the search direction."""

    length: float
    loss: float
    gradient: np.ndarray
    slope: float


def _cubic_minimum(one: Trial, other: Trial, low: float, high: float) -> float:
    """Where the cubic through both trials is least, within the bounds."""
    left, right = (one, other) if one.length <= other.length else (other, one)
    width = np.float64(right.length - left.length)
    bend = left.slope + right.slope - 3 * (right.loss - left.loss) / width
    discriminant = bend**2 - left.slope * right.slope
    if not discriminant >= 0:
        return (low + high) / 2
    root = math.sqrt(discriminant)
    share = (right.slope + root - bend) / np.float64(right.slope - left.slope + 2 * root)
    return min(max(float(right.length - width * share), low), high)


class WolfeSearch:
    def __init__(self, evaluate: Callable[[float], Trial], start: Trial, budget: int) -> None:
        self._evaluate, self._start, self._budget = evaluate, start, budget
        self.evaluations = 0

    def run(self, length: float, direction_size: float) -> Trial:
        """Lengthen the step until a good one is found or enclosed."""
        previous, trial = self._start, self._try(length)
        while self.evaluations <= self._budget:
            rose = self.evaluations > 2 and trial.loss >= previous.loss
            if self._overshoots(trial) or rose:
                return self._narrow(previous, trial, direction_size)
            if self._is_flat(trial):
                return trial
            if trial.slope >= 0:
                return self._narrow(previous, trial, direction_size)
            least = trial.length + 0.01 * (trial.length - previous.length)
            longer = _cubic_minimum(previous, trial, least, trial.length * 10)
            previous, trial = trial, self._try(longer)
        return self._start if self._start.loss <= trial.loss else trial

    def _narrow(self, one: Trial, other: Trial, direction_size: float) -> Trial:
        best, worst = (one, other) if one.loss <= other.loss else (other, one)
        was_near_end = False
        while self.evaluations <= self._budget:
            low, high = sorted((best.length, worst.length))
            if (high - low) * direction_size < _SMALLEST_MOVE:
                break
            length, margin = _cubic_minimum(best, worst, low, high), 0.1 * (high - low)
            near_end = min(high - length, length - low) < margin
            if near_end and (was_near_end or not low < length < high):
                length = high - margin if high - length < length - low else low + margin
                near_end = False
            was_near_end = near_end
            trial = self._try(length)
            if self._overshoots(trial) or trial.loss >= best.loss:
                best, worst = (best, trial) if best.loss <= trial.loss else (trial, best)
            elif self._is_flat(trial):
                return trial
            elif trial.slope * (worst.length - best.length) >= 0:
                best, worst = trial, best
            else:
                best = trial
        return best

    def _try(self, length: float) -> Trial:
        self.evaluations += 1
        return self._evaluate(length)

    def _overshoots(self, trial: Trial) -> bool:
        return trial.loss > self._start.loss + _DECREASE * trial.length * self._start.slope

    def _is_flat(self, trial: Trial) -> bool:
        return abs(trial.slope) <= -_CURVATURE * self._start.slope
