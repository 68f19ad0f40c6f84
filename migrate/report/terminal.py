"""Findings in the terminal: a code frame for each that needs a person, and the notes in brief."""

import importlib.util
from collections import Counter
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from ..project.conversion import FileResult
from .findings import NOTE, REVIEW, UNSUPPORTED, Finding

_COLOURS = {NOTE: "cyan", REVIEW: "yellow", UNSUPPORTED: "red"}
_NOTES_SHOWN = 8


def show(results: list[FileResult], root: Path, out: Path | None) -> None:
    """With no `out`, standard output holds the diff, so this goes to standard error."""
    console = Console(stderr=out is None, soft_wrap=True, highlight=False)
    for result in results:
        serious = [finding for finding in result.findings if finding.is_serious]
        lines = _lines(result.source) if serious else []
        for finding in serious:
            console.print(_frame(finding, root, lines))
    findings = [finding for result in results for finding in result.findings]
    notes = Counter((f.code, f.api, f.message) for f in findings if not f.is_serious)
    for (code, api, message), count in notes.most_common(_NOTES_SHOWN):
        console.print(
            Text.assemble((f"{count:5} x {code} ", "cyan"), (api, "bold"), f": {message}")
        )
    if len(notes) > _NOTES_SHOWN:
        console.print(
            f"        and {len(notes) - _NOTES_SHOWN} more kinds of note; --report lists all"
        )
    counts = Counter(finding.severity for finding in findings)
    changed = sum(result.output != result.source for result in results)
    summary = (
        f"{changed} of {len(results)} Python files changed: {counts[UNSUPPORTED]} unsupported, "
        f"{counts[REVIEW]} to review, {counts[NOTE]} notes."
    )
    console.print(Text(summary + (f" Written to {out}" if out else ""), "bold"))


def _lines(source: bytes) -> list[str]:
    try:
        return importlib.util.decode_source(source).split("\n")
    except (SyntaxError, UnicodeDecodeError):
        return []


def _frame(finding: Finding, root: Path, lines: list[str]) -> Text:
    colour = _COLOURS[finding.severity]
    text = Text.assemble(
        (f"{finding.code} {finding.severity} ", f"bold {colour}"),
        (finding.api, "bold"),
        f": {finding.message}\n",
        ("  --> ", "blue"),
        f"{root / finding.path}:{finding.line}:{finding.column}\n",
    )
    for number in range(max(finding.line - 1, 1), min(finding.line, len(lines)) + 1):
        line = "".join(c if c.isprintable() else " " for c in lines[number - 1])
        text.append(f"{number:5} | ", "blue").append(line[:200] + "\n")
        if number == finding.line and finding.column < 200:
            text.append("      | ", "blue")
            text.append(" " * cell_len(line[: finding.column - 1]) + "^\n", colour)
    if finding.advice:
        text.append("      = ", "blue").append(f"{finding.advice}\n")
    return text
