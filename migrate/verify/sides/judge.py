"""Compare one value with the trace, then give the program PyTorch's own.

Every statement thus starts from identical tensors: rounding does not pile up, and a difference
belongs to the statement at which it shows.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...phrases import phrase
from ..job import CALIBRATE, Job
from ..result import AGREES, CAUSE, CONSEQUENCE, COPIED, HARMLESS, UNORDERED, Point, Seen
from ..tensor_files import TensorReader
from ..trace import ORDER, Draw, Value
from . import measure
from .framework import NUMBER, BaseFramework
from .measure import NOT_FINITE, Distance

FORWARD = ("variable", "return", "input", "layer")
OF_WEIGHTS = ("weight", "buffer", "gradient", "update")
UNSTABLE = 0.5  # with so much allowed, PyTorch's value is mostly noise
_OTHER_VALUE = 1e-2  # a wrongly paired variable is further off than this
UNSTEADY = phrase("PyTorch does not reproduce this value itself")
_WIDTH = phrase("the integers are equal, and their dtypes differ")


@dataclass
class Reading:
    distance: Distance
    allowed: float
    got: np.ndarray | None = None
    fits: bool = False  # it has PyTorch's shape and dtype

    @property
    def agrees(self) -> bool:
        return self.fits and self.distance.error <= self.allowed


class Judge:
    def __init__(
        self, framework: BaseFramework, tensors: TensorReader, job: Job, draws: list[Draw]
    ) -> None:
        self.framework, self.tensors, self.job, self.draws = framework, tensors, job, draws
        self.calibrating = job.task == CALIBRATE
        # Statements are paired by a line map, and not guessed from names.
        self.exact = self.calibrating or job.line_maps is not None
        self.points: list[Point] = []
        self.replayed: set[int] = set()
        self.independent: set[int] = set()  # ids of points that no earlier difference explains
        self.contaminated = False  # a wrong value is at large
        self.wrong_gradients = False
        self.blind = False  # a draw on the way to the loss could not be replayed

    def read(self, value: Value, item: Any, least: float = 0.0) -> Reading:
        got, want = self.framework.array(item), self.tensors[value.key] if value.key else None
        if got is None or want is None:
            return self._read_absent(value, item, want, got)
        shape, dtype = tuple(value.shape), self.framework.dtype(item)
        if value.kind in OF_WEIGHTS and got.squeeze().shape == tuple(n for n in shape if n != 1):
            got = got.reshape(shape)  # MindSpore's Conv1d keeps a fourth axis
        if got.shape != shape:
            return _unlike(phrase("the shapes differ"), got)
        if (
            dtype != value.dtype
            and NUMBER not in (dtype, value.dtype)
            and not self._only_width(dtype, value)
        ):
            return _unlike(phrase("the dtypes differ"), got)
        if value.tracked and isinstance(item, np.ndarray):
            return _unlike(
                phrase("the port has a NumPy array, through which no gradient flows"), got
            )
        if got.dtype == bool and got.size and (byte := got.view(np.uint8).max()) > 1:
            return _unlike(
                phrase("the port's True is stored as {byte}, and computes as that", byte=byte), got
            )
        before = self.tensors[value.before] if value.before else None
        before = before if before is not None and before.shape == shape else None
        kind = value.kind if before is None else "update"
        floor = measure.rounding_floor(kind, value.dtype, want.dtype.kind in "fc", self.job.rtol)
        allowed = max(floor, measure.NOISE_FACTOR * value.noise)
        found = measure.distance(
            want, measure.summary(got) if value.summary else got, least, before
        )
        if before is not None and found.absolute and not self.calibrating:
            if problem := _movement_problem(value, before, want, got):
                return Reading(
                    Distance(max(found.error, 1.0), found.absolute, problem), floor, got, True
                )
        return Reading(found, allowed, got, True)

    def _only_width(self, dtype: str, value: Value) -> bool:
        """People port labels and indices to int32, which many of MindSpore's layers want."""
        return not self.exact and {dtype, value.dtype} == {"int32", "int64"}

    def _read_absent(
        self, value: Value, item: Any, want: np.ndarray | None, got: np.ndarray | None
    ) -> Reading:
        if value.kind != "gradient":
            found = (
                phrase("nothing")
                if item is None
                else phrase("a value of type {type}", type=type(item).__name__)
            )
            return _unlike(
                phrase("PyTorch has a tensor, and the port has {found}", found=found), None
            )
        if not any(each is not None and each.any() for each in (want, got)):
            return Reading(Distance(), 0.0, None, True)  # value_and_grad gives zeros for None
        side = phrase("the port") if got is None else "PyTorch"
        return _unlike(phrase("there is no gradient in {side}", side=side), got)

    def compare(
        self, point: Point, value: Value, item: Any, resync: bool, least: float = 0.0
    ) -> Point:
        """Fills in `point`, which comes with its names and places."""
        reading = self.read(value, item, least)
        if self.calibrating:
            value.noise = float(f"{reading.distance.error:.3g}")
            self._resync(value, item, reading, resync)
            return point
        point.torch.shape, point.torch.dtype = (
            (value.shape, value.dtype) if value.key else (None, "")
        )
        if reading.got is not None:
            point.mindspore.shape = list(reading.got.shape)
            point.mindspore.dtype = self.framework.dtype(item)
        point.noise, point.allowed = value.noise, reading.allowed
        point.absolute = reading.distance.absolute
        point.error = None if point.absolute is None else reading.distance.error
        point.status, point.problem = self._status(value, reading)
        if point.status == AGREES and self._only_width(point.mindspore.dtype, value):
            point.status, point.problem = CONSEQUENCE, _WIDTH
        if point.differs and reading.fits and reading.got is not None and value.key:
            got = measure.summary(reading.got) if value.summary else reading.got
            shown = measure.worst(self.tensors[value.key], got, value.shape)
            point.torch.values, point.mindspore.values = shown
        self.points.append(point)
        is_certain = self.exact or value.kind in OF_WEIGHTS  # that the two belong together
        is_repaired = self._resync(
            value, item, reading, resync and (is_certain or not point.differs)
        )
        if point.differs and value.kind != "alias" and point.problem != _WIDTH:
            is_forward = value.kind in FORWARD and not value.before
            after_backward = self.wrong_gradients and point.phase == "script" and not value.tracked
            if self.exact and resync and is_forward and not (self.contaminated or after_backward):
                self.independent.add(id(point))
            self.contaminated |= not is_repaired
            self.wrong_gradients |= value.tracked
        return point

    def _status(self, value: Value, reading: Reading) -> tuple[str, str]:
        error = reading.distance.error
        if reading.agrees and (reading.allowed < UNSTABLE or error < _OTHER_VALUE):
            return AGREES, ""
        if reading.allowed >= UNSTABLE and error <= 50 * reading.allowed:
            return COPIED, UNSTEADY
        if not reading.fits:
            return CONSEQUENCE, reading.distance.problem
        if value.kind == "gradient" and self.blind:
            return COPIED, phrase("it depends on a random draw that could not be replayed")
        if not self.replayed.issuperset(value.draws) and reading.got is not None:
            self.blind |= value.tracked
            missed = [self.draws[n] for n in set(value.draws) - self.replayed if n >= 0]
            if missed and all(draw.kind == ORDER for draw in missed) and min(value.draws) >= 0:
                return self._in_any_order(value, reading, missed)
            problem = measure.spread_problem(self.tensors[value.key], reading.got)
            is_checked = problem and not self.job.expression  # a model's weights are given
            return (CONSEQUENCE, problem) if is_checked else (COPIED, phrase("it is random"))
        return CONSEQUENCE, reading.distance.problem

    def _in_any_order(self, value: Value, reading: Reading, orders: list[Draw]) -> tuple[str, str]:
        """The result of the sort itself must still have the same elements."""
        if any(draw.key == value.key for draw in orders) and reading.got is not None:
            want, got = (np.sort(each, None) for each in (self.tensors[value.key], reading.got))
            if measure.distance(want, got).error > reading.allowed:
                return CONSEQUENCE, phrase("the values differ, in any order")
        return COPIED, UNORDERED

    def _resync(self, value: Value, item: Any, reading: Reading, wanted: bool) -> bool:
        is_whole = reading.fits and reading.got is not None and not value.summary
        if not (wanted and is_whole and self.framework.is_tensor(item)):
            return False
        if value.dtype == NUMBER or value.kind == "alias" or value.dtype == "complex128":
            return False
        self.give(value, item, reading.distance.absolute != 0)
        return True

    def give(self, value: Value, tensor: Any, differs: bool = True) -> None:
        array = self.tensors[value.key]
        if array.size and (differs or self.calibrating):
            self.framework.write(tensor, self.as_given(array, value.dtype))

    def as_given(self, array: np.ndarray, dtype: str) -> np.ndarray:
        return measure.nudged(array) if self.calibrating and dtype != "bfloat16" else array

    def dismiss(self, since: int, only_form: bool = False) -> None:
        """In someone's own port, a large difference with no effect is another way to write it."""
        for point in () if self.exact else self.points[since:]:
            is_large = point.error is None or (point.error > _OTHER_VALUE and not only_form)
            if point.differs and point.kind in FORWARD and (is_large or point.problem == _WIDTH):
                point.status = HARMLESS

    def name_causes(self, has_failed: bool = False) -> None:
        seen: set[Any] = set()
        if has_failed or any(point.differs and point.problem != _WIDTH for point in self.points):
            for point in (point for point in self.points if point.problem == _WIDTH):
                point.status = HARMLESS  # it must not stand before a graver difference
        for point in self.points:
            if point.differs:
                where = point.torch.place, point.module
                is_new = not seen or (id(point) in self.independent and where not in seen)
                point.status = CAUSE if is_new else CONSEQUENCE
                seen |= {where} if is_new else set()


def _unlike(problem: str, got: np.ndarray | None) -> Reading:
    return Reading(Distance(NOT_FINITE, None, problem), 0.0, got)


def _movement_problem(value: Value, before: np.ndarray, want: np.ndarray, got: np.ndarray) -> str:
    """However small the step is."""
    if np.array_equal(got, before) and (want != before).mean() > 0.25:
        return phrase("the weight moved in PyTorch, and not in the port")
    if value.kind == "update" and value.before == value.key and (got != before).mean() > 0.25:
        return phrase("the weight moved in the port, and not in PyTorch")
    return ""


def blank_point(phase: str, step: int, kind: str, module: str, name: str) -> Point:
    return Point(phase, step, kind, module, name, CONSEQUENCE, Seen(), Seen())
