"""What PyTorch computed: a folder of `trace.json` and safetensors files, with no pickle."""

import hashlib
import json
from dataclasses import MISSING, dataclass, field, fields
from pathlib import Path, PurePosixPath
from typing import Any

from ..phrases import packed, phrase, unpacked
from .result import Environment, Place

VERSION = 2  # which added a digest, a built layer's arguments, and the unwatched run
INDEX, TENSOR_FILES = "trace.json", "tensors-*.safetensors"
ORDER = "order"  # the kind of a Draw that stands for an order which PyTorch leaves open


class BadTrace(Exception):
    """Its message names the trace and the cause."""


@dataclass
class Value:
    """A tensor, or a number that was read out of one."""

    kind: str  # as a Point's; or `alias`, for a variable that shares memory with a written one
    name: str
    shape: list[int]
    dtype: str
    key: str  # of its array; empty for a gradient that is None
    source: str = ""  # the expression that holds it, of which `name` is a part
    summary: bool = False  # only a sample of its elements is stored
    tracked: bool = False  # gradients flow through it
    optional: bool = False  # a port need not have it
    draws: list[int] = field(default_factory=list)  # those that went into it since the last event
    noise: float = 0.0
    before: str = ""  # for an update, the key of the weight before the step
    gradient: str = ""  # the key of a sample of the gradient that reached it
    written: int = -1  # for a weight, the place that last wrote into it


@dataclass
class Event:
    """A moment that both programs pass: the `visit`th time that they reach `key`."""

    phase: str
    key: str
    visit: int
    step: int
    values: list[Value]
    place: int = -1
    built: int = -1
    module: str = ""  # the number of the outermost module, and the path inside it
    function: str = ""
    layer: str = ""  # the class of `module`, if that is one of PyTorch's own
    training: bool = False  # the mode of a layer, when it returned
    call: int = -1  # the event at which `module` was entered


@dataclass
class Draw:
    """Random numbers, in the standard form of their distribution."""

    kind: str
    size: int
    key: str  # empty for one that cannot be replayed
    phase: str
    step: int
    place: int
    position: int  # how many events came before


@dataclass
class Trace:
    mode: str
    target: str = ""  # as it was given, with the file relative to the root
    sources: dict[str, str] = field(default_factory=dict)  # a digest of each file that ran
    environment: Environment | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # of the check that recorded it
    inputs: Any = None  # a model's, with arrays by their keys
    phases: list[str] = field(default_factory=list)
    lazy: bool = False  # the model makes its weights at the first call
    stopped: bool = False  # the script was stopped at the last event
    steps: int = 0
    warnings: list[str] = field(default_factory=list)
    roots: list[str] = field(default_factory=list)  # the names of the outermost modules
    places: list[Place] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)

    @property
    def array_keys(self) -> set[str]:
        values = (value for event in self.events for value in event.values)
        keys = {key for value in values for key in (value.key, value.before, value.gradient)}
        return (keys | {draw.key for draw in self.draws}) - {""}

    def place(self, number: int) -> Place | None:
        return self.places[number] if number >= 0 else None

    def module_name(self, path: str) -> str:
        root, dot, rest = path.partition(".")
        is_known = root.isdigit() and int(root) < len(self.roots)
        return f"{self.roots[int(root)]}{dot}{rest}" if is_known else path

    def save(self, folder: Path) -> None:
        write_sealed(folder / INDEX, {"version": VERSION, **vars(self)})


def _digest(data: dict[str, Any]) -> str:
    """Of the content, so that other line ends or indentation leave it as it is."""
    return hashlib.sha1(json.dumps(data, sort_keys=True).encode()).hexdigest()


def write_sealed(file: Path, content: dict[str, Any]) -> None:
    data = json.loads(json.dumps(packed(content), default=_without_defaults))
    file.write_text(json.dumps(data | {"digest": _digest(data)}) + "\n", encoding="utf-8")


def read_sealed(file: Path) -> dict[str, Any]:
    try:
        data = json.loads(file.read_text(encoding="utf-8-sig"))
        digest, version = data.pop("digest", None), data.get("version", VERSION)
        if version <= VERSION and (digest or version > 1) and digest != _digest(data):
            raise ValueError(phrase("{name} is not as it was written", name=file.name))
        texts = {key: unpacked(data[key]) for key in ("warnings", "obstacle") if key in data}
        return dict(data) | texts
    except OSError as error:
        raise BadTrace(
            phrase(
                "{parent}: not a trace: {name}: {cause}",
                parent=file.parent,
                name=file.name,
                cause=error.strerror,
            )
        ) from error
    except (ValueError, TypeError, AttributeError) as error:
        raise BadTrace(
            phrase("{parent}: the trace is damaged: {error}", parent=file.parent, error=error)
        ) from error


def _without_defaults(record: Any) -> dict[str, Any]:
    defaults: dict[str, Any] = {
        f.name: f.default if f.default_factory is MISSING else [] for f in fields(record)
    }
    return {name: value for name, value in vars(record).items() if value != defaults[name]}


def read_trace(folder: Path) -> Trace:
    data = read_sealed(folder / INDEX)
    try:
        if (version := data.pop("version")) > VERSION:
            problem = phrase(
                "the trace has version {version}, and this tomind reads {other_version}",
                version=version,
                other_version=VERSION,
            )
            raise BadTrace(phrase("{folder}: {problem}; upgrade", folder=folder, problem=problem))
        data["environment"] = Environment(**data["environment"])
        data["places"] = [Place(**place) for place in data["places"]]
        data["draws"] = [Draw(**draw) for draw in data["draws"]]
        data["events"] = [
            Event(**{**event, "values": [Value(**value) for value in event["values"]]})
            for event in data["events"]
        ]
        trace = Trace(**data)
        for path in map(PurePosixPath, (trace.target.partition(":")[0], *trace.sources)):
            if path.is_absolute() or ".." in path.parts:
                raise ValueError(phrase("{path} is not within a project", path=path))
        return trace
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise BadTrace(
            phrase("{folder}: the trace is damaged: {error}", folder=folder, error=error)
        ) from error
