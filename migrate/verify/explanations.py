"""What the tables and the conversion's findings are known to say about a divergence."""

import ast
from pathlib import Path

from ..findings import Finding
from ..maps.entries import Entry
from ..maps.table import Table
from ..phrases import labelled
from .call_pairs import Pair, all_cases, apis_in, pairs
from .repairs import look_alike
from .result import MINDSPORE, Place, Point, Result

_MOST = 3


def explain(result: Result, findings: list[Finding], port_root: Path, table: Table) -> None:
    """`findings` are the conversion's, if the port is one. With no evidence, there is no cause."""
    serious = [finding for finding in findings if finding.is_serious]
    for point in (point for point in result.causes if not point.fix):
        places = list(filter(None, (point.torch.built, point.torch.place)))
        flagged = [f for f in serious if any(_covers(place, f.path, f.line) for place in places)]
        entries = [api.entry for p in places for api, _ in apis_in(p.call or p.code, table)]
        texts = [*point.explanations, *map(_of_finding, flagged), *_of_edges(point, entries)]
        texts += _of_optimizer(point, port_root, table) if not result.is_converted else []
        point.explanations = list(dict.fromkeys(texts))[:_MOST]
    failure = result.failure
    if failure and failure.side == MINDSPORE and (place := failure.place):
        flagged = [f for f in serious if _covers(place, f.path, f.out_line)]
        failure.explanations = list(map(_of_finding, flagged))[:_MOST]


def _covers(place: Place, path: str, line: int) -> bool:
    return place.path == path and 0 <= line - place.line <= place.code.count("\n")


def _of_finding(finding: Finding) -> str:
    return labelled(f"{finding.api} ({finding.code})", finding.text)


def _of_edges(point: Point, entries: list[Entry]) -> list[str]:
    """What the tables admit for unusual values, where the point has such."""
    edges = {
        "nan": any("nan" in text for text in point.torch.values),
        "empty": 0 in (point.torch.shape or ()),
        "double": point.torch.dtype == "float64",
    }
    return [
        labelled(e.name, record.why)
        for e in entries
        for edge, record in e.differs.items()
        if edges.get(edge) and set(record.shows) != {"raises"}
    ]


def _of_optimizer(point: Point, root: Path, table: Table) -> list[str]:
    """Its weights and gradients agreed, and no argument puts it right: the class is another."""
    theirs, ours = point.torch.built, point.mindspore.built
    if point.kind != "update" or not (theirs and ours and (root / ours.path).is_file()):
        return []
    found = pairs(theirs, ours, ast.parse((root / ours.path).read_bytes()), table)
    return [text for pair in found for text in (look_alike(pair), *_reviews(pair)) if text]


def _reviews(pair: Pair) -> list[str]:
    """What the tables flag wherever they write this very class."""
    cases = (c for c in all_cases(pair.api.entry) if c.target and pair.is_written_as(c.target.name))
    return [labelled(f"`{pair.callee}`", case.review.text) for case in cases if case.review]
