"""A result as text: the first divergence, with both sides' lines next to each other."""

import io

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..language import say, translated
from ..phrases import joined, labelled, phrase
from ..report.terminal import printable
from . import wording
from .result import AGREE, DIFFER, ERROR, Failure, Place, Point, Result, Seen

_COLOURS = {AGREE: "green", DIFFER: "red", ERROR: "yellow"}
_CAUSES_SHOWN, _OUTPUT_LINES = 5, 8
_WIDTH = 120  # where there is no terminal


def rendered(result: Result) -> RenderableType:
    title = _text(f"{result.name}: ", "bold") + _text(
        wording.headline(result), _COLOURS[result.verdict]
    )
    parts: list[RenderableType] = []
    if first := result.first_divergence:
        parts += _divergence(first, wording.port_title(result))
        parts += map(_other_cause, result.causes[1:_CAUSES_SHOWN])
        if len(result.causes) > _CAUSES_SHOWN:
            parts.append(
                _text(
                    phrase(
                        "and {rest} more, which --report lists",
                        rest=len(result.causes) - _CAUSES_SHOWN,
                    )
                )
            )
        parts += [_text(wording.aftermath(result)), Text()]
    if result.failure:
        parts += _failure(result.failure, is_later=bool(first))
    parts += (
        _text(phrase("warning: {text}", text=warning), "yellow") for warning in result.warnings
    )
    parts += (_text(line, "dim") for line in wording.environments(result))
    return Group(title, Padding(Group(*parts), (0, 0, 0, 2), expand=False)) if parts else title


def as_text(result: Result) -> str:
    file = io.StringIO()
    Console(file=file, width=_WIDTH, color_system=None).print(rendered(result))
    return "\n".join(line.rstrip() for line in file.getvalue().splitlines())


def _text(text: str, style: str = "") -> Text:
    return Text("\n".join(map(printable, translated(text).split("\n"))), style, overflow="fold")


def _table(*headings: str) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 2))
    for heading in headings:
        table.add_column(translated(heading), overflow="fold")
    return table


def _source(place: Place | None, prefix: str = "") -> Text:
    return _text(f"{prefix}{place}\n", "blue") + _text(place.code) if place else Text()


def _divergence(point: Point, port_title: str) -> list[RenderableType]:
    table = _table("PyTorch", port_title)
    halves: tuple[Seen, Seen] = point.torch, point.mindspore
    for cells in (
        [_source(half.place) for half in halves],
        [_source(half.built, say("built at ")) for half in halves],
        [_text(wording.form(half), "bold") for half in halves],
    ):
        if any(cells):
            table.add_row(*cells)
    title = _text(
        labelled(wording.timed(wording.subject(point), wording.moment(point)), point.problem),
        "bold",
    )
    remarks = [
        wording.size_of_error(point),
        *(phrase("cause: {text}", text=text) for text in point.explanations),
    ]
    remarks += [phrase("it agrees here with: {fix}", fix=point.fix)] * bool(point.fix)
    return [Text(), title, Text(), table, Text(), *map(_text, filter(None, remarks))]


def _other_cause(point: Point) -> Text:
    halves = (point.torch, point.mindspore)
    places = joined("{first} and {second}", (str(half.place) for half in halves if half.place))
    start = phrase("also at {places}", places=places) if places else phrase("also")
    return _text(labelled(start, labelled(wording.subject(point), point.problem)))


def _failure(failure: Failure, is_later: bool) -> list[RenderableType]:
    parts: list[RenderableType] = [
        _text(phrase("Then {ending}", ending=wording.ending(failure)), "bold")
        if is_later
        else Text()
    ]
    if failure.place:
        where = translated(wording.inside(str(failure.place), failure.module))
        parts.append(_text(f"{where}\n", "blue") + _text(failure.place.code))
    parts += [_text(failure.message, "red"), Text()]
    if failure.operands:
        table = _table(phrase("operand"), phrase("shape"), phrase("since"))
        for each in failure.operands:
            origin = f"{each.origin}  {each.origin.code}" if each.origin else ""
            table.add_row(*map(_text, (each.name, f"{each.dtype} {each.shape}", origin)))
        parts += [table, Text()]
    if failure.likely_cause:
        parts.append(_text(phrase("Likely cause: {text}", text=failure.likely_cause)))
    parts += map(_text, failure.explanations)
    if failure.output and failure.kind != "raised":
        last = failure.output.splitlines()[-_OUTPUT_LINES:]
        parts.append(
            _text("\n".join([say("It printed last:"), *(f"  {line}" for line in last)]), "dim")
        )
    return parts
