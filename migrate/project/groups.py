"""Convert files that import each other. A file that cannot be converted costs only itself."""

import difflib
import gc
import re
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TypeVar

from ..analysis.compaction import Compactor
from ..analysis.layout import DEPENDENCIES, Layout, is_dependency
from ..analysis.names import Names
from ..analysis.project import Project
from ..analysis.reach import SIGNS_OF_ARRAYS
from ..analysis.remembering import forget_all
from ..analysis.scopes import SourceFile
from ..maps.entries import SUPPORT
from ..maps.table import load_table
from ..rewrite.engine import convert_file
from ..rewrite.options import Options
from ..rewrite.view import Decisions
from . import validity
from .dependencies import library_findings
from .results import FileResult, Outline, Sources, Unconvertible, internal_error
from .support.finders import is_signed

Result = TypeVar("Result")
# Told each file before it is read and before it is rewritten, and None for work on them all.
Announce = Callable[[PurePosixPath | None], None]

# libcst and the analysis recurse once for each level of nesting, and for each term of a sum.
_STACK_BYTES, _RECURSION_LIMIT = 255 * 2**20, 100_000
_LARGE_GROUP = 2**22  # bytes, or about 100,000 lines
_DEEP_THREAD = "tomind-deep-stack"
_MAY_MEET_TENSORS = re.compile(rf"torch|\.(?:{'|'.join(SIGNS_OF_ARRAYS)}|size)\b".encode())
_IMPORTS_MINDSPORE = re.compile(
    rf"^[ \t]*(?:import|from) +(?:mindspore|{SUPPORT})\b".encode(), re.MULTILINE
)


def convert_group(
    sources: Sources, layout: Layout, options: Options, announce: Announce = lambda path: None
) -> list[FileResult]:
    try:
        return with_deep_stack(lambda: _Group(sources, layout, options, announce).convert())
    finally:
        forget_all()


def is_large(group: Sources) -> bool:
    """Whether its memory matters more than a few percent of its time."""
    return sum(map(len, group.values())) > _LARGE_GROUP


class _Group:
    def __init__(
        self, sources: Sources, layout: Layout, options: Options, announce: Announce
    ) -> None:
        self.sources, self.layout, self.options, self.announce = sources, layout, options, announce
        self.table = load_table(options.maps).in_style(options.style, options.target)
        self.files: dict[PurePosixPath, SourceFile] = {}
        self.results: dict[PurePosixPath, FileResult] = {}

    def convert(self) -> list[FileResult]:
        self._parse()
        # An error leaves the analysis half done, so the other files start with a new one.
        wanted = {path for path, source in self.sources.items() if type(source) is not Outline}
        while todo := [path for path in self.files if path in wanted and path not in self.results]:
            self._convert_until_error(todo)
        return [result for path, result in self.results.items() if path in wanted]

    def _parse(self) -> None:
        may_use_torch = self.options.maps or any(
            is_dependency(path) or _MAY_MEET_TENSORS.search(source)
            for path, source in self.sources.items()
        )
        compactor = Compactor() if is_large(self.sources) else None
        for path, source in self.sources.items():
            self.announce(path)
            try:
                validity.check_text(source)
                if may_use_torch or validity.compile_error(source):
                    self.files[path] = validity.parse(path, source)
                    if compactor:
                        compactor.compact(self.files[path])
                else:
                    self.results[path] = self._unchanged(path)
            except Exception as error:
                self._give_up(path, error)

    def _convert_until_error(self, todo: list[PurePosixPath]) -> None:
        self.announce(None)
        path, names = todo[0], Names(self.files, self.layout, self.table)
        try:
            project, decisions = Project(names), Decisions()
            for path in todo:
                self.announce(path)
                names.focus = self.files[path]
                try:
                    self.results[path] = self._converted(project, self.files[path], decisions)
                except Unconvertible as reason:
                    self._give_up(path, reason)
        except Exception as error:
            culprit = names.focus.path if names.focus else path
            if culprit != path:
                self.files.pop(culprit)
            self._give_up(culprit, error)

    def _converted(self, project: Project, file: SourceFile, decisions: Decisions) -> FileResult:
        source = self.sources[file.path]
        is_ported = _IMPORTS_MINDSPORE.search(source) and not project.reach.imports_torch(file)
        is_exposed = project.has_torch or self.options.maps or project.reach.computes(file)
        is_finder = is_signed(source) and DEPENDENCIES.name.encode() in source
        if is_ported or is_finder or not is_exposed:
            validity.check_output(file, source, source)
            return self._unchanged(file.path)
        done = convert_file(project, file, self.options, decisions)
        output = source
        if done.text is not None:
            encoding = file.module.encoding
            output = _with_own_spacing(
                source, *(t.encode(encoding) for t in (done.source, done.text))
            )
        validity.check_output(file, source, output)
        details = done.findings, done.support, done.line_map, done.reached, done.uses
        return FileResult(file.path, source, output, *details)

    def _unchanged(self, path: PurePosixPath) -> FileResult:
        source = self.sources[path]
        return FileResult(
            path, source, source, library_findings(path, source, self.layout, self.table)
        )

    def _give_up(self, path: PurePosixPath, error: Exception) -> None:
        if not isinstance(error, Unconvertible):
            reason = internal_error(f"{type(error).__name__}: {error}")
        else:
            reason = error
        if self.options.strict and reason.is_our_fault:
            raise error
        self.results[path] = reason.result(path, self.sources[path])


def _with_own_spacing(source: bytes, printed_source: bytes, output: bytes) -> bytes:
    """libcst drops some whitespace, as in `except E :`. Lines that are untouched get it back."""
    if printed_source == source:
        return output
    own, printed, new = (
        data.splitlines(keepends=True) for data in (source, printed_source, output)
    )
    if len(own) == len(printed):
        for start, new_start, size in difflib.SequenceMatcher(
            None, printed, new
        ).get_matching_blocks():
            new[new_start : new_start + size] = own[start : start + size]
    output = b"".join(new)
    return output + b"\r" * (source.endswith(b"\r") and not output.endswith(b"\r"))


def with_deep_stack(work: Callable[[], Result]) -> Result:
    """Also with no warnings about the user's code, and no collections of a tree that is in use."""
    if threading.current_thread().name == _DEEP_THREAD:
        return work()
    outcome: list[Result | BaseException] = []

    def run() -> None:
        try:
            outcome.append(work())
        except BaseException as error:
            outcome.append(error)

    # Python keeps frames in blocks of 16 KB, and maps and unmaps one each time that a recursion
    # crosses an edge. A first frame that is this large gets a block with room for all the others.
    run.__code__ = run.__code__.replace(co_stacksize=2**17)
    limit, size = sys.getrecursionlimit(), threading.stack_size(_STACK_BYTES)
    collects = gc.isenabled()
    sys.setrecursionlimit(_RECURSION_LIMIT)
    gc.disable()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            thread = threading.Thread(target=run, name=_DEEP_THREAD, daemon=True)
            thread.start()
            thread.join()
    finally:
        threading.stack_size(size)
        sys.setrecursionlimit(limit)
        if collects:
            gc.enable()
    if isinstance(outcome[0], BaseException):
        raise outcome[0]
    return outcome[0]
