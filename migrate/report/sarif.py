"""The open findings as SARIF 2.1.0, for code scanning and editors."""

import json
import os
from importlib import metadata
from typing import Any
from urllib.parse import quote

from ..findings import NOTE, REVIEW, SEVERITIES, UNSUPPORTED, Code, Finding
from ..language import say, translated
from ..phrases import phrase
from .marks import Mark, marks_of
from .review import Review

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {NOTE: "note", REVIEW: "warning", UNSUPPORTED: "error"}
MOST_RESULTS = 25_000  # GitHub refuses a run with more
_ROOT = "%SRCROOT%"
_RULE_INDEX = {code.label: index for index, code in enumerate(Code)}


def as_sarif(review: Review) -> bytes:
    driver = {"name": "tomind", "version": metadata.version("tomind"), "rules": [*map(_rule, Code)]}
    listed, marks = review.listed, marks_of(review)
    kept = set(sorted(listed, key=lambda f: -SEVERITIES.index(f.severity))[:MOST_RESULTS])
    run: dict[str, Any] = {
        "tool": {"driver": driver},
        "originalUriBaseIds": {_ROOT: {"uri": review.repository.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(review, f, marks[f]) for f in listed if f in kept],
    }
    if len(listed) > MOST_RESULTS:
        text = say(
            "Only the {kept:,} gravest of {all:,} findings are here; narrow them with --select",
            kept=MOST_RESULTS,
            all=len(listed),
        )
        notice = {"level": "warning", "message": {"text": text}}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notice]}]
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(translated(log), indent=1).encode() + b"\n"


def _rule(code: Code) -> dict[str, Any]:
    return {
        "id": code.label,
        "name": code.name.title().replace("_", ""),
        "shortDescription": {"text": code.title},
        "help": {
            "text": phrase(
                "{title}. For more, run `tomind explain {label}`.",
                title=code.title,
                label=code.label,
            )
        },
        "defaultConfiguration": {"level": _LEVELS[code.severity]},
    }


def _result(review: Review, finding: Finding, mark: Mark) -> dict[str, Any]:
    uri = quote(os.fsencode(review.prefix / finding.path))
    line, column, text = review.annotation(finding)
    location = {
        "artifactLocation": {"uri": uri, "uriBaseId": _ROOT},
        "region": {"startLine": line, "startColumn": column},
    }
    return {
        "ruleId": finding.code,
        "ruleIndex": _RULE_INDEX[finding.code],
        "level": _LEVELS[finding.severity],
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
        "partialFingerprints": {"tomind/v1": mark.names[0]},
        "properties": {"api": finding.api},
    }
