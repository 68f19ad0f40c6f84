"""The review page of a conversion. Its script draws one file at a time, so large ones open fast."""

import hashlib
from dataclasses import astuple, dataclass, field
from typing import Any

from ...explain import comparison
from ...findings import BASELINE, SEVERITIES, SEVERITY_WORDS, UNSUPPORTED, Code, Finding
from ...language import translated
from ...maps.table import Table
from ...phrases import phrase
from ...project.conversion import FileResult
from .. import baseline
from ..marks import marks_of
from ..review import Cause, Review, causes_of, text_lines
from .rendering import render
from .side_by_side import rows


@dataclass
class Folder:
    folders: dict[str, "Folder"] = field(default_factory=dict)
    files: dict[str, int] = field(default_factory=dict)  # each with its number in the page


def as_html(review: Review) -> bytes:
    shown = [result for result in review.results if result.findings or _is_changed(result)]
    shown.sort(key=_tree_order)
    kinds = {kind: SEVERITY_WORDS[kind] for kind in reversed(SEVERITIES)} | {
        "settled": phrase("settled")
    }
    data = {
        "kinds": kinds,
        "project": hashlib.sha256(bytes(review.root.resolve())).hexdigest()[:12],
        "baselineVersion": baseline.VERSION,
        "titles": {code.label: code.title for code in Code},
        "paths": [str(result.path) for result in shown],
        **_findings(review, shown),
    }
    return render(
        "convert.html",
        ["convert.css"],
        ["ticks.js", "findings.js", "diff.js", "overview.js", "convert.js"],
        name=review.root.resolve().name,
        estimate=review.estimate,
        dependencies=[(each, causes_of(each.findings)) for each in review.dependencies],
        tree=_tree(shown),
        unchanged=len(review.results) - len(shown),
        data=translated(data),
        kinds=kinds,
        diffs=map(_diff, shown),
    )


def _is_changed(result: FileResult) -> bool:
    return result.output != result.source


def _tree_order(result: FileResult) -> list[tuple[bool, str]]:
    return [*((False, name) for name in result.path.parent.parts), (True, result.path.name)]


def _diff(result: FileResult) -> dict[str, Any]:
    # A file that is data, or was refused for its size, would only swell the page.
    has_text = _is_changed(result) or len(result.source) < 2**18
    before, after = (
        text_lines(data) if has_text else [] for data in (result.source, result.output)
    )
    cells = {heading: cell for cell, heading in result.cells.items()}
    return {
        "rows": rows(before, after, result.line_map),
        "changed": _is_changed(result),
        "cells": cells,
    }


def _tree(results: list[FileResult]) -> Folder:
    root = Folder()
    for number, result in enumerate(results):
        folder = root
        for name in result.path.parent.parts:
            folder = folder.folders.setdefault(name, Folder())
        folder.files[result.path.name] = number
    return root


def _findings(review: Review, shown: list[FileResult]) -> dict[str, Any]:
    causes = causes_of(review.all_findings)
    cause_of = {finding: n for n, cause in enumerate(causes) for finding in cause.findings}
    cards: dict[tuple[str, int | None], int] = {}
    marks, findings = marks_of(review), []
    for file, result in enumerate(shown):
        for finding in result.findings:
            mark = marks[finding]
            spelling = _spelling_of(review.table, result, finding)
            findings.append(
                {
                    "names": mark.names,
                    "file": file,
                    "line": finding.line,
                    "position": review.position(finding),
                    "cause": cause_of[finding],
                    "api": finding.api,
                    "card": cards.setdefault((finding.api, spelling), len(cards)),
                    "source": mark.source,
                    "near": mark.near,
                    "context": mark.context,
                    "among": mark.among,
                    "settledBy": review.settled.get(finding),
                }
            )
    in_baseline = sorted(marks[f].names[0] for f, by in review.settled.items() if by == BASELINE)
    return {
        "findings": findings,
        "baseline": hashlib.sha256(ascii(in_baseline).encode()).hexdigest()[:10],
        "causes": list(map(_cause, causes)),
        "cards": [_card(review.table, api, spelling) for api, spelling in cards],
    }


def _cause(cause: Cause) -> dict[str, Any]:
    fields = {key: getattr(cause.first, key) for key in ("code", "severity", "message", "advice")}
    return fields | {"interest": -cause.rank[1]}


def _spelling_of(table: Table, result: FileResult, finding: Finding) -> int | None:
    """Which of `comparison.spellings` was written, if any."""
    api = table.find(finding.api)
    if api is None or api.in_place or finding.severity == UNSUPPORTED:
        return None
    if finding.case is not None:
        return finding.case
    return len(api.entry.cases) if api.entry.support in result.support else None


def _card(table: Table, name: str, written: int | None) -> dict[str, Any] | None:
    """The two APIs side by side, as this use was written."""
    api = table.find(name)
    if api is None:
        return None
    entry = api.entry
    card: dict[str, Any] = {
        "pytorch": comparison.signature_of(entry),
        "nearest": comparison.nearest(entry),
        "avoid": comparison.look_alikes(entry),
    }
    if written is not None:
        spelling = comparison.spellings(entry)[written]
        card |= {"pytorch": spelling.pytorch, "mindspore": spelling.mindspore}
        card["rows"] = list(map(astuple, spelling.rows))
    return card
