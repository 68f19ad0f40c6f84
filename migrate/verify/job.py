"""What a side's process is asked to do, and what it answers."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..phrases import packed, unpacked
from .result import Environment, Failure, Place, Point, read_failure, read_point

# PyTorch records a trace, then runs against it for the noise floor; then MindSpore replays it.
RECORD, CALIBRATE, REPLAY = "record", "calibrate", "replay"
SURVEY = "survey"  # a run that only notes the models, for `--init`
# The files in a job's folder.
JOB, OUTCOME, OUTPUT, STACK, PROGRESS = "job.json", "outcome.json", "output", "stack", "progress"


class Refusal(Exception):
    """The check cannot run as it was asked for. The message names the cause."""


@dataclass
class Job:
    task: str
    root: str  # the files below it are the user's
    copied_from: str  # the user's own folder, for which the root stands
    file: str  # relative to the root
    expression: str  # builds the model; empty for a script
    cwd: str
    trace: str
    device: str
    arguments: list[str] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)
    base: str = ""  # where relative paths in `inputs` start
    weights: str = ""
    phases: list[str] = field(default_factory=list)
    steps: int = 0
    is_kept: bool = False  # the trace was stored, and may have been damaged
    unwatched: bool = False
    agreed: list[str] = field(default_factory=list)  # the variables of the watched run that did
    run_seconds: float = 0  # after which PyTorch's unwatched run is stopped
    seed: int = 0
    max_trace_bytes: int = 0
    rtol: float | None = None
    renames: dict[str, str] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)  # of the environment
    peers: list[str] = field(default_factory=list)  # the folders of its group's jobs
    # For each converted file, its statements' lines and the original's. None: someone's own port.
    line_maps: dict[str, list[tuple[int, int]]] | None = None


@dataclass
class Outcome:
    finished: bool = False
    refusal: str = ""
    environment: Environment | None = None
    failure: Failure | None = None
    points: list[Point] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    ran: list[Place] = field(default_factory=list)
    idle: list[Place] = field(default_factory=list)  # the statements that did not run
    models: list[dict[str, Any]] = field(default_factory=list)  # of a survey

    def save(self, folder: Path) -> None:
        draft = folder / f"{OUTCOME}.draft"
        draft.write_text(json.dumps(packed(asdict(self))))
        os.replace(draft, folder / OUTCOME)  # the process may be killed at any time


def write_job(job: Job, folder: Path) -> None:
    (folder / JOB).write_text(json.dumps(asdict(job)))


def read_job(folder: Path) -> Job:
    return Job(**json.loads((folder / JOB).read_text()))


def read_outcome(folder: Path) -> Outcome:
    if not (folder / OUTCOME).exists():
        return Outcome()
    data = unpacked(json.loads((folder / OUTCOME).read_text()))
    data["environment"] = data["environment"] and Environment(**data["environment"])
    data["failure"] = data["failure"] and read_failure(data["failure"])
    data |= {name: [Place(**place) for place in data[name]] for name in ("ran", "idle")}
    return Outcome(**{**data, "points": list(map(read_point, data["points"]))})


def source_digest(text: str) -> str:
    return hashlib.sha1(text.encode(errors="replace")).hexdigest()[:20]
