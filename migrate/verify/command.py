"""Run checks one after another, tell the user, and write the reports."""

import contextlib
import fnmatch
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from ..config import find_config
from ..errors import UserError
from ..language import translated
from ..phrases import labelled, phrase
from ..report.files import write_report
from ..report.terminal import printable
from . import wording
from .check import Check, configured_checks
from .diagnosis import likely_cause
from .first_checks import script_check, write_checks
from .launcher import Progress
from .processes import Servers
from .reports import writer_for
from .result import Result, exit_code
from .runner import run_ranks, survey
from .terminal import as_text, rendered

_LOG_SECONDS = 15  # between two lines of progress, where there is no terminal
# The options that say where and how long the listed checks run, and not what they are.
_FOR_ALL = ("device", "torch_device", "torch_python", "mindspore_python", "timeout", "max_trace_mb")


def checks_to_run(given: dict[str, Any], only: Sequence[str], update_traces: bool) -> list[Check]:
    """`given` has the fields of a Check that the command line sets."""
    if given.keys() & {"target", "replay"}:
        if only or update_traces:
            raise UserError(
                phrase("--only and --update-traces are for the checks in pyproject.toml")
            )
        return [Check(**given)]
    if wrong := [name for name in given if name not in _FOR_ALL]:
        raise UserError(
            phrase(
                "`{wrong}` needs a script or a model, as in `tomind verify train.py`",
                wrong=wrong[0],
            )
        )
    config = find_config(Path.cwd())
    if not (checks := configured_checks(config) if config else []):
        raise UserError(
            phrase(
                "name a script or a model, such as train.py or 'model.py:Net(3, 8)', or list "
                "[[tool.tomind.checks]] in pyproject.toml"
            )
        )
    for pattern in only:
        if not any(_is_named(check, [pattern]) for check in checks):
            names = ", ".join(check.title for check in checks)
            raise UserError(
                phrase(
                    "--only {pattern}: no check has this name; there are {names}",
                    pattern=pattern,
                    names=names,
                )
            )
    given |= {n: Check(**given).python(n.partition("_")[0]) for n in given if n.endswith("_python")}
    checks = [replace(check, **given) for check in checks if not only or _is_named(check, only)]
    if update_traces:
        checks = [replace(each, record=each.replay, replay=None) for each in checks if each.replay]
    if not checks:
        raise UserError(phrase("--update-traces: no check has a `trace`"))
    return checks


def _is_named(check: Check, patterns: Sequence[str]) -> bool:
    return any(check.title == each or fnmatch.fnmatchcase(check.title, each) for each in patterns)


def run(checks: Sequence[Check], reports: Sequence[Path]) -> int:
    writers = {path: writer_for(path) for path in reports}
    console = Console(highlight=False)
    results = []
    with contextlib.closing(Servers()) as servers:
        for check in checks:
            try:
                with _progress(check.title) as progress:
                    results += run_ranks(check, servers, progress)
                for result in results[-check.nproc :]:
                    if console.is_terminal:
                        console.print(rendered(result))
                    else:
                        print(as_text(result), flush=True)
            except UserError as error:  # the other checks still run, and the reports say why
                results.append(Result(check.title, "", refusal=str(error)))
                lines = map(printable, f"tomind: {translated(str(error))}".split("\n"))
                Console(stderr=True, soft_wrap=True).print(Text("\n".join(lines)))
    if len(results) > 1:
        console.print(Text(printable(wording.tally(results)), "bold"))
    for path, writer in writers.items():
        write_report(path, writer(results))
    return exit_code(results)


def init(given: dict[str, Any]) -> int:
    check = script_check(given)
    with contextlib.closing(Servers()) as servers, _progress(check.title) as progress:
        outcome = survey(check, servers, progress)
    if outcome.failure:
        outcome.failure.likely_cause = likely_cause(outcome.failure)
        print(as_text(failed := Result(check.title, "script", failure=outcome.failure)))
        return exit_code([failed])
    print("\n".join(map(printable, write_checks(check, outcome.models))))
    return 0


@contextlib.contextmanager
def _progress(title: str) -> Iterator[Progress]:
    console = Console(stderr=True, soft_wrap=True)
    if console.is_terminal:
        with console.status(Text(printable(title))) as status:
            yield lambda text: status.update(Text(printable(labelled(title, text))))
        return
    logged = time.monotonic()

    def log(text: str) -> None:
        nonlocal logged
        if time.monotonic() > logged + _LOG_SECONDS:
            logged = time.monotonic()
            console.print(Text(printable(labelled(title, text))))

    yield log
