"""What a check found. Both sides import this, so it needs no other package."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..phrases import clauses, phrase

TORCH, MINDSPORE = "torch", "mindspore"
FRAMEWORK_NAMES = {TORCH: "PyTorch", MINDSPORE: "MindSpore"}

# A check's verdict. With `error` there is no answer: the original failed, or nothing was compared.
AGREE, DIFFER, ERROR = "agree", "differ", "error"
EXIT_CODES = {AGREE: 0, DIFFER: 1, ERROR: 2}

# A point's status.
AGREES = "agrees"
CAUSE = "cause"  # differs, though all that went into it agreed
CONSEQUENCE = "consequence"  # differs after an earlier point did
HARMLESS = "harmless"  # differs, and what was computed from it agrees
COPIED = "copied"  # random, or unstable in PyTorch itself: the port was given PyTorch's value
UNORDERED = phrase(
    "PyTorch does not specify the order of ties, or of an unsorted top k"
)  # a problem


@dataclass(frozen=True)
class Place:
    """A statement. `path` is relative to the project's root, and `code` may span lines."""

    path: str
    line: int
    code: str = ""
    call: str = ""  # where a layer or an optimizer was built: its class, with the real arguments

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


@dataclass
class Seen:
    """One side's half of a point. With no shape, that side had no tensor there."""

    place: Place | None = None
    shape: list[int] | None = None
    dtype: str = ""
    built: Place | None = None  # for a layer or an optimizer, where it was constructed
    layer: str = ""  # the class of PyTorch's layer
    values: list[str] = field(default_factory=list)  # a number, or the worst elements by index


@dataclass
class Point:
    """One comparison. Points are listed in the order in which the port reached them.

    `error`, `noise` and `allowed` are relative to the size of PyTorch's values. `noise` is
    PyTorch's error against itself. `error` is None where the values cannot be subtracted.
    """

    phase: str  # a model's "eval", "train", "end to end" or "compiled"; or "script" or "unwatched"
    step: int  # how many optimizer steps came before
    kind: str  # variable, return, input, layer, output, weight, buffer, gradient, update or draw
    module: str
    name: str
    status: str
    torch: Seen
    mindspore: Seen
    error: float | None = None
    absolute: float | None = None  # the largest plain difference
    noise: float = 0.0
    allowed: float = 0.0
    problem: str = ""  # what differs, in words
    explanations: list[str] = field(default_factory=list)  # only what there is evidence for
    fix: str = ""  # the port's code, corrected; with it, this point agreed

    @property
    def differs(self) -> bool:
        return self.status in (CAUSE, CONSEQUENCE)

    def move_to(self, earlier: "Point", why: str) -> None:
        """The difference shows here, and was made at the places of `earlier`."""
        for half, source in ((self.torch, earlier.torch), (self.mindspore, earlier.mindspore)):
            half.place, half.built, half.layer = source.place, source.built, source.layer
        self.problem = clauses(self.problem, why)


@dataclass
class Operand:
    name: str
    shape: list[int]
    dtype: str
    origin: Place | None = None  # where it first had this shape
    rows_origin: Place | None = None  # where its first axis first had this size


@dataclass
class Failure:
    """A side that did not reach its end."""

    side: str
    kind: str  # raised, exited, crashed or timed out
    message: str
    place: Place | None = None
    module: str = ""
    during: str = ""  # a model's phase
    operands: list[Operand] = field(default_factory=list)
    likely_cause: str = ""
    explanations: list[str] = field(default_factory=list)  # the conversion's findings there
    output: str = ""  # the end of what the side printed


@dataclass
class Environment:
    """What a side really ran on."""

    version: str
    device: str
    device_name: str
    python: str
    numpy: str


@dataclass
class Reach:
    """Of the port's statements in the files that were loaded; of a conversion, the changed ones."""

    statements: int
    missed: list[Place]
    is_converted: bool


@dataclass
class Result:
    name: str
    mode: str  # model or script
    environments: dict[str, Environment] = field(default_factory=dict)
    points: list[Point] = field(default_factory=list)
    failure: Failure | None = None
    warnings: list[str] = field(default_factory=list)
    steps: int = 0
    unwatched: str = ""  # how far the unwatched runs were compared
    reach: Reach | None = None
    seconds: float = 0.0
    recorded: str = ""  # with --record, the trace; nothing is compared then
    refusal: str = ""  # why it could not run
    is_converted: bool = False  # the port was made for this run, and is in no file of the user's

    def move_places(self, side: str, move: Callable[[Place], Place]) -> None:
        def moved(place: Place | None) -> Place | None:
            return place and move(place)

        if self.reach and side == MINDSPORE:
            self.reach.missed = list(map(move, self.reach.missed))
        for half in (getattr(point, side) for point in self.points):
            half.place, half.built = moved(half.place), moved(half.built)
        if self.failure and self.failure.side == side:
            self.failure.place = moved(self.failure.place)
            for operand in self.failure.operands:
                operand.origin, operand.rows_origin = map(
                    moved, (operand.origin, operand.rows_origin)
                )

    @property
    def causes(self) -> list[Point]:
        return [point for point in self.points if point.status == CAUSE]

    @property
    def first_divergence(self) -> Point | None:
        return next(iter(self.causes), None)

    @property
    def compared(self) -> int:
        return sum(point.status != COPIED for point in self.points)

    @property
    def verdict(self) -> str:
        if any(point.differs for point in self.points):
            return DIFFER
        if self.failure:
            return ERROR if self.failure.side == TORCH else DIFFER
        return AGREE if self.recorded or any(p.status == AGREES for p in self.points) else ERROR


def exit_code(results: Sequence[Result]) -> int:
    return max(EXIT_CODES[result.verdict] for result in results)


def _with_places(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return data | {key: data[key] and Place(**data[key]) for key in keys}


def read_point(data: dict[str, Any]) -> Point:
    halves = {side: Seen(**_with_places(data[side], "place", "built")) for side in FRAMEWORK_NAMES}
    return Point(**{**data, **halves})


def read_failure(data: dict[str, Any]) -> Failure:
    operands = [Operand(**_with_places(o, "origin", "rows_origin")) for o in data["operands"]]
    return Failure(**_with_places(data | {"operands": operands}, "place"))
