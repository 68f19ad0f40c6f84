"""Run one check: record PyTorch, measure its noise, and replay the trace in MindSpore."""

import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ..errors import UserError
from . import trace_folders, workspace
from .check import Check
from .diagnosis import likely_cause
from .explanations import explain
from .job import CALIBRATE, RECORD, REPLAY, Job, Outcome
from .ports import Port, converted_port, given_port
from .processes import Servers, require_frameworks
from .result import MINDSPORE, TORCH, Result
from .trace import BadTrace, Trace, read_trace

Progress = Callable[[str], None]
_DOING = {
    RECORD: "running PyTorch",
    CALIBRATE: "measuring PyTorch's noise",
    REPLAY: "running MindSpore",
}


def run_check(check: Check, servers: Servers, progress: Progress = lambda text: None) -> Result:
    """Raises UserError if the check cannot run as it is."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tomind-", ignore_cleanup_errors=True) as scratch:
        try:
            result = _Run(check, servers, Path(scratch).resolve(), progress).result()
        except BadTrace as error:
            raise UserError(str(error)) from error
        except OSError as error:
            raise UserError(f"{error.filename or check.title}: {error.strerror}") from error
    if result.failure:
        result.failure.likely_cause = likely_cause(result.failure)
    result.seconds = round(time.monotonic() - started, 2)
    return result


class _Run:
    def __init__(self, check: Check, servers: Servers, scratch: Path, progress: Progress) -> None:
        self.check, self.servers, self.scratch, self.progress = check, servers, scratch, progress
        self.deadline = time.monotonic() + check.timeout
        self.base = check.base.resolve()
        self.folder = check.path(check.replay) if check.replay else scratch / "trace"
        self.kept = read_trace(self.folder) if check.replay else None
        given_root = check.path(check.root) if check.root else None
        if self.kept and not check.target:
            self.target = check.parse(f"{given_root or self.base}/{self.kept.target}")
            trace_folders.require_plain(self.target.expression, check)
        else:
            self.target = check.parse(check.target)
        self.root = given_root or workspace.project_root(self.target.file, self.base)
        if not self.target.file.is_relative_to(self.root):
            raise UserError(f"{check.target}: it is not below the root, {check.root}")
        self.port = check.parse(check.port) if check.port else None
        self.pythons = {TORCH: check.python(TORCH), MINDSPORE: check.python(MINDSPORE)}
        self._validate()

    def _validate(self) -> None:
        check, expression = self.check, self.target.expression
        check.validate(bool(expression))
        if self.port and not self.port.expression:
            self.port = replace(self.port, expression=expression)
        elif self.port and not expression:
            raise UserError(f"{check.port}: the original is a script, so its port must be one")
        if not (self.kept or self.target.file.is_file()):
            raise UserError(
                f"{check.target.partition('.py:')[0].removesuffix('.py')}.py: no such file"
            )
        if self.port and not self.port.file.is_file():
            raise UserError(f"{check.port}: no such file")
        if check.record:
            trace_folders.require_room(check.path(check.record))
        if self.kept:
            name = self.target.file.relative_to(self.root).as_posix()
            target = f"{name}:{expression}" if expression else name
            trace_folders.require_current(self.kept, check, target, self.root)

    def result(self) -> Result:
        check = self.check
        sides = [MINDSPORE] if check.replay else [TORCH] if check.record else [TORCH, MINDSPORE]
        require_frameworks([side for side in sides if not self.pythons[side]])
        for side in sides:  # both are imported at once
            self.servers.get(side, self.pythons[side])
        result = Result(check.title, "model" if self.target.expression else "script")
        trace = self.kept or self._record(result)
        folders = {TORCH: self.root, MINDSPORE: self.root}
        if trace and check.record:
            if not any(event.values for event in trace.events):
                raise UserError(f"{check.title}: it computed no tensor, so nothing was recorded")
            trace_folders.keep_trace(self.folder, check.path(check.record))
            result.recorded = check.record
        elif trace:
            folders[MINDSPORE] = self._replay(trace, result).root
        if trace and trace.environment:
            result.environments = {TORCH: trace.environment} | result.environments
            result.steps, result.warnings = trace.steps, trace.warnings + result.warnings
        for side, folder in folders.items():
            result.move_places(side, self._as_shown(folder))
        return result

    def _as_shown(self, folder: Path) -> str:
        is_near = folder.is_relative_to(self.base.parent)
        return os.path.relpath(folder, self.base) if is_near else str(folder)

    def _record(self, result: Result) -> Trace | None:
        self.folder.mkdir()
        for task in (RECORD, CALIBRATE):
            outcome = self._run(TORCH, self._job(task, Port(self.root, self.target)))
            if outcome.failure and (task == RECORD or outcome.failure.kind == "timed out"):
                result.failure = outcome.failure
                result.environments |= {TORCH: outcome.environment} if outcome.environment else {}
                return None
        trace = read_trace(self.folder)
        if outcome.failure:
            problem = f"PyTorch failed when run again ({outcome.failure.message})"
            trace.warnings.append(f"{problem}, so its noise is known only in part")
        trace.settings = self.check.recorded_settings
        trace.save(self.folder)
        return trace

    def _replay(self, trace: Trace, result: Result) -> Port:
        self.progress("converting")
        chosen = {
            "style": self.check.style,
            "jit": self.check.jit,
            "with_": self.check.dependencies,
            "python": self.check.python("torch"),
        }
        if self.port:
            original = self.root, self.target.file, trace.sources
            port = given_port(self.port, self.base, *original, self.scratch, chosen)
        else:
            port = converted_port(self.root, self.target, trace.sources, self.scratch, chosen)
        job = self._job(REPLAY, port)
        job.arguments, job.seed = trace.settings.get("args", []), trace.settings.get("seed", 0)
        job.phases = [phase for phase in job.phases if phase in trace.phases]
        outcome = self._run(MINDSPORE, job)
        result.points, result.failure = outcome.points, outcome.failure
        result.warnings, result.is_converted = outcome.warnings, not self.port
        result.environments |= {MINDSPORE: outcome.environment} if outcome.environment else {}
        explain(result, port.findings, self.root)
        return port

    def _job(self, task: str, program: Port) -> Job:
        check, root = self.check, program.root
        home = self._home(task, program)
        inside = self.base.relative_to(root) if self.base.is_relative_to(root) else Path()
        return Job(
            task=task,
            root=str(home),
            copied_from=str(root),
            file=program.target.file.relative_to(root).as_posix(),
            expression=program.target.expression,
            cwd=str(home / inside),
            trace=str(self.folder),
            device=check.device if task == REPLAY else check.torch_device or check.device,
            arguments=check.args,
            inputs=check.inputs,
            base=str(self.base),
            weights=str(check.path(check.weights)) if check.weights else "",
            phases=check.phases if program.target.expression else [],
            steps=check.steps,
            seed=check.seed,
            max_trace_bytes=check.max_trace_mb * 2**20,
            rtol=check.rtol,
            renames=check.renames() if task == REPLAY else {},
            line_maps=program.line_maps,
        )

    def _home(self, task: str, program: Port) -> Path:
        """Where it runs. A model is only imported, so it needs no copy of the project."""
        home = self.scratch / f"{task}-files" / program.root.name
        if not program.target.expression:
            workspace.copy_project(program.root, home, set(map(self.check.path, self.check.share)))
        elif program.files:
            workspace.link_project(program.root, home)
        else:
            return program.root
        workspace.put_files(home, program.files)
        return home

    def _run(self, side: str, job: Job) -> Outcome:
        def progress(text: str) -> None:
            self.progress(f"{_DOING[job.task]}: {text}")

        progress("starting")
        server = self.servers.get(side, self.pythons[side])
        outcome = server.run(job, self.scratch / job.task, self.deadline, progress)
        if failure := outcome.failure:
            failure.message = failure.message.replace(job.root, job.copied_from)
            failure.output = failure.output.replace(job.root, job.copied_from)
        return outcome
