"""The commands as functions. Each imports what it needs when called, so help stays quick."""

from __future__ import annotations

import io
import tokenize
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NamedTuple

from .choices import Grad, Style, Target
from .errors import UserError
from .phrases import plain

if TYPE_CHECKING:
    from .findings import Finding
    from .project.results import FileResult
    from .rewrite.options import Options
    from .verify.result import Result


class Conversion(NamedTuple):
    out: Path | None  # None if nothing was written
    files: list[FileResult]
    dependency_files: tuple[FileResult, ...] = ()  # their findings are not among `findings`

    @property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings]


def convert(
    src: str | Path,
    out: str | Path | None = None,
    *,
    write: bool = True,
    grad: str = "auto",
    style: str = "auto",
    target: str | None = None,
    jit: bool = False,
    maps: Iterable[str | Path] = (),
    with_: Iterable[str | Path] = (),
    python: str | Path | None = None,
    exclude: Iterable[str] = (),
    gitignore: bool = True,
    force: bool = False,
    jobs: int | None = None,
) -> Conversion:
    """Convert a folder, a Python file or a notebook. Raises UserError if it cannot run."""
    from .project.pipeline import TreeOptions, convert_tree

    if jobs is not None and jobs < 1:
        raise UserError(f"jobs must be at least 1, not {jobs}")
    patterns = (exclude,) if isinstance(exclude, str) else tuple(exclude)
    packages = (with_,) if isinstance(with_, str | Path) else with_
    wanted = tuple(each if isinstance(each, str) else str(each.absolute()) for each in packages)
    interpreter = None if python is None else str(python)
    tree_options = TreeOptions(patterns, gitignore, force, jobs, with_=wanted, python=interpreter)
    folder = None if out is None else Path(out)
    done = convert_tree(
        Path(src), folder, _options(grad, style, target, maps, jit), tree_options, write
    )
    theirs = tuple(_plain(result) for each in done.dependencies for result in each.results)
    return Conversion(done.out, list(map(_plain, done.results)), theirs)


def convert_code(
    code: str,
    *,
    grad: str = "auto",
    style: str = "auto",
    target: str | None = None,
    jit: bool = False,
    maps: Iterable[str | Path] = (),
) -> tuple[str, list[Finding]]:
    """The text of one module for MindSpore, and its findings."""
    from .project.conversion import convert_sources

    text = code.removeprefix("\ufeff")
    # The bytes must agree with a coding line, if the text has one.
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(text.encode()).readline)
        sources = {PurePosixPath("<code>.py"): text.encode(encoding)}
    except (SyntaxError, UnicodeError) as error:
        raise UserError(f"<code>: it does not fit its encoding: {error}") from error
    (result,) = convert_sources(sources, _options(grad, style, target, maps, jit))
    return result.output.decode(encoding), _plain(result).findings


def assert_parity(
    target: str | Path,
    port: str | Path | None = None,
    *,
    inputs: Iterable[Any] = (),
    **options: Any,
) -> Result:
    """`tomind verify` for a test: raises AssertionError, with the report, unless both sides agree.

    An input is a spec, an array or a plain value; a dict gives them by keyword. `options` are the
    command's, and `base`, the folder that paths start from. Raises UserError if it cannot run.
    """
    from .verify import assertion

    __tracebackhide__ = True
    return assertion.assert_parity(str(target), inputs, {"port": port, **options})


def _plain(result: FileResult) -> FileResult:
    """A caller gets `str` itself, and in English."""
    findings = [
        replace(f, message=plain(f.message), advice=plain(f.advice)) for f in result.findings
    ]
    return replace(result, findings=findings)


def _options(
    grad: str, style: str, target: str | None, maps: Iterable[str | Path], jit: bool
) -> Options:
    from .rewrite.options import Options

    chosen = ("grad", grad, Grad), ("style", style, Style), ("target", target or "cpu", Target)
    for name, value, kind in chosen:
        if value not in (known := [choice.value for choice in kind]):
            raise UserError(f"{name} must be one of {', '.join(known)}, not {value!r}")
    folders = (maps,) if isinstance(maps, str | Path) else maps
    return Options(grad=grad, style=style, target=target, jit=jit, maps=tuple(map(Path, folders)))
