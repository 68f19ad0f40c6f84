"""When values agree and gradients do not, find the statement at which the gradient goes wrong."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...phrases import phrase
from ..result import Point
from ..trace import Value
from . import measure
from .judge import Judge
from .sites import Site

_WRONG = 1e-3


@dataclass
class _Passed:
    """A tensor of the forward pass."""

    point: Point
    value: Value
    site: Site | None
    tracked: bool
    gradient: np.ndarray | None = None

    def keep(self, gradient: Any) -> None:
        if self.gradient is None and gradient is not None:
            self.gradient = np.array(measure.summary(gradient.asnumpy()))


class Backflow:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.passed: list[_Passed] = []

    def watch(self, point: Point, value: Value, tensor: Any, site: Site | None) -> None:
        if not point.differs:
            passed = _Passed(point, value, site, self.judge.framework.is_tracked(tensor))
            self.passed.append(passed)
            if passed.tracked:
                tensor.register_hook(passed.keep)

    def culprit(self) -> tuple[Point, str] | None:
        for each in self.passed:
            flows = each.gradient is not None and each.gradient.any()
            if flows and not each.value.tracked and not each.value.before:
                return each.point, phrase(
                    "gradients flow through here in the port, and not in PyTorch"
                )
            if each.value.gradient and not each.tracked and self._wanted(each).any():
                return each.point, phrase(
                    "gradients flow through here in PyTorch, and not in the port"
                )
        # The last tensor with a wrong gradient got it from a statement that uses it.
        for at in reversed(range(len(self.passed) - 1)):
            if self._is_wrong(self.passed[at]):
                return _blamed_user(self.passed[at].value.source, self.passed[at + 1 :])
        return None

    def _wanted(self, passed: _Passed) -> np.ndarray:
        return self.judge.tensors[passed.value.gradient]

    def _is_wrong(self, passed: _Passed) -> bool:
        if not passed.value.gradient:
            return False
        want = self._wanted(passed)
        got = np.zeros_like(want) if passed.gradient is None else passed.gradient
        return want.shape == got.shape and measure.distance(want, got).error > _WRONG


def _blamed_user(variable: str, later: list[_Passed]) -> tuple[Point, str]:
    users = [p for p in later if p.tracked and p.site and variable in p.site.reads] or later[:1]
    # Of several, a write in place is the likeliest to be wrong.
    user = next((each for each in users if each.site and each.site.writes), users[0])
    problem = phrase("the values agree here, and the gradient that flows back does not")
    places = dict.fromkeys(each.point.torch.place for each in users)
    others = [str(place) for place in places if place and place != user.point.torch.place]
    if others:
        problem = phrase(
            "{problem} (or it is another use of `{variable}`: {others})",
            problem=problem,
            variable=variable,
            others=", ".join(others),
        )
    return user.point, problem
