"""Compare the unwatched runs: what they printed and saved, and the weights that they ended with."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ...phrases import phrase
from ..course import (
    LAST,
    OPERAND,
    PRINTED,
    SAVED,
    UNWATCHED,
    WEIGHT,
    Course,
    Numbers,
    Sample,
    Statement,
    read_course,
)
from ..result import AGREES, CAUSE, CONSEQUENCE, COPIED, Place, Point, Seen
from ..tensor_files import TensorReader
from . import measure
from .judge import UNSTABLE, UNSTEADY
from .pairing import under_torch_name

_FLOOR = 1e-3  # the least error that counts
_SMALLEST = 1e-2  # the least size that it is set against
_RATE_FLOOR = 1e-4


class Run:
    def __init__(self, folder: Path) -> None:
        self.course = read_course(folder)
        self.tensors = TensorReader(folder, {sample.key for sample in self.course.samples})


def _gap(want: float, got: float, unit: float = 0) -> float:
    if want == got or (math.isnan(want) and math.isnan(got)):
        return 0.0
    gap = max(abs(want - got) - unit, 0) / max(abs(want), _SMALLEST)
    return gap if math.isfinite(gap) else measure.NOT_FINITE


def _spread(want: np.ndarray, got: np.ndarray) -> float:
    """Over the whole tensor: after many steps, one unit that rounding has flipped is no fault."""
    if np.array_equal(want, got, equal_nan=want.dtype.kind in "fc"):
        return 0.0
    want, got = want.astype(complex), got.astype(complex)
    finite = np.isfinite(want)
    if (finite != np.isfinite(got)).any() or not finite.any():
        return measure.NOT_FINITE
    gap, size = (
        float(np.sqrt(np.mean(np.abs(x) ** 2))) for x in (got[finite] - want[finite], want[finite])
    )
    return gap / max(size, _SMALLEST)


def _grouped(found: list[Numbers], key: Callable[[Numbers], object]) -> dict[object, list[Numbers]]:
    groups = defaultdict(list)
    for each in found:
        groups[key(each)].append(each)
    return dict(groups)


def _by_place(course: Course, name: str) -> dict[object, list[Numbers]]:
    return _grouped(getattr(course, name), lambda each: (course.place(each.statement), each.name))


def note_drift(folder: Path, again: Path) -> None:
    """Writes into PyTorch's course how far its second run is from it."""
    first, second = Run(folder), Run(again)
    for name in ("printed", "plain"):
        ours, theirs = (_by_place(run.course, name) for run in (first, second))
        for key, own in ours.items():
            others = theirs.get(key, [])
            for each, other in zip(own, others) if len(own) == len(others) else ():
                if len(each.values) == len(other.values):
                    each.noise = list(map(_gap, each.values, other.values))
    twins = {(s.kind, s.name, s.occasion): s for s in second.course.samples}
    for sample in first.course.samples:
        twin = twins.get((sample.kind, sample.name, sample.occasion))
        if twin and twin.shape == sample.shape:
            sample.noise = _spread(first.tensors[sample.key], second.tensors[twin.key])
    first.course.save(folder)


@dataclass
class Comparison:
    torch: Run
    port: Run
    line_maps: dict[str, list[tuple[int, int]]] | None
    renames: dict[str, str]
    roots: list[str]
    agreed: set[str]  # the variables that the watched run has shown to mean the same
    rtol: float | None
    twins: dict[int, int] = field(default_factory=dict)  # the port's statement for PyTorch's

    def __post_init__(self) -> None:
        self.want, self.got = self.torch.course, self.port.course
        self.floor = max(_FLOOR, self.rtol or 0)
        self._lines = {path: dict(pairs) for path, pairs in (self.line_maps or {}).items()}
        theirs, ours = (
            list(map(key, course.statements))
            for key, course in ((self._torch_key, self.want), (self._port_key, self.got))
        )
        counts = Counter(theirs) + Counter(ours)
        once = {key: at for at, key in enumerate(ours) if key and counts[key] == 2}
        self.twins = {
            at: once[key] for at, key in enumerate(theirs) if key in once and ours.count(key) == 1
        }

    def _torch_key(self, statement: Statement) -> str:
        return statement.key if self.line_maps is None else str(statement.place)

    def _port_key(self, statement: Statement) -> str:
        place = statement.place
        if self.line_maps is None or place.path not in self.line_maps:
            return self._torch_key(statement)
        line = self._lines[place.path].get(place.line)
        return f"{place.path}:{line}" if line else ""

    def points(self) -> list[Point]:
        samples = list(self._samples())
        found = [*self._rates(samples), *self._steps(), *self._prints(), *samples]
        found.sort(key=lambda point: point.step)
        if first := next((point for point in found if point.differs), None):
            first.status = CAUSE
        return found

    def _point(self, kind: str, name: str, step: int, *places: Place | None) -> Point:
        return Point(UNWATCHED, step, kind, "", name, AGREES, Seen(places[0]), Seen(places[1]))

    def _judged(self, point: Point, error: float, noise: float | None, problem: str) -> Point:
        point.error, point.noise = error, noise or 0
        point.allowed = max(self.floor, measure.NOISE_FACTOR * point.noise)
        if error > self.floor and (noise is None or point.allowed >= UNSTABLE):
            point.status, point.problem = COPIED, UNSTEADY
        elif error > point.allowed:
            point.status, point.problem = CONSEQUENCE, problem
        return point

    def _rates(self, samples: list[Point]) -> Iterator[Point]:
        """Only beside weights that differ: a port may scale its gradients instead."""
        if not any(point.differs for point in samples) and not self._may_be_slight():
            return
        for step, (want, got) in enumerate(zip(self.want.rates, self.got.rates)):
            gaps = [abs(a - b) / max(abs(a), abs(b), 1e-30) for a, b in zip(want, got)]
            if (
                len(want) == len(got)
                and max(gaps, default=0) > _RATE_FLOOR
                and max(want + got) > 1e-12
            ):
                point = self._point("learning rate", "", step, None, None)
                point.status, point.problem = CONSEQUENCE, phrase("the rates differ")
                for half, course, rates in (
                    (point.torch, self.want, want),
                    (point.mindspore, self.got, got),
                ):
                    half.built, half.values = (
                        course.setters[step],
                        [f"{rate:.6g}" for rate in rates],
                    )
                yield point
                return

    def _may_be_slight(self) -> bool:
        """Rates that start alike mean the same, however little their difference has done yet."""
        first = [course.rates[:1] for course in (self.want, self.got)]
        is_steady = all(
            s.noise is not None and s.noise < _FLOOR for s in self.want.samples if s.kind == WEIGHT
        )
        return (
            is_steady
            and np.shape(first[0]) == np.shape(first[1])
            and np.allclose(first[0], first[1], _RATE_FLOOR, 0)
        )

    def _steps(self) -> Iterator[Point]:
        if self.want.steps != self.got.steps:
            point = self._point("update", "", min(self.want.steps, self.got.steps), None, None)
            point.status = CONSEQUENCE
            more = (
                phrase("more")
                if self.got.steps > self.want.steps
                else phrase("only {steps}", steps=self.got.steps)
            )
            point.problem = phrase(
                "PyTorch takes {steps} optimizer steps, and the port {more}",
                steps=self.want.steps,
                more=more,
            )
            yield self._with_branch(point) if not self._with_loop(point) else point

    def _with_loop(self, point: Point) -> bool:
        """The outermost loop over the same variables that has gone round more or less often."""
        theirs, ours = (
            {(s.function, *s.binds): s for s in course.statements if s.order and s.rounds}
            for course in (self.want, self.got)
        )
        parted = [
            key for key in theirs.keys() & ours.keys() if theirs[key].rounds != ours[key].rounds
        ]
        if parted:
            key = min(parted, key=lambda key: theirs[key].order)
            point.torch.place, point.mindspore.place = theirs[key].place, ours[key].place
        return bool(parted)

    def _prints(self) -> Iterator[Point]:
        theirs, ours = (_grouped(c.printed, lambda n: n.statement) for c in (self.want, self.got))
        for statement, twin in self.twins.items():
            want, got = theirs.pop(statement, []), ours.pop(twin, [])
            steps = [[each.step for each in side] for side in (want, got)]
            is_steady = all(each.noise is not None for each in want)
            if len(want) != len(got) and is_steady and self.want.steps == self.got.steps:
                pair = self.want.statements[statement], self.got.statements[twin]
                step = min(set(steps[0]) ^ set(steps[1]) or steps[0])
                point = self._point(PRINTED, "", step, *(each.guard or each.place for each in pair))
                point.status = CONSEQUENCE
                point.problem = phrase(
                    "it prints {count} times in PyTorch, and {other_count} in the port",
                    count=len(want),
                    other_count=len(got),
                )
                yield self._with_branch(point)
            elif len(want) == len(got) or is_steady:
                yield from self._printed_by(want, got)
        # A port may have reworded the rest. They pair if they print as much, in the same order.
        rest = [[each for each in side.values() if each[0].values] for side in (theirs, ours)]
        forms = [[[len(n.values) for n in each] for each in side] for side in rest]
        for want, got in zip(*rest) if forms[0] == forms[1] else ():
            yield from self._printed_by(want, got)

    def _printed_by(self, want: list[Numbers], got: list[Numbers]) -> Iterator[Point]:
        for at, (theirs, ours) in enumerate(zip(want, got)):
            if not theirs.values or len(theirs.values) != len(ours.values):
                continue
            places = self.want.place(theirs.statement), self.got.place(ours.statement)
            points = [
                self._judged(
                    self._point(PRINTED, "", theirs.step, *places),
                    gap,
                    _noise(want, at, n),
                    phrase("the numbers differ"),
                )
                for n, gap in enumerate(_gaps(theirs, ours))
            ]
            worst = max(
                range(len(points)), key=lambda n: (points[n].differs, points[n].status == AGREES)
            )
            point = points[worst]
            if point.differs:
                point.absolute = abs(theirs.values[worst] - ours.values[worst])
                for half, each in ((point.torch, theirs), (point.mindspore, ours)):
                    half.values = [f"{each.values[worst]:.6g}"]
                self._blame(point, theirs, ours)
            yield point

    def _blame(self, point: Point, theirs: Numbers, ours: Numbers) -> None:
        occasions = self.want.printed.index(theirs), self.got.printed.index(ours)
        operands = [
            {s.name: s for s in course.samples if s.kind == OPERAND and s.occasion == occasion}
            for course, occasion in zip((self.want, self.got), occasions)
        ]
        for name in sorted(operands[0].keys() & operands[1].keys()):
            pair = operands[0][name], operands[1][name]
            if self._compared(*pair).differs and self._blame_write(point, pair[0]):
                return
        if not self._with_branch(point).explanations:
            self._blame_plain(point, ours.statement)

    def _blame_write(self, point: Point, sample: Sample) -> bool:
        if sample.written < 0:
            return False
        write = self.want.statements[sample.written]
        alike = (
            s.place
            for s in self.got.statements
            if s.order
            and s.function == write.function
            and (s.binds == write.binds or (not s.binds and set(write.binds) <= set(s.reads)))
        )
        twin = self.twins.get(sample.written)
        own = self.got.place(twin) if twin is not None else next(reversed(list(alike)), None)
        why = phrase(
            "PyTorch's write here reaches `{name}`, and the port's `{name}` differs",
            name=sample.name,
        )
        self._move(point, write.place, own, why)
        return True

    def _blame_plain(self, point: Point, statement: int) -> None:
        """The first plain variable that went into the statement, and has another value."""
        names, known = set(self.got.statements[statement].reads), -1
        while len(names) != known:
            known = len(names)
            names.update(
                *(s.reads for s in self.got.statements if s.order and names & set(s.binds))
            )
        theirs, seen = _grouped(self.want.plain, lambda n: n.name), Counter[str]()
        for ours in (each for each in self.got.plain if each.name in names):
            seen[ours.name] += 1
            for want in theirs.get(ours.name, [])[seen[ours.name] - 1 :][:1]:
                is_steady = want.noise is not None and not any(want.noise)
                if is_steady and _gap(want.values[0], ours.values[0]) > self.floor:
                    sides = phrase(
                        "{theirs:.6g} in PyTorch, and {ours:.6g} in the port",
                        theirs=want.values[0],
                        ours=ours.values[0],
                    )
                    why = phrase("`{name}` is {sides}", name=ours.name, sides=sides)
                    places = self.want.place(want.statement), self.got.place(ours.statement)
                    return self._move(point, *places, why)

    def _with_branch(self, point: Point) -> Point:
        """The first statement under a condition that ran on one side only."""
        pairs = ((self.want.statements[a], self.got.statements[b]) for a, b in self.twins.items())
        parted = [
            (a, b) for a, b in pairs if a.guard and b.guard and bool(a.order) != bool(b.order)
        ]
        if parted:
            theirs, ours = min(
                parted, key=lambda pair: (not pair[0].order, pair[0].order or pair[1].order)
            )
            one, other = ("PyTorch", phrase("the port"))[:: 1 if theirs.order else -1]
            why = phrase(
                "The two take different branches: {one} runs `{code}`, and {other} does not",
                one=one,
                code=theirs.place.code,
                other=other,
            )
            self._move(point, theirs.guard, ours.guard, why)
        return point

    def _move(self, point: Point, theirs: Place | None, ours: Place | None, why: str) -> None:
        if point.torch.place:
            point.problem = phrase(
                "{problem}, which shows at {place}", problem=point.problem, place=point.torch.place
            )
        point.torch.place, point.mindspore.place, point.explanations = theirs, ours, [why]

    def _samples(self) -> Iterator[Point]:
        wanted = {s.name for s in self.want.samples}
        ours = {(s.kind, s.occasion, self._named(s, wanted)): s for s in reversed(self.got.samples)}
        for theirs in self.want.samples:
            is_meant = theirs.kind in (SAVED, WEIGHT) or (
                theirs.kind == LAST and theirs.name in self.agreed
            )
            twin = ours.get((theirs.kind, theirs.occasion, theirs.name))
            if not is_meant or theirs.name.endswith("num_batches_tracked"):
                continue
            if twin:
                point = self._compared(theirs, twin)
                if point.differs and not (theirs.kind == LAST and self._blame_write(point, theirs)):
                    self._with_branch(point)
                yield point
            elif theirs.kind == SAVED and theirs.shape and self.line_maps is not None:
                place = self.want.place(theirs.statement)
                point = self._point(SAVED, theirs.name, self.want.steps, place, None)
                point.status, point.problem = CONSEQUENCE, phrase("the port does not save it")
                yield self._with_branch(point)

    def _named(self, sample: Sample, wanted: set[str]) -> str:
        if sample.kind == WEIGHT:
            return under_torch_name(sample.name, self.renames, wanted)
        rooted = (
            {f"0.{name}" for name in wanted} if sample.name not in wanted else {f"0.{sample.name}"}
        )
        return under_torch_name(f"0.{sample.name}", self.renames, rooted)[2:]

    def _compared(self, theirs: Sample, ours: Sample) -> Point:
        root, _, rest = theirs.name.partition(".")
        name = f"{self.roots[int(root)]}.{rest}" if theirs.kind == WEIGHT else theirs.name
        places = self.want.place(theirs.statement), self.got.place(ours.statement)
        point = self._point(theirs.kind, name, self.want.steps, *places)
        point.torch.shape, point.mindspore.shape = theirs.shape, ours.shape
        want, got = self.torch.tensors[theirs.key], self.port.tensors[ours.key]
        if math.prod(theirs.shape) != math.prod(ours.shape):
            is_certain = self.line_maps is not None or theirs.kind == SAVED
            point.status, point.problem = (
                CONSEQUENCE if is_certain else COPIED,
                phrase("the shapes differ"),
            )
            return point
        if self._judged(
            point, _spread(want, got), theirs.noise, phrase("the values differ")
        ).differs:
            point.absolute = float(np.nan_to_num(np.abs(want.astype(complex) - got)).max())
            point.torch.values, point.mindspore.values = measure.worst(want, got, theirs.shape)
        return point


def _gaps(theirs: Numbers, ours: Numbers) -> list[float]:
    return list(map(_gap, theirs.values, ours.values, map(max, theirs.units, ours.units)))


def _noise(prints: list[Numbers], at: int, position: int) -> float | None:
    """Drift grows, and may be small by chance at one print. So the earlier ones count too."""
    if prints[at].noise is None:
        return None
    known = (each.noise for each in prints[: at + 3] if each.noise)
    return max(noise[position] for noise in known if len(noise) > position)
