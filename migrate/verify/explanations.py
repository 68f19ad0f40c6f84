"""Say what the tables know about the APIs at a divergence."""

import builtins
import re
from collections.abc import Iterator
from pathlib import Path

from ..config import convert_defaults
from ..maps.entries import Api, Entry
from ..maps.table import Table, load_table
from ..report.findings import Finding
from .result import MINDSPORE, Place, Point, Result

_MOST = 3
_CALL = re.compile(r"([\w.]*?)\.?(\w+)\(")
# A note on what MindSpore refuses does not explain a result that it gave.
_OTHER_INPUTS = re.compile(r"takes (only|no)\b|complex|refuses|rejects")
_HOMES = (
    "torch.nn.",
    "torch.optim.",
    "torch.optim.lr_scheduler.",
    "torch.",
    "torch.nn.functional.",
)
_NAMESPACES = {"F": "torch.nn.functional", "nn": "torch.nn", "optim": "torch.optim"}
_NAMESPACES |= {"init": "torch.nn.init", "torch": "torch"}


def explain(result: Result, findings: list[Finding], root: Path) -> None:
    """`findings` are the conversion's, if the port is one."""
    serious = [finding for finding in findings if finding.is_serious]
    if result.causes:
        table = load_table(tuple(convert_defaults(root).get("maps", ())))
    for point in result.causes:
        places = list(filter(None, (point.torch.built, point.torch.place)))
        flagged = [f for f in serious if any(_covers(place, f.path, f.line) for place in places)]
        entries = [api.entry for place in places for api in _apis(place.code, table)]
        if layer := table.find(f"torch.nn.{point.torch.layer}"):
            entries = [layer.entry]
        texts = [*map(_of_finding, flagged), *_of_edges(point, entries)]
        # A conversion has made up for the rest.
        texts += [] if result.is_converted else _of_entries(point, entries)
        point.explanations = list(dict.fromkeys(texts))[:_MOST]
    failure = result.failure
    if failure and failure.side == MINDSPORE and (place := failure.place):
        flagged = [f for f in serious if _covers(place, f.path, f.out_line)]
        failure.explanations = list(map(_of_finding, flagged))[:_MOST]


def _covers(place: Place, path: str, line: int) -> bool:
    return place.path == path and 0 <= line - place.line <= place.code.count("\n")


def _of_finding(finding: Finding) -> str:
    return f"{finding.api} ({finding.code}): {finding.text}"


def _of_edges(point: Point, entries: list[Entry]) -> list[str]:
    """What the tables admit for unusual values, where the point has such."""
    edges = {
        "nan": "NaN" in point.problem,
        "empty": 0 in (point.torch.shape or ()),
        "double": point.torch.dtype == "float64",
    }
    return [
        f"{e.name}: {record.why}"
        for e in entries
        for edge, record in e.differs.items()
        if edges.get(edge)
    ]


def _of_entries(point: Point, entries: list[Entry]) -> list[str]:
    """A look-alike that the port uses comes first."""
    ported = " ".join(p.code for p in (point.mindspore.built, point.mindspore.place) if p)
    mistaken = [
        f"{entry.name} is not {name}: {why}"
        for entry in entries
        for name, why in entry.look_alikes.items()
        if re.search(rf"\b{re.escape(name.partition('(')[0])}\b", ported)
    ]
    return mistaken + [f"{entry.name}: {text}" for entry in entries if (text := _difference(entry))]


def _apis(code: str, table: Table) -> Iterator[Api]:
    """By the usual spellings, since a trace holds a statement and not its file."""
    for receiver, name in _CALL.findall(code):
        first, dot, rest = receiver.partition(".")
        if first in _NAMESPACES:
            found = [table.find(f"{_NAMESPACES[first]}{dot}{rest}.{name}")]
        elif receiver == "self" or (hasattr(builtins, name) and f".{name}(" not in code):
            continue
        elif f".{name}(" in code:
            found = [table.tensor_member(name)]
        else:
            found = [table.find(home + name) for home in _HOMES]
        yield from list(filter(None, found))[:1]


def _difference(entry: Entry) -> str:
    notes = [entry.review, entry.note, *(case.review or case.note for case in entry.cases)]
    notes += [rule.why for case in entry.cases for rule in case.rules.values()]
    return next((note for note in notes if note and not _OTHER_INPUTS.search(note)), "")
