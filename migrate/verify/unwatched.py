"""Run both sides of a script once more, with nothing put right on the way."""

import shutil
from dataclasses import replace
from pathlib import Path

from ..phrases import counted, labelled, phrase
from . import wording
from .course import COURSE, UNWATCHED, Course, read_course
from .job import CALIBRATE, RECORD, REPLAY, Job, Outcome
from .launcher import Launcher
from .ports import Port
from .ranks import trace_folders_of
from .result import AGREES, COPIED, UNORDERED, Result
from .trace import Trace

_SHARE_OF_TIMEOUT = 1 / 60  # for PyTorch's run. MindSpore's may take many times as long.
_STEPS_OF_RANKS = 20


def _job(launcher: Launcher, task: str, program: Port, trace: Path) -> Job:
    check = launcher.check
    steps = check.run_steps if check.nproc == 1 else min(check.run_steps, _STEPS_OF_RANKS)
    seconds = check.timeout * _SHARE_OF_TIMEOUT
    return replace(
        launcher.job(task, program, trace), unwatched=True, steps=steps, run_seconds=seconds
    )


def record(launcher: Launcher, original: Port, trace: Path, watched: list[Trace]) -> None:
    """Into each rank's trace. Where that fails, its course says why."""
    if not launcher.check.run_steps:
        return
    folders = [each / UNWATCHED for each in trace_folders_of(trace, len(watched))]
    for folder in folders:
        folder.mkdir()
    for task in (RECORD, CALIBRATE):
        outcomes = launcher.run(_job(launcher, task, original, trace))
        failure = next((outcome.failure for outcome in outcomes if outcome.failure), None)
        if failure and (
            task == RECORD or not all((f / COURSE).exists() for f in launcher.last_folders)
        ):
            for folder in folders:
                shutil.rmtree(folder)
                folder.mkdir()
                Course(obstacle=labelled(wording.ending(failure), failure.message)).save(folder)
        if any(read_course(folder).obstacle for folder in folders):
            return


def _obstacle(folder: Path, result: Result) -> str:
    if not folder.exists():
        return phrase("the trace has none; record it again")
    if any(point.status == COPIED and point.problem == UNORDERED for point in result.points):
        return UNORDERED
    return read_course(folder).obstacle


def replay(launcher: Launcher, port: Port, watched: Job, results: list[Result]) -> list[Outcome]:
    """Adds to the results of the watched run, which agree so far."""
    check, trace = launcher.check, Path(watched.trace)
    folders = [each / UNWATCHED for each in trace_folders_of(trace, len(results))]
    if not check.run_steps:
        return []
    if obstacle := next(filter(None, map(_obstacle, folders, results)), ""):
        for result in results:
            result.warnings.append(_not_compared(obstacle))
        return []
    job = replace(
        _job(launcher, REPLAY, port, trace), arguments=watched.arguments, seed=watched.seed
    )
    variables = (p for p in results[0].points if p.kind == "variable" and not p.module)
    last = {point.name: point.status for point in variables}
    job.agreed = [name for name, status in last.items() if status == AGREES]
    outcomes = launcher.run(job)
    for result, outcome, folder in zip(results, outcomes, folders):
        if outcome.failure and outcome.failure.kind == "timed out":
            result.warnings.append(_not_compared(phrase("the port's went past the --timeout")))
        elif outcome.failure:
            result.failure = replace(outcome.failure, during=UNWATCHED)
        elif outcome.warnings:
            result.warnings += map(_not_compared, outcome.warnings)
        else:
            course = read_course(folder)
            steps = (
                phrase("over {steps}", steps=counted(course.steps, "step"))
                if course.steps
                else phrase("in part")
            )
            result.points += outcome.points
            result.unwatched = phrase("to the end") if course.has_ended else steps
    return outcomes


def _not_compared(why: str) -> str:
    return phrase("The unwatched runs were not compared: {why}", why=why)
