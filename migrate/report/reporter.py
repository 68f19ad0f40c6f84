"""What `convert` tells: the terminal, the report files and the exit status."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..maps.table import Table
from ..project.conversion import FileResult
from . import files, terminal
from .diff import unified_diff


@dataclass(frozen=True)
class Reporting:
    reports: Sequence[Path] = ()
    diff: bool = False
    check: bool = False
    output_format: str = "full"
    fail_on: str = "review"
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()
    baseline: Path | None = None
    update_baseline: bool = False

    @property
    def writes_output(self) -> bool:
        return not (self.diff or self.check)


class Reporter:
    """Made before the conversion, so that a wrong option is refused before any work is done."""

    def __init__(self, reporting: Reporting, table: Table) -> None:
        self.reporting, self.table = reporting, table
        self.writers = [(path, files.writer_for(path)) for path in reporting.reports]

    def report(
        self,
        root: Path,
        results: list[FileResult],
        generated: Mapping[PurePosixPath, bytes],
        out: Path | None,
    ) -> int:
        """`generated` holds the files that only the output has. Returns the exit status."""
        if self.reporting.diff:
            sys.stdout.buffer.write(b"".join(map(unified_diff, results)))
            sys.stdout.flush()
        for path, writer in self.writers:
            files.write_report(path, writer(results))
        terminal.show(results, root, out)
        return int(any(finding.is_serious for result in results for finding in result.findings))
