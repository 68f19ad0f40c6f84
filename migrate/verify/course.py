"""What an unwatched run printed, saved and ended with. Both sides import this."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from .result import Place
from .trace import read_sealed, write_sealed

COURSE, UNWATCHED = "course.json", "unwatched"  # the file; the phase, and its folder in a trace
PRINTED, OPERAND, SAVED, WEIGHT, LAST = (
    "printed",
    "operand",
    "checkpoint",
    "last weight",
    "last value",
)


@dataclass
class Statement:
    place: Place
    key: str  # the same in a port that has kept the statement, or at least its words
    function: str = ""
    guard: Place | None = None  # the `if` or `except` that it stands under
    reads: list[str] = field(default_factory=list)
    binds: list[str] = field(default_factory=list)
    order: int = 0  # of its first run; 0 if it never ran
    rounds: int | None = None  # of a loop


@dataclass
class Numbers:
    """Those that a statement printed, or that it bound to the plain variable `name`."""

    statement: int
    step: int
    values: list[float]
    units: list[float]  # of each one's last printed digit
    name: str = ""
    text: str = ""
    noise: list[float] | None = None  # None where PyTorch did not do this again


@dataclass
class Sample:
    """Some elements of a tensor."""

    kind: str
    name: str
    occasion: int  # which save, or which print
    statement: int
    shape: list[int]
    key: str
    written: int = -1  # the statement that last wrote into it
    noise: float | None = None


@dataclass
class Course:
    statements: list[Statement] = field(default_factory=list)
    printed: list[Numbers] = field(default_factory=list)
    plain: list[Numbers] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    rates: list[list[float]] = field(default_factory=list)  # at each optimizer step
    setters: list[Place | None] = field(default_factory=list)  # the scheduler or optimizer of each
    steps: int = 0
    has_ended: bool = False  # it was not stopped
    obstacle: str = ""  # why it cannot be compared

    def place(self, statement: int) -> Place | None:
        return self.statements[statement].place if statement >= 0 else None

    def save(self, folder: Path) -> None:
        write_sealed(folder / COURSE, asdict(self))


def _place(data: dict[str, Any] | None) -> Any:
    return data and Place(**data)


def read_course(folder: Path) -> Course:
    data = read_sealed(folder / COURSE)
    data["statements"] = [
        Statement(**each | {name: _place(each[name]) for name in ("place", "guard")})
        for each in data["statements"]
    ]
    for name, kind in (("printed", Numbers), ("plain", Numbers), ("samples", Sample)):
        data[name] = [kind(**each) for each in data[name]]
    data["setters"] = list(map(_place, data["setters"]))
    return Course(**data)
