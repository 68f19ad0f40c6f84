"""Results as files, whose form follows their extension."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from xml.etree import ElementTree

from ..errors import UserError
from ..language import translated
from ..phrases import phrase
from ..report.terminal import printable
from . import wording
from .result import DIFFER, ERROR, Result
from .terminal import as_text

JSON_VERSION = 1
Writer = Callable[[Sequence[Result]], bytes]


def as_json(results: Sequence[Result]) -> bytes:
    checks = [
        {
            "verdict": result.verdict,
            "compared": result.compared,
            "first_divergence": (first := result.first_divergence) and asdict(first),
            **asdict(result),
        }
        for result in results
    ]
    return (
        json.dumps({"version": JSON_VERSION, "checks": translated(checks)}, indent=1).encode()
        + b"\n"
    )


def as_junit(results: Sequence[Result]) -> bytes:
    verdicts = [result.verdict for result in results]
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        suites,
        "testsuite",
        name="tomind verify",
        tests=str(len(results)),
        failures=str(verdicts.count(DIFFER)),
        errors=str(verdicts.count(ERROR)),
        time=f"{sum(result.seconds for result in results):.2f}",
    )
    for result in results:
        details = {"name": printable(result.name), "time": f"{result.seconds:.2f}"}
        case = ElementTree.SubElement(suite, "testcase", details, classname="tomind.verify")
        if tag := {DIFFER: "failure", ERROR: "error"}.get(result.verdict):
            body = ElementTree.SubElement(case, tag, message=printable(wording.headline(result)))
        else:
            body = ElementTree.SubElement(case, "system-out")
        body.text = as_text(result)
    ElementTree.indent(suites)
    return ElementTree.tostring(suites, "utf-8", xml_declaration=True) + b"\n"


def _as_html(results: Sequence[Result]) -> bytes:
    from .page import as_html  # Jinja2 and Pygments are slow to import

    return as_html(results)


_WRITERS: dict[str, Writer] = {".html": _as_html, ".json": as_json, ".xml": as_junit}


def writer_for(path: Path) -> Writer:
    if writer := _WRITERS.get(path.suffix.lower()):
        return writer
    raise UserError(
        phrase(
            "{path}: the name of a report of verify must end in {writers}",
            path=path,
            writers=", ".join(_WRITERS),
        )
    )
