"""Keep a trace for later, and make sure that a kept one is still the check's."""

import ast
import importlib.util
import os
import shutil
import tempfile
from pathlib import Path

from ..errors import UserError
from .check import Check
from .course import COURSE, UNWATCHED
from .job import source_digest
from .trace import INDEX, TENSOR_FILES, Trace

_AGAIN = "record it again, with --record or --update-traces"


def require_room(folder: Path) -> None:
    """Only a trace is ever replaced."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder}: this is a file, and a trace is a folder")
    for path in folder.iterdir() if folder.exists() else ():
        if path.name == UNWATCHED and path.is_dir():
            require_room(path)
        elif path.name not in (INDEX, COURSE) and not path.match(TENSOR_FILES):
            raise UserError(f"{folder}: it holds {path.name}, which is no part of a trace")


def keep_trace(trace: Path, folder: Path) -> None:
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".tomind-") as beside:
            draft = shutil.copytree(trace, Path(beside, "new"))
            if folder.exists():
                os.replace(folder, Path(beside, "old"))
            os.replace(draft, folder)
    except OSError as error:
        raise UserError(f"{folder}: cannot be written: {error.strerror or error}") from error


def require_plain(expression: str, check: Check) -> None:
    """A trace may come from elsewhere, so what it names is run only if that is a plain call."""
    called = ast.parse(expression or "script", mode="eval").body
    arguments: list[ast.expr] = []
    if isinstance(called, ast.Call):
        arguments = [*called.args, *(each.value for each in called.keywords)]
        called = called.func
    parts = (part for argument in arguments for part in ast.walk(argument))
    if not isinstance(called, ast.Name) or any(isinstance(p, ast.Name | ast.Call) for p in parts):
        problem = f"its model, {expression}, is more than a call with literals"
        raise UserError(f"{check.replay}: {problem}; name the model on the command line")


def require_current(trace: Trace, check: Check, target: str, root: Path) -> None:
    """A port may be checked where the original's source is not."""
    recorded = {"target": trace.target, **trace.settings}
    for name, value in {"target": target, **check.recorded_settings}.items():
        if value != recorded.get(name) and value != getattr(Check(), name):
            was = f"`{name}` was {recorded.get(name)!r}, and is now {value!r}"
            raise UserError(f"{check.replay}: the trace is out of date: {was}; {_AGAIN}")
    for path, digest in trace.sources.items():
        if (root / path).is_file():
            text = importlib.util.decode_source((root / path).read_bytes())
            if source_digest(text) != digest and (check.target or not check.port):
                problem = f"the trace is out of date: {path} has changed"
                raise UserError(f"{check.replay}: {problem}; {_AGAIN}")
        elif not check.port:
            advice = "run this in the project's folder, or give --root or --port"
            raise UserError(f"{root / path}: the trace's source is not here; {advice}")
