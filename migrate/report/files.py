"""Reports as files, whose form follows their extension."""

import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from ..errors import UserError
from ..project.conversion import FileResult
from .findings import SEVERITIES

JSON_VERSION = 1
Writer = Callable[[list[FileResult]], bytes]


def as_json(results: list[FileResult]) -> bytes:
    findings = [finding for result in results for finding in result.findings]
    counts = Counter(finding.severity for finding in findings)
    report = {
        "version": JSON_VERSION,
        "summary": {severity: counts[severity] for severity in SEVERITIES},
        "files": [{"path": str(r.path), "changed": r.output != r.source} for r in results],
        "findings": [vars(finding) for finding in findings],
    }
    return json.dumps(report, indent=1).encode() + b"\n"


_WRITERS: dict[str, Writer] = {".json": as_json}


def writer_for(path: Path) -> Writer:
    if path.suffix.lower() not in _WRITERS:
        raise UserError(f"{path}: a report's name must end in {', '.join(_WRITERS)}")
    return _WRITERS[path.suffix.lower()]


def write_report(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror}") from error
