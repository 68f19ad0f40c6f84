"""Run one check: record PyTorch, measure its noise, and replay the trace in MindSpore."""

import contextlib
import functools
import itertools
import os
import posixpath
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from ..config import convert_defaults
from ..errors import UserError
from ..maps.table import Table, load_table
from ..phrases import phrase
from . import trace_folders, unwatched, workspace
from .check import Check
from .course import UNWATCHED
from .diagnosis import likely_cause
from .explanations import explain
from .job import CALIBRATE, RECORD, REPLAY, SURVEY, Outcome
from .launcher import Launcher, Progress
from .ports import Port, converted_port, given_port
from .processes import Servers, require_frameworks
from .ranks import trace_folders_of
from .reach import reach_of
from .repairs import repairs
from .result import AGREE, MINDSPORE, TORCH, Place, Point, Result
from .trace import BadTrace, Trace, read_trace

_MOST_REPAIRS, _REPAIR_SECONDS = 8, 30


def run_check(check: Check, servers: Servers, progress: Progress = lambda text: None) -> Result:
    """Of several ranks, the result of the one that tells most."""
    results = run_ranks(check, servers, progress)
    return min(results, key=lambda result: (not result.causes, result.verdict == AGREE))


def run_ranks(check: Check, servers: Servers, progress: Progress) -> list[Result]:
    """Raises UserError if the check cannot run as it is."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tomind-", ignore_cleanup_errors=True) as scratch:
        try:
            results = _Run(check, servers, Path(scratch).resolve(), progress).results()
        except BadTrace as error:
            raise UserError(str(error)) from error
        except OSError as error:
            raise UserError(f"{error.filename or check.title}: {error.strerror}") from error
    for rank, result in enumerate(results):
        if result.failure and not any(point.fix for point in result.causes):  # or it may follow
            result.failure.likely_cause = likely_cause(result.failure)
        result.name += f", rank {rank}" * (check.nproc > 1)
        result.seconds = round(time.monotonic() - started, 2)
    return results


def survey(check: Check, servers: Servers, progress: Progress) -> Outcome:
    """Runs the script in PyTorch, for the models that it builds."""
    with tempfile.TemporaryDirectory(prefix="tomind-", ignore_cleanup_errors=True) as scratch:
        try:
            return _Run(check, servers, Path(scratch).resolve(), progress).survey()
        except OSError as error:
            raise UserError(f"{error.filename or check.title}: {error.strerror}") from error


class _Run:
    def __init__(self, check: Check, servers: Servers, scratch: Path, progress: Progress) -> None:
        self.check, self.scratch, self.progress = check, scratch, progress
        self.launcher = Launcher(check, servers, scratch, progress)
        self.base = check.base.resolve()
        self.folder = check.path(check.replay) if check.replay else scratch / "trace"
        self.folders = trace_folders_of(self.folder, check.nproc)
        self.kept = list(map(read_trace, self.folders)) if check.replay else []
        given_root = check.path(check.root) if check.root else None
        if self.kept and not check.target:
            self.target = check.parse(f"{given_root or self.base}/{self.kept[0].target}")
            trace_folders.require_plain(self.target.expression, check)
        else:
            self.target = check.parse(check.target)
        self.root = given_root or workspace.project_root(self.target.file, self.base)
        if not self.target.file.is_relative_to(self.root):
            raise UserError(
                phrase(
                    "{target}: it is not below the root, {root}",
                    target=check.target,
                    root=check.root,
                )
            )
        self.original = Port(self.root, self.target)
        self.port = check.parse(check.port) if check.port else None
        self._validate()

    def _validate(self) -> None:
        check, expression = self.check, self.target.expression
        check.validate(bool(expression))
        if self.port and not self.port.expression:
            self.port = replace(self.port, expression=expression)
        elif self.port and not expression:
            raise UserError(
                phrase("{port}: the original is a script, so its port must be one", port=check.port)
            )
        if not (self.kept or self.target.file.is_file()):
            raise UserError(
                phrase("{target}: no such file", target=check.target.removesuffix(f":{expression}"))
            )
        if self.port and not self.port.file.is_file():
            raise UserError(phrase("{port}: no such file", port=check.port))
        for folder in self._destinations():
            trace_folders.require_room(folder)
        for trace in self.kept:
            name = self.target.file.relative_to(self.root).as_posix()
            target = f"{name}:{expression}" if expression else name
            trace_folders.require_current(trace, check, target, self.root)

    def _destinations(self) -> list[Path]:
        check = self.check
        return trace_folders_of(check.path(check.record), check.nproc) if check.record else []

    def results(self) -> list[Result]:
        check = self.check
        sides = [MINDSPORE] if check.replay else [TORCH] if check.record else [TORCH, MINDSPORE]
        require_frameworks([side for side in sides if not self.launcher.pythons[side]])
        for side in sides:  # both are imported at once
            self.launcher.servers_of(side)
        mode = "model" if self.target.expression else "script"
        results = [Result(check.title, mode) for _ in self.folders]
        traces = self.kept or self._record(results)
        folders = {TORCH: self.root, MINDSPORE: self.root}
        if traces and check.record:
            if not any(event.values for trace in traces for event in trace.events):
                raise UserError(
                    phrase(
                        "{title}: it computed no tensor, so nothing was recorded", title=check.title
                    )
                )
            if not self.target.expression:
                unwatched.record(self.launcher, self.original, self.folder, traces)
            for result, folder, destination in zip(results, self.folders, self._destinations()):
                trace_folders.keep_trace(folder, destination)
                result.recorded = check.record
        elif traces:
            folders[MINDSPORE] = self._replay(traces, results).root
        for result, trace in zip(results, traces):
            if trace.environment:
                result.environments = {TORCH: trace.environment} | result.environments
                result.steps, result.warnings = trace.steps, trace.warnings + result.warnings
        for result in results:
            for side, folder in folders.items():
                result.move_places(side, functools.partial(_below, self._as_shown(folder)))
        return results

    def _as_shown(self, folder: Path) -> str:
        is_near = folder.is_relative_to(self.base.parent)
        return os.path.relpath(folder, self.base) if is_near else str(folder)

    def _record(self, results: list[Result]) -> list[Trace]:
        for folder in self.folders:
            folder.mkdir(parents=True)
        for task in (RECORD, CALIBRATE):
            outcomes = self.launcher.run(self.launcher.job(task, self.original, self.folder))
            failures = [outcome.failure for outcome in outcomes if outcome.failure]
            if any(task == RECORD or failure.kind == "timed out" for failure in failures):
                for result, outcome in zip(results, outcomes):
                    result.failure = outcome.failure
                    if outcome.environment:
                        result.environments[TORCH] = outcome.environment
                return []
        traces = list(map(read_trace, self.folders))
        for trace, folder, outcome in zip(traces, self.folders, outcomes):
            if outcome.failure:
                problem = phrase(
                    "PyTorch failed when run again ({message})", message=outcome.failure.message
                )
                trace.warnings.append(
                    phrase("{problem}, so its noise is known only in part", problem=problem)
                )
            trace.settings = self.check.recorded_settings
            trace.save(folder)
        return traces

    def survey(self) -> Outcome:
        if not self.launcher.pythons[TORCH]:
            require_frameworks([TORCH])
        return self.launcher.run(self.launcher.job(SURVEY, self.original, self.folder))[0]

    def _replay(self, traces: list[Trace], results: list[Result]) -> Port:
        sources = [path for each in traces for path in each.sources]
        self.progress("converting")
        chosen = {
            "style": self.check.style,
            "jit": self.check.jit,
            "with_": self.check.dependencies,
            "python": self.check.python("torch"),
        }
        if self.port:
            original = self.root, self.target.file, sources
            port = given_port(self.port, self.base, *original, self.scratch, chosen)
        else:
            port = converted_port(self.root, self.target, sources, self.scratch, chosen)
        started = time.monotonic()
        self._compare(port, traces, results)
        table = load_table(tuple(convert_defaults(self.root).get("maps", ())))
        if self.port and len(results) == 1:
            self._try_repairs(port, traces, results[0], table, time.monotonic() - started)
        for result in results:
            explain(result, port.findings, port.root, table)
            if not self.port:
                result.move_places(MINDSPORE, functools.partial(_at_users_line, port))
        return port

    def _compare(
        self, port: Port, traces: list[Trace], results: list[Result], whole: bool = True
    ) -> None:
        job = self.launcher.job(REPLAY, port, self.folder)
        job.arguments, job.seed = (
            traces[0].settings.get("args", []),
            traces[0].settings.get("seed", 0),
        )
        job.phases = [phase for phase in job.phases if phase in traces[0].phases]
        runs = [[outcome] for outcome in self.launcher.run(job)]
        for result, (outcome,) in zip(results, runs):
            result.points, result.failure = outcome.points, outcome.failure
            result.warnings, result.is_converted = outcome.warnings, not self.port
            result.environments |= {MINDSPORE: outcome.environment} if outcome.environment else {}
        if whole and not self.target.expression and all(r.verdict == AGREE for r in results):
            if not self.kept and not (self.folders[0] / UNWATCHED).exists():
                unwatched.record(self.launcher, self.original, self.folder, traces)
            for own, outcome in zip(runs, unwatched.replay(self.launcher, port, job, results)):
                own.append(outcome)
        for result, outcomes in zip(results, runs):
            result.reach = reach_of(outcomes, port.changed)

    def _try_repairs(
        self, port: Port, traces: list[Trace], result: Result, table: Table, seconds: float
    ) -> None:
        """Each on a scratch copy of the port, until one takes the first divergence away."""
        if not (point := result.first_divergence):
            return
        last_start = min(
            time.monotonic() + max(_REPAIR_SECONDS, seconds), self.launcher.deadline - 2 * seconds
        )
        for repair in itertools.islice(
            repairs(point, port.root, table, self.scratch / "repairs"), _MOST_REPAIRS
        ):
            if time.monotonic() > last_start:
                return
            trial = Result(result.name, result.mode)
            with contextlib.suppress(UserError):
                self._compare(
                    replace(port, files=repair.files), traces, [trial], point.phase == UNWATCHED
                )
            if _gets_past(trial, result, point):
                point.explanations, point.fix = [repair.cause], repair.shown
                return


def _gets_past(trial: Result, result: Result, point: Point) -> bool:
    if point.phase == UNWATCHED:
        return trial.verdict == AGREE and bool(trial.unwatched)
    if not (later := trial.first_divergence):
        return trial.verdict == AGREE
    is_elsewhere = later.torch.place != point.torch.place or later.torch.built != point.torch.built
    return is_elsewhere and trial.points.index(later) > result.points.index(point)


def _below(folder: str, place: Place) -> Place:
    return replace(place, path=posixpath.normpath(f"{folder}/{place.path}"))


def _at_users_line(port: Port, place: Place) -> Place:
    """A fresh conversion is in no file, so its own line numbers would lead nowhere."""
    before = [pair for pair in (port.line_maps or {}).get(place.path, ()) if pair[0] <= place.line]
    return replace(place, line=max(before)[1]) if before else place
