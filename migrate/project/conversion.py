"""Convert Python sources in memory. A file that cannot be converted costs only itself."""

import sys
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import TypeVar

import libcst as cst

from ..analysis.binder import bind
from ..analysis.layout import Layout
from ..analysis.project import Project
from ..analysis.scopes import SourceFile
from ..maps.table import load_table
from ..report.findings import Code, Finding
from ..rewrite.context import Options
from ..rewrite.engine import convert_file

Sources = Mapping[PurePosixPath, bytes]
Result = TypeVar("Result")

# libcst and the analysis recurse once for each level of nesting, and for each term of a sum.
_STACK_BYTES, _RECURSION_LIMIT = 512 * 2**20, 100_000


@dataclass
class FileResult:
    path: PurePosixPath
    source: bytes
    output: bytes
    findings: list[Finding] = field(default_factory=list)
    support: set[str] = field(default_factory=set)  # the names of ms_support that it uses
    line_map: dict[int, int] = field(default_factory=dict)
    reached: set[object] = field(default_factory=set)
    is_code: bool = True  # False for a list of requirements, or data that has a finding
    # For a notebook, `source`, `output` and all lines are those of its cells as one script.
    # These are the two files' own bytes, and the script's line of each cell's heading.
    saved: tuple[bytes, bytes] | None = None
    cells: dict[int, int] = field(default_factory=dict)

    @property
    def on_disk(self) -> tuple[bytes, bytes]:
        """The source and the output as files, for a patch."""
        return self.saved or (self.source, self.output)

    def cell_of(self, line: int) -> tuple[int, int] | None:
        """The notebook cell that holds a line of `source`, and the line within it, from 1."""
        above = [(cell, line - heading) for cell, heading in self.cells.items() if heading < line]
        return above[-1] if above else None

    uses: int = 0  # of PyTorch, that were rewritten or flagged


def unconverted(
    path: PurePosixPath, source: bytes, code: Code, problem: str, line: int = 1, column: int = 1
) -> FileResult:
    advice = "Fix the file and convert again" if code is Code.UNREADABLE else "Convert it by hand"
    details = code.label, code.severity, "file", problem, advice
    return FileResult(
        path, source, source, [Finding(str(path), line, column, *details, line, column)]
    )


def convert_group(sources: Sources, layout: Layout, options: Options) -> list[FileResult]:
    """For files that import each other."""
    return _with_deep_stack(lambda: _convert_group(sources, layout, options))


def _convert_group(sources: Sources, layout: Layout, options: Options) -> list[FileResult]:
    results: list[FileResult] = []
    files: dict[PurePosixPath, SourceFile] = {}
    for path, source in sources.items():
        try:
            files[path] = bind(path, source)
        except (cst.ParserSyntaxError, cst.CSTValidationError, SyntaxError, ValueError) as error:
            results.append(_unreadable(path, source, error))
    project = Project(files, layout, load_table(options.maps))
    is_relevant = project.has_torch or bool(options.maps)
    for path, file in files.items():
        source = sources[path]
        if not is_relevant:
            results.append(FileResult(path, source, source))
            continue
        try:
            done = convert_file(project, file, options)
            output = source if done.text is None else done.text.encode(file.module.encoding)
        except Exception as error:  # a fault of ours must not cost the other files
            if options.strict:
                raise
            problem = f"tomind failed on this file: {type(error).__name__}: {error}"
            results.append(unconverted(path, source, Code.INTERNAL, problem))
        else:
            details = done.findings, done.support, done.line_map, done.reached
            results.append(FileResult(path, source, output, *details, uses=done.uses))
    return results


def _unreadable(path: PurePosixPath, source: bytes, error: Exception) -> FileResult:
    # Python's own message is plainer than libcst's, and its line is more often right.
    try:
        compile(source, str(path), "exec", dont_inherit=True)
    except SyntaxError as own:
        line, column = own.lineno or 1, own.offset or 1
        return unconverted(path, source, Code.UNREADABLE, own.msg, max(line, 1), max(column, 1))
    except ValueError:
        pass
    problem = getattr(error, "message", str(error)).splitlines()[0]
    return unconverted(path, source, Code.UNREADABLE, problem, getattr(error, "raw_line", 1))


def _with_deep_stack(work: Callable[[], Result]) -> Result:
    outcome: list[Result | BaseException] = []

    def run() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            outcome.append(error)

    limit, size = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    try:
        thread = threading.Thread(target=run, daemon=True)
        thread.start()
        thread.join()
    finally:
        threading.stack_size(size)
        sys.setrecursionlimit(limit)
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]


def convert_sources(sources: Sources, options: Options, root_name: str = "") -> list[FileResult]:
    """In this process, one group after another."""
    layout = Layout(sources, root_name)
    groups = ({path: sources[path] for path in group} for group in layout.connected(sources))
    results = [result for group in groups for result in convert_group(group, layout, options)]
    return sorted(results, key=lambda result: result.path)
