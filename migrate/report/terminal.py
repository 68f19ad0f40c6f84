"""Findings in the terminal, in the three forms of `--output-format`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..findings import NOTE, REVIEW, UNSUPPORTED, Code, Finding
from ..language import say, translated
from ..phrases import counted, labelled, phrase
from .review import Cause, Review, causes_of, heading

_COLOURS = {NOTE: "cyan", REVIEW: "yellow", UNSUPPORTED: "red"}
_ANNOTATIONS = {NOTE: "notice", REVIEW: "warning", UNSUPPORTED: "error"}
_FATES = {
    Code.IGNORED: phrase("Left out by .gitignore (see --no-gitignore)"),
    Code.LINKED: phrase("Linked, not copied"),
}
_NOTES_SHOWN, _PLACES_SHOWN, _LINE_WIDTH = 5, 4, 200


def printable(text: str) -> str:
    """In the user's language, and so that no name or text can move the cursor or start a line."""
    return "".join(c if c.isprintable() else " " for c in translated(text))


class Screen:
    def __init__(self, review: Review, to_stderr: bool) -> None:
        self.review = review
        self.console = Console(stderr=to_stderr, soft_wrap=True, highlight=False)

    def show_findings(self, output_format: str) -> None:
        """Unless they are asked for, notes are left out or summed up."""
        findings, listed = self.review.findings, self.review.listed
        if output_format == "full":
            parts = [self._frame(cause) for cause in causes_of(listed)]
            parts += (
                [] if self.review.with_notes else _brief([f for f in findings if not f.is_serious])
            )
        elif output_format == "concise":
            parts = [self._concise(finding) for finding in listed]
        else:
            parts = [Text(self._annotation(finding)) for finding in listed]
        for part in parts:
            self.console.print(part)

    def show_summary(self, remarks: list[str], out: Path | None, reports: Sequence[Path]) -> None:
        review, estimate = self.review, self.review.estimate
        for remark in (*remarks, *self._not_copied()):
            self.console.print(Text(printable(remark), "yellow"))
        for line in self._dependencies():
            self.console.print(Text(printable(line)))
        counts = {"changed": estimate.changed_files, "files": counted(estimate.files, "file")}
        if out:
            text = say("{changed:,} of {files} changed: {tally}.", tally=review.tally, **counts)
        else:
            text = say(
                "{changed:,} of {files} would change: {tally}.", tally=review.tally, **counts
            )
        self.console.print(Text(text, "bold"))
        self.console.print(Text(printable(str(estimate))))
        if written := ", ".join(str(path) for path in (out, *reports) if path):
            self.console.print(Text(printable(phrase("Written to {paths}", paths=written))))

    def _dependencies(self) -> Iterator[str]:
        dependencies = self.review.dependencies
        for each in dependencies:
            yield phrase("{text}.", text=each)
            yield from (f"  {f.path}: {f.code} {translated(f.message)}" for f in each.unconverted)
        if any(each.findings for each in dependencies):
            yield phrase(
                "These are not counted below. Each is a comment at its line, and in the reports."
            )

    def _not_copied(self) -> Iterator[str]:
        """Only notes, but a program that misses its data does not say where it went."""
        for code, fate in _FATES.items():
            if paths := [f.path for f in self.review.findings if f.code == code.label]:
                rest = len(paths) - _PLACES_SHOWN
                shown = ", ".join(paths[:_PLACES_SHOWN])
                more = phrase("{paths} and {rest:,} more", paths=shown, rest=rest)
                yield labelled(fate, more if rest > 0 else shown)

    def _place(self, finding: Finding) -> str:
        path, position = self.review.root / finding.path, self.review.position(finding)
        return printable(f"{path}:{position}:{finding.column}")

    def _concise(self, finding: Finding) -> Text:
        return Text.assemble(
            (f"{self._place(finding)}: ", "bold"),
            (finding.code, f"bold {_COLOURS[finding.severity]}"),
            printable(f" {finding.api}: {translated(finding.text)}"),
        )

    def _annotation(self, finding: Finding) -> str:
        """A workflow command of GitHub Actions."""
        line, column, text = self.review.annotation(finding)
        properties = {
            "title": f"tomind {finding.code}",
            "file": str(self.review.prefix / finding.path),
            "line": str(line),
            "col": str(column),
        }
        listed = ",".join(f"{key}={_escaped(value, ':,')}" for key, value in properties.items())
        message = _escaped(text, "")
        return printable(f"::{_ANNOTATIONS[finding.severity]} {listed}::{message}")

    def _frame(self, cause: Cause) -> Text:
        finding, *others = cause.findings
        colour = _COLOURS[finding.severity]
        text = Text.assemble(
            (f"{heading(finding)} ", f"bold {colour}"),
            (finding.api, "bold"),
            f": {printable(finding.message)}\n",
            ("  --> ", "blue"),
            f"{self._place(finding)}\n",
        )
        _, shown = self.review.cell(finding) or (None, finding.line)
        for back in (1, 0) if shown > 1 else (0,):
            line = printable(self.review.line(finding.path, finding.line - back)[:_LINE_WIDTH])
            text.append(f"{shown - back:5} | ", "blue").append(f"{line}\n")
        if finding.column <= _LINE_WIDTH:
            text.append("      | ", "blue")
            text.append(" " * cell_len(line[: finding.column - 1]) + "^\n", colour)
        asides = [phrase("help: {advice}", advice=finding.advice)] if finding.advice else []
        done = (labelled(each.argument, each.done) for each in finding.differences if each.done)
        asides += [phrase("done: {what}", what=what) for what in dict.fromkeys(done)]
        if others:
            asides.append(phrase("{extent} have this cause; the others:", extent=cause.extent))
        for aside in asides:
            text.append("      = ", "blue").append(f"{printable(aside)}\n")
        for other in others[:_PLACES_SHOWN]:
            api = "" if other.api == finding.api else f" {other.api}"
            text.append(f"        {self._place(other)}{api}\n")
        if len(others) > _PLACES_SHOWN:
            rest = len(others) - _PLACES_SHOWN
            more = say("and {rest:,} more, which --output-format concise lists", rest=rest)
            text.append(f"        {more}\n")
        return text


def _brief(notes: list[Finding]) -> list[Text]:
    causes = causes_of(notes)
    lines = [
        Text.assemble(
            (f"{len(cause.findings):5} x {cause.first.code} ", "cyan"),
            (cause.first.api, "bold"),
            f": {printable(cause.first.message)}",
        )
        for cause in causes[:_NOTES_SHOWN]
    ]
    if len(causes) > _NOTES_SHOWN:
        rest = counted(len(causes) - _NOTES_SHOWN, "more kind")
        more = say("and {kinds} of note, which --report review.html shows", kinds=rest)
        lines.append(Text(f"        {more}"))
    return lines


def _escaped(text: str, reserved: str) -> str:
    return "".join(f"%{ord(c):02X}" if c in f"%\r\n{reserved}" else c for c in text)
