"""What becomes of one file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from ..findings import Code, Finding
from ..phrases import phrase

Sources = Mapping[PurePosixPath, bytes]


class Outline(bytes):
    """A source that is only there for the analysis of others, and has no result."""


@dataclass
class FileResult:
    path: PurePosixPath
    source: bytes
    output: bytes
    findings: list[Finding] = field(default_factory=list)
    support: set[str] = field(default_factory=set)  # the names of ms_support that it uses
    line_map: dict[int, int] = field(default_factory=dict)
    reached: set[object] = field(default_factory=set)
    uses: int = 0  # of PyTorch, that were rewritten or flagged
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


def file_finding(
    path: PurePosixPath,
    code: Code,
    message: str,
    advice: str = "",
    line: int = 1,
    column: int = 1,
    api: str = "file",
) -> Finding:
    """One whose position is the same in the source and the output."""
    details = code.label, code.severity, api, message, advice
    return Finding(str(path), line, column, *details, line, column)


class Unconvertible(Exception):
    """Why a file is copied as it is."""

    def __init__(
        self, code: Code, problem: str, advice: str, line: int = 1, column: int = 1
    ) -> None:
        super().__init__(code, problem, advice, line, column)

    @property
    def is_our_fault(self) -> bool:
        return self.args[0] is Code.INTERNAL

    def finding(self, path: PurePosixPath) -> Finding:
        return file_finding(path, *self.args)

    def result(self, path: PurePosixPath, source: bytes) -> FileResult:
        return FileResult(path, source, source, [self.finding(path)])


def internal_error(cause: str) -> Unconvertible:
    advice = phrase(
        "Report this with the file, and convert it by hand or leave it out with --exclude"
    )
    return Unconvertible(
        Code.INTERNAL, phrase("tomind failed on this file: {cause}", cause=cause), advice
    )


def with_findings(results: list[FileResult], findings: list[Finding]) -> list[FileResult]:
    """In order of path. A path that has no result gets an empty one to carry its findings."""
    by_path = {result.path: result for result in results}
    for finding in findings:
        path = PurePosixPath(finding.path)
        result = by_path.setdefault(path, FileResult(path, b"", b"", is_code=False))
        result.findings = sorted([*result.findings, finding])
    return sorted(by_path.values(), key=lambda result: result.path)
