"""Start the jobs of one check, each in a scratch copy of the project."""

import itertools
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..phrases import labelled, phrase
from . import workspace
from .check import Check
from .job import CALIBRATE, RECORD, REPLAY, SURVEY, Job, Outcome
from .ports import Port
from .processes import Server, Servers
from .ranks import jobs_for_ranks
from .result import MINDSPORE, TORCH

Progress = Callable[[str], None]
_DOING = {
    RECORD: phrase("running PyTorch"),
    CALIBRATE: phrase("measuring PyTorch's noise"),
    REPLAY: phrase("running MindSpore"),
    SURVEY: phrase("looking for models"),
}


class Launcher:
    def __init__(self, check: Check, servers: Servers, scratch: Path, progress: Progress) -> None:
        self.check, self.servers, self.scratch, self.progress = check, servers, scratch, progress
        self.deadline, self.base = time.monotonic() + check.timeout, check.base.resolve()
        self.pythons = {TORCH: check.python(TORCH), MINDSPORE: check.python(MINDSPORE)}
        self.last_folders: list[Path] = []  # of the last job's ranks
        self._serial = itertools.count()

    def servers_of(self, side: str) -> list[Server]:
        return [self.servers.get(side, self.pythons[side], n) for n in range(self.check.nproc)]

    def job(self, task: str, program: Port, trace: Path) -> Job:
        check, root = self.check, program.root
        home = self._home(program)
        inside = self.base.relative_to(root) if self.base.is_relative_to(root) else Path()
        return Job(
            task=task,
            root=str(home),
            copied_from=str(root),
            file=program.target.file.relative_to(root).as_posix(),
            expression=program.target.expression,
            cwd=str(home / inside),
            trace=str(trace),
            device=check.device if task == REPLAY else check.torch_device or check.device,
            arguments=check.args,
            inputs=check.inputs,
            base=str(self.base),
            weights=str(check.path(check.weights)) if check.weights else "",
            phases=check.phases if program.target.expression else [],
            steps=check.steps,
            seed=check.seed,
            max_trace_bytes=check.max_trace_mb * 2**20,
            is_kept=bool(check.replay),
            rtol=check.rtol,
            renames=check.renames() if task == REPLAY else {},
            line_maps=program.line_maps,
        )

    def _home(self, program: Port) -> Path:
        """Where it runs. A model is only imported, so it needs no copy of the project."""
        home = self.scratch / f"files-{next(self._serial)}" / program.root.name
        if not program.target.expression:
            workspace.copy_project(program.root, home, set(map(self.check.path, self.check.share)))
        elif program.files:
            workspace.link_project(program.root, home)
        else:
            return program.root
        workspace.put_files(home, program.files)
        return home

    def run(self, job: Job) -> list[Outcome]:
        def progress(text: str) -> None:
            doing = _DOING[job.task]
            doing = phrase("{doing}, unwatched", doing=doing) if job.unwatched else doing
            self.progress(labelled(doing, text))

        def run(server: Server, own: Job, folder: Path) -> Outcome:
            return server.run(own, folder, self.deadline, progress)

        progress("starting")
        servers = self.servers_of(MINDSPORE if job.task == REPLAY else TORCH)
        folders = self.last_folders = [self.scratch / f"job-{next(self._serial)}" for _ in servers]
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
