"""Keep a trace for later, and make sure that a kept one is still the check's."""

import ast
import importlib.util
import os
import shutil
import tempfile
from pathlib import Path

from ..errors import UserError
from ..phrases import clauses, labelled, phrase
from .check import Check
from .course import COURSE, UNWATCHED
from .job import source_digest
from .trace import INDEX, TENSOR_FILES, Trace

_AGAIN = phrase("record it again, with --record or --update-traces")


def require_room(folder: Path) -> None:
    """Only a trace is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise UserError(phrase("{folder}: this is a file, and a trace is a folder", folder=folder))
    for path in folder.iterdir() if folder.exists() else ():
        if path.name == UNWATCHED and path.is_dir():
            require_room(path)
        elif path.name not in (INDEX, COURSE) and not path.match(TENSOR_FILES):
            raise UserError(
                phrase(
                    "{folder}: it holds {name}, which is no part of a trace",
                    folder=folder,
                    name=path.name,
                )
            )


def keep_trace(trace: Path, folder: Path) -> None:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tomind-") as beside:
            draft = shutil.copytree(trace, Path(beside, "new"))
            if folder.exists():
                os.replace(folder, Path(beside, "old"))
            os.replace(draft, folder)
    except OSError as error:
        raise UserError(
            phrase(
                "{folder}: cannot be written: {cause}", folder=folder, cause=error.strerror or error
            )
        ) from error


def require_plain(expression: str, check: Check) -> None:
    """A trace may come from elsewhere, so what it names is run only if that is a plain call."""
    called = ast.parse(expression or "script", mode="eval").body
    arguments: list[ast.expr] = []
    if isinstance(called, ast.Call):
        arguments = [*called.args, *(each.value for each in called.keywords)]
        called = called.func
    parts = (part for argument in arguments for part in ast.walk(argument))
    if not isinstance(called, ast.Name) or any(isinstance(p, ast.Name | ast.Call) for p in parts):
        problem = phrase(
            "its model, {expression}, is more than a call with literals", expression=expression
        )
        raise UserError(
            phrase(
                "{replay}: {problem}; name the model on the command line",
                replay=check.replay,
                problem=problem,
            )
        )


def require_current(trace: Trace, check: Check, target: str, root: Path) -> None:
    """A port may be checked where the original's source is not."""
    recorded = {"target": trace.target, **trace.settings}
    for name, value in {"target": target, **check.recorded_settings}.items():
        if value != recorded.get(name) and value != getattr(Check(), name):
            was = phrase(
                "`{name}` was {other_name}, and is now {value}",
                name=name,
                other_name=repr(recorded.get(name)),
                value=repr(value),
            )
            raise UserError(
                phrase(
                    "{replay}: the trace is out of date: {was}; {again}",
                    replay=check.replay,
                    was=was,
                    again=_AGAIN,
                )
            )
    for path, digest in trace.sources.items():
        if (root / path).is_file():
            text = importlib.util.decode_source((root / path).read_bytes())
            if source_digest(text) != digest and (check.target or not check.port):
                problem = phrase("the trace is out of date: {path} has changed", path=path)
                raise UserError(labelled(str(check.replay), clauses(problem, _AGAIN)))
        elif not check.port:
            advice = phrase("run this in the project's folder, or give --root or --port")
            raise UserError(
                phrase(
                    "{path}: the trace's source is not here; {advice}",
                    path=root / path,
                    advice=advice,
                )
            )
