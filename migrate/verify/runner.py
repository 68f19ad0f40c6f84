"""Run one check: record PyTorch, measure its noise, and replay the trace in MindSpore."""

import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from ..errors import UserError
from . import trace_folders, workspace
from .check import Check
from .diagnosis import likely_cause
from .explanations import explain
from .job import CALIBRATE, RECORD, REPLAY, Job, Outcome
from .ports import Port, converted_port, given_port
from .processes import Server, Servers, require_frameworks
from .ranks import jobs_for_ranks, trace_folders_of
from .result import AGREE, MINDSPORE, TORCH, Result
from .trace import BadTrace, Trace, read_trace

Progress = Callable[[str], None]
_DOING = {
    RECORD: "running PyTorch",
    CALIBRATE: "measuring PyTorch's noise",
    REPLAY: "running MindSpore",
}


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
        if result.failure:
            result.failure.likely_cause = likely_cause(result.failure)
        result.name += f", rank {rank}" * (check.nproc > 1)
        result.seconds = round(time.monotonic() - started, 2)
    return results


class _Run:
    def __init__(self, check: Check, servers: Servers, scratch: Path, progress: Progress) -> None:
        self.check, self.servers, self.scratch, self.progress = check, servers, scratch, progress
        self.deadline = time.monotonic() + check.timeout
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
        require_frameworks([side for side in sides if not self.pythons[side]])
        for side in sides:  # both are imported at once
            self._servers_of(side)
        mode = "model" if self.target.expression else "script"
        results = [Result(check.title, mode) for _ in self.folders]
        traces = self.kept or self._record(results)
        folders = {TORCH: self.root, MINDSPORE: self.root}
        if traces and check.record:
            if not any(event.values for trace in traces for event in trace.events):
                raise UserError(f"{check.title}: it computed no tensor, so nothing was recorded")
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
                result.move_places(side, self._as_shown(folder))
        return results

    def _servers_of(self, side: str) -> list[Server]:
        return [self.servers.get(side, self.pythons[side], n) for n in range(self.check.nproc)]

    def _as_shown(self, folder: Path) -> str:
        is_near = folder.is_relative_to(self.base.parent)
        return os.path.relpath(folder, self.base) if is_near else str(folder)

    def _record(self, results: list[Result]) -> list[Trace]:
        for folder in self.folders:
            folder.mkdir(parents=True)
        for task in (RECORD, CALIBRATE):
            outcomes = self._run(TORCH, self._job(task, Port(self.root, self.target)))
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
                problem = f"PyTorch failed when run again ({outcome.failure.message})"
                trace.warnings.append(f"{problem}, so its noise is known only in part")
            trace.settings = self.check.recorded_settings
            trace.save(folder)
        return traces

    def _replay(self, traces: list[Trace], results: list[Result]) -> Port:
        trace, sources = traces[0], [path for each in traces for path in each.sources]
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
        job = self._job(REPLAY, port)
        job.arguments, job.seed = trace.settings.get("args", []), trace.settings.get("seed", 0)
        job.phases = [phase for phase in job.phases if phase in trace.phases]
        for result, outcome in zip(results, self._run(MINDSPORE, job)):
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

    def _run(self, side: str, job: Job) -> list[Outcome]:
        def progress(text: str) -> None:
            self.progress(f"{_DOING[job.task]}: {text}")

        def run(server: Server, own: Job, folder: Path) -> Outcome:
            return server.run(own, folder, self.deadline, progress)

        progress("starting")
        servers = self._servers_of(side)
        folders = [self.scratch / f"{job.task}-{rank}" for rank in range(len(servers))]
        first, *others = zip(servers, jobs_for_ranks(job, folders), folders)
        with ThreadPoolExecutor(len(servers)) as threads:
            pending = [threads.submit(run, *each) for each in others]
            try:
                outcomes = [run(*first), *(each.result() for each in pending)]
            except BaseException:
                for server in servers[1:]:
                    server.close()
                raise
        for failure in filter(None, (outcome.failure for outcome in outcomes)):
            failure.message = failure.message.replace(job.root, job.copied_from)
            failure.output = failure.output.replace(job.root, job.copied_from)
        return outcomes
