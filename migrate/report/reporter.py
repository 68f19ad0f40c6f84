"""What `convert` tells: the terminal, the report files and the exit status."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..errors import UserError
from ..findings import BASELINE, COMMENT, NOTE, OPTION, SEVERITIES, Finding
from ..maps.table import Table
from ..phrases import counted, labelled, phrase
from ..project.conversion import FileResult
from . import files, terminal
from .baseline import as_baseline, read_baseline, settled_by
from .diff import unified_diff
from .ignore_comments import directives_in
from .marks import marks_of
from .review import Dependency, Review
from .sarif import MOST_RESULTS, as_sarif
from .selection import Selection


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

    def fails_on(self, finding: Finding) -> bool:
        if self.fail_on not in SEVERITIES:
            return False
        return SEVERITIES.index(finding.severity) >= SEVERITIES.index(self.fail_on)


class Reporter:
    """Made before the conversion, so that a wrong option is refused before any work is done."""

    def __init__(self, reporting: Reporting, table: Table) -> None:
        self.reporting, self.table = reporting, table
        self.writers = [(path, files.writer_for(path)) for path in reporting.reports]
        self.selection = Selection(reporting.select, reporting.ignore, table)
        self.remarks: list[str] = []  # for the terminal, about the settling itself
        path = reporting.baseline
        if reporting.update_baseline and path is None:
            raise UserError(phrase("--update-baseline needs --baseline FILE"))
        if path and any(path.resolve() == report.resolve() for report in reporting.reports):
            raise UserError(phrase("{path}: the report would overwrite the baseline", path=path))
        is_new = path is not None and reporting.update_baseline and not path.exists()
        self.marks = read_baseline(path) if path and not is_new else []

    def report(
        self,
        root: Path,
        results: list[FileResult],
        generated: Mapping[PurePosixPath, bytes],
        out: Path | None,
        dependencies: Sequence[Dependency] = (),
    ) -> int:
        """`generated` holds the files that only the output has. Returns the exit status."""
        reporting = self.reporting
        review = Review(root, results, generated, self.table, dependencies)
        review.with_notes = reporting.fail_on == NOTE or bool(reporting.select)
        self.settle(review)
        if reporting.diff:
            sys.stdout.buffer.write(b"".join(map(unified_diff, results)))
            sys.stdout.flush()
        for path, writer in self.writers:
            files.write_report(path, writer(review))
            if writer is as_sarif and len(review.listed) > MOST_RESULTS:
                counts = {"kept": MOST_RESULTS, "all": len(review.listed)}
                text = phrase("holds the {kept:,} gravest of {all:,} findings", **counts)
                self.remarks.append(labelled(str(path), text))
        # With a diff on standard output, all else goes to standard error.
        screen = terminal.Screen(review, to_stderr=reporting.diff)
        screen.show_findings(reporting.output_format)
        screen.show_summary(self.remarks, out, reporting.reports)
        return int(any(map(reporting.fails_on, review.findings)))

    def settle(self, review: Review) -> None:
        self._settle_by_comments(review)
        left_out = [finding for finding in review.findings if not self.selection.keeps(finding)]
        if self.reporting.baseline:
            self._settle_by_baseline(review, self.reporting.baseline, set(left_out))
        review.settled = dict.fromkeys(left_out, OPTION) | review.settled

    def _settle_by_comments(self, review: Review) -> None:
        for result in review.results:
            if b"tomind:" not in result.source:
                continue
            for directive in directives_in(review.lines(str(result.path))):
                review.settled |= dict.fromkeys(filter(directive.settles, result.findings), COMMENT)
                if problem := directive.problem:
                    self.remarks.append(
                        labelled(f"{review.root / result.path}:{directive.line}", problem)
                    )

    def _settle_by_baseline(self, review: Review, path: Path, left_out: set[Finding]) -> None:
        settled = settled_by(self.marks, review, review.findings)
        review.settled |= dict.fromkeys(settled, BASELINE)
        if self.reporting.update_baseline:
            settled += [
                finding
                for finding in review.findings
                if finding not in left_out
                and (finding.is_serious or self.reporting.fails_on(finding))
            ]
            review.settled |= dict.fromkeys(settled, BASELINE)
            files.write_report(path, as_baseline(map(marks_of(review).__getitem__, settled)))
            self.remarks.append(
                phrase(
                    "{path}: now holds {findings}",
                    path=path,
                    findings=counted(len(settled), "finding"),
                )
            )
        elif stale := len(self.marks) - len(settled):
            self.remarks.append(
                phrase(
                    "{path}: {findings} no longer found",
                    path=path,
                    findings=counted(stale, "settled finding"),
                )
            )
