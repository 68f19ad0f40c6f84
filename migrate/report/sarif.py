"""The open findings as SARIF 2.1.0, for code scanning and editors."""

import json
import os
from importlib import metadata
from typing import Any
from urllib.parse import quote

from .findings import NOTE, REVIEW, UNSUPPORTED, Code, Finding
from .review import Review

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {NOTE: "note", REVIEW: "warning", UNSUPPORTED: "error"}
_ROOT = "%SRCROOT%"
_RULE_INDEX = {code.label: index for index, code in enumerate(Code)}


def as_sarif(review: Review) -> bytes:
    driver = {"name": "tomind", "version": metadata.version("tomind"), "rules": [*map(_rule, Code)]}
    run = {
        "tool": {"driver": driver},
        "originalUriBaseIds": {_ROOT: {"uri": review.repository.as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": [_result(review, finding) for finding in review.findings],
    }
    log = {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=1).encode() + b"\n"


def _rule(code: Code) -> dict[str, Any]:
    return {
        "id": code.label,
        "name": code.name.title().replace("_", ""),
        "shortDescription": {"text": code.title},
        "help": {"text": f"{code.title}. For more, run `tomind explain {code.label}`."},
        "defaultConfiguration": {"level": _LEVELS[code.severity]},
    }


def _result(review: Review, finding: Finding) -> dict[str, Any]:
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
        "properties": {"api": finding.api},
    }
