"""One conversion, as every form of report sees it."""

import importlib.util
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePosixPath

from ..analysis.layout import DEPENDENCIES
from ..findings import NOTE, REVIEW, SEVERITIES, SEVERITY_WORDS, UNSUPPORTED, Finding
from ..language import say, translated
from ..maps.table import Table
from ..phrases import counted, phrase
from ..project.conversion import FileResult


def heading(finding: Finding) -> str:
    return f"{finding.code} {translated(SEVERITY_WORDS[finding.severity])}"


def text_lines(source: bytes) -> list[str]:
    try:
        text = importlib.util.decode_source(source)
    except (SyntaxError, UnicodeDecodeError):  # the file has a finding that says so
        text = source.decode("utf-8", "replace")
    return text.removesuffix("\n").split("\n")


@dataclass
class Cause:
    """Findings that say the same thing, and so need one decision."""

    findings: list[Finding]

    @property
    def first(self) -> Finding:
        return self.findings[0]

    @property
    def apis(self) -> list[str]:
        return [api for api, _ in Counter(f.api for f in self.findings).most_common()]

    @property
    def subject(self) -> str:
        first, *others = self.apis
        rest = counted(len(others), "other API")
        return phrase("{first} and {second}", first=first, second=rest) if others else first

    @property
    def extent(self) -> str:
        files = len({finding.path for finding in self.findings})
        places = counted(len(self.findings), "place")
        return phrase("{places} in {files}", places=places, files=counted(files, "file"))

    @property
    def rank(self) -> tuple[int, int]:
        """The most severe first; of notes, those that teach something."""
        first = self.first
        return -SEVERITIES.index(first.severity), 0 if first.is_serious else -first.interest


def causes_of(findings: Iterable[Finding]) -> list[Cause]:
    """By rank, and then the most frequent first."""
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        # Any other note needs its API to make sense.
        api = "" if finding.is_serious or finding.is_assumption else finding.api
        groups.setdefault((finding.code, api, finding.message, finding.advice), []).append(finding)
    return sorted(
        map(Cause, groups.values()),
        key=lambda cause: (cause.rank, -len(cause.findings)),
    )


@dataclass(frozen=True)
class Estimate:
    """How much converts. Settling a finding does not change it."""

    files: int
    changed_files: int
    files_with_work: int
    uses: int
    converted_uses: int

    @property
    def share(self) -> str:
        # Rounded down, so that only a whole conversion reads 100%.
        return f"{1000 * self.converted_uses // self.uses / 10:g}%" if self.uses else ""

    def __str__(self) -> str:
        uses = phrase(
            "{converted:,} of {uses} of PyTorch ({share}) convert with nothing to check",
            converted=self.converted_uses,
            uses=counted(self.uses, "use"),
            share=self.share,
        )
        return phrase(
            "{uses}; {clean:,} of {files} need no work.",
            uses=uses if self.uses else phrase("No use of PyTorch was found"),
            clean=self.files - self.files_with_work,
            files=counted(self.files, "file"),
        )


@dataclass(frozen=True)
class Dependency:
    """A package that was converted too. Its findings are apart, since most are never reached."""

    name: str
    version: str | None
    modules: int
    findings: list[Finding]

    @property
    def title(self) -> str:
        return f"{self.name} {self.version}" if self.version else self.name

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(finding.severity for finding in self.findings)
        return {severity: counts[severity] for severity in (REVIEW, UNSUPPORTED)}

    def __str__(self) -> str:
        return phrase(
            "{title}, in {folder}: {modules}; {unsupported:,} unsupported, {review:,} to review",
            title=self.title,
            folder=DEPENDENCIES,
            modules=counted(self.modules, "module"),
            **self.counts,
        )

    @property
    def unconverted(self) -> list[Finding]:
        """About whole files."""
        return [finding for finding in self.findings if finding.api == "file"]


@dataclass
class Review:
    root: Path
    results: list[FileResult]
    generated: Mapping[PurePosixPath, bytes]  # the files that only the output has
    table: Table
    dependencies: Sequence[Dependency] = ()
    settled: dict[Finding, str] = field(default_factory=dict)  # each with what settled it
    with_notes: bool = False  # they were asked for
    _lines: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def all_findings(self) -> list[Finding]:
        return [finding for result in self.results for finding in result.findings]

    @property
    def findings(self) -> list[Finding]:
        """Those that are still open."""
        settled = self.settled
        return [finding for finding in self.all_findings if not settled or finding not in settled]

    @property
    def listed(self) -> list[Finding]:
        """Those that the terminal and a code host show one by one."""
        return [finding for finding in self.findings if self.with_notes or finding.is_serious]

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(finding.severity for finding in self.findings)
        return {severity: counts[severity] for severity in SEVERITIES}

    @property
    def tally(self) -> str:
        counts = self.counts
        text = phrase(
            "{unsupported:,} unsupported, {review:,} to review, {notes}",
            unsupported=counts[UNSUPPORTED],
            review=counts[REVIEW],
            notes=counted(counts[NOTE], "note"),
        )
        settled = len(self.settled)
        return (
            phrase("{text}, {settled:,} settled", text=text, settled=settled) if settled else text
        )

    @cached_property
    def estimate(self) -> Estimate:
        flagged = [
            len({(f.line, f.column, f.api) for f in result.findings if f.is_serious})
            for result in self.results
        ]
        return Estimate(
            # Data that only has a note is no file to convert.
            files=sum(
                bool(count or r.is_code or r.output != r.source)
                for r, count in zip(self.results, flagged)
            ),
            changed_files=sum(result.output != result.source for result in self.results),
            files_with_work=sum(map(bool, flagged)),
            uses=sum(result.uses for result in self.results),
            converted_uses=sum(max(r.uses - n, 0) for r, n in zip(self.results, flagged)),
        )

    @cached_property
    def _by_path(self) -> dict[str, FileResult]:
        return {str(result.path): result for result in self.results}

    def line(self, path: str, number: int) -> str:
        """Of the source. Empty past either end."""
        lines = self.lines(path)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = text_lines(self._by_path[path].source)
        return self._lines[path]

    def cell(self, finding: Finding) -> tuple[int, int] | None:
        """In a notebook, the cell and the line within it."""
        return self._by_path[finding.path].cell_of(finding.line)

    def position(self, finding: Finding) -> str:
        cell = self.cell(finding)
        return say("cell {cell}:{line}", cell=cell[0], line=cell[1]) if cell else str(finding.line)

    def annotation(self, finding: Finding) -> tuple[int, int, str]:
        """Line, column and text for a code host, which knows no cells."""
        text = f"{finding.api}: {translated(finding.text)}"
        if cell := self.cell(finding):
            return (
                1,
                1,
                say("cell {cell}, line {line}: {text}", cell=cell[0], line=cell[1], text=text),
            )
        return finding.line, finding.column, text

    @cached_property
    def repository(self) -> Path:
        """The folder that a code host's paths start from."""
        root = self.root.resolve()
        return next((each for each in (root, *root.parents) if (each / ".git").exists()), root)

    @cached_property
    def prefix(self) -> PurePosixPath:
        """The source root, within the repository."""
        return PurePosixPath(self.root.resolve().relative_to(self.repository).as_posix())
