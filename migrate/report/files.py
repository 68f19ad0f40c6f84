"""Reports as files, whose form follows their extension."""

import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..errors import UserError
from ..findings import Finding
from ..language import translated
from ..phrases import phrase
from ..saving import write_whole
from .diff import as_patch
from .markdown import as_markdown
from .review import Review
from .sarif import as_sarif

JSON_VERSION = 1
Writer = Callable[[Review], bytes]


def as_json(review: Review) -> bytes:
    report = {
        "version": JSON_VERSION,
        "summary": review.counts,
        "estimate": asdict(review.estimate),
        "files": [
            {"path": str(r.path), "changed": r.output != r.source, "uses": r.uses}
            for r in review.results
        ],
        "findings": [_fields(review, finding) for finding in review.findings],
        "settled": [
            _fields(review, f) | {"settled_by": by} for f, by in sorted(review.settled.items())
        ],
    }
    if review.dependencies:
        report["dependencies"] = [
            {
                "name": each.name,
                "version": each.version,
                "modules": each.modules,
                "summary": each.counts,
                "findings": list(map(_own_fields, each.findings)),
            }
            for each in review.dependencies
        ]
    return json.dumps(translated(report), indent=1).encode() + b"\n"


def _own_fields(finding: Finding) -> dict[str, Any]:
    fields = {name: value for name, value in vars(finding).items() if name != "case"}
    return fields | {"differences": [each.as_fields() for each in finding.differences]}


def _fields(review: Review, finding: Finding) -> dict[str, Any]:
    return _own_fields(finding) | dict(zip(("cell", "cell_line"), review.cell(finding) or ()))


def _as_html(review: Review) -> bytes:
    from .html.convert_page import as_html  # Jinja2 and Pygments are slow to import

    return as_html(review)


_WRITERS: dict[str, Writer] = {
    ".html": _as_html,
    ".json": as_json,
    ".sarif": as_sarif,
    ".md": as_markdown,
    ".patch": as_patch,
}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in _WRITERS:
        raise UserError(
            phrase(
                "{path}: a report's name must end in {writers}",
                path=path,
                writers=", ".join(_WRITERS),
            )
        )
    if path.is_dir():
        raise UserError(phrase("{path}: this is a folder, and a report is a file", path=path))
    return _WRITERS[path.suffix.lower()]


def write_report(path: Path, data: bytes) -> None:
    try:
        write_whole(path, data)
    except OSError as error:
        raise UserError(
            phrase("{path}: cannot be written: {cause}", path=path, cause=error.strerror)
        ) from error
