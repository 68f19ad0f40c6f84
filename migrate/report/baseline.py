"""A file of settled findings. Where it is in doubt which of equal lines is meant, none is."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import UserError
from ..findings import Finding
from ..phrases import phrase
from .marks import Mark, marks_of, surroundings
from .review import Review

VERSION = 2  # which added `context` and `among`
_REQUIRED = Mark._fields[:5]


def settled_by(marks: list[Mark], review: Review, findings: list[Finding]) -> list[Finding]:
    """One mark settles one finding."""
    twins: dict[tuple[str, ...], dict[Finding, Mark]] = defaultdict(dict)
    for finding, mark in marks_of(review).items():
        twins[mark.key][finding] = mark
    groups = defaultdict(list)
    for mark in marks:
        groups[mark.key, bool(mark.among)].append(mark)
    settled: set[Finding] = set()
    for (key, is_ranked), own in groups.items():
        settled.update(
            _by_rank(own, twins[key], review) if is_ranked else _by_neighbours(own, twins[key])
        )
    return [finding for finding in findings if finding in settled]


def _by_rank(marks: list[Mark], twins: dict[Finding, Mark], review: Review) -> Iterator[Finding]:
    places = {mark.among for mark in marks}
    is_whole = len({place.partition("/")[2] for place in places}) == 1 and marks[
        0
    ].twin_count == str(len(places))
    if is_whole and len(twins) <= len(places):  # every one of them was read
        yield from twins
        return
    yield from (finding for finding, mark in twins.items() if mark.among in places)
    contexts = {found for mark in marks if (found := re.fullmatch(r"(\d\d?):(.+)", mark.context))}
    for radius in {int(context[1]) for context in contexts}:
        by_digest = defaultdict(list)
        for twin in twins:
            by_digest[surroundings(review, twin, radius)].append(twin)
        alike = (by_digest[context[2]] for context in contexts if int(context[1]) == radius)
        yield from (found[0] for found in alike if len(found) == 1)


def _by_neighbours(marks: list[Mark], twins: dict[Finding, Mark]) -> Iterator[Finding]:
    """Marks of version 1, which settle only where there are as many as candidates."""
    spare, rest = [], []
    for near in {mark.near for mark in (*marks, *twins.values())}:
        own = [mark for mark in marks if mark.near == near]
        found = [finding for finding, mark in twins.items() if mark.near == near]
        if len(found) <= len(own):
            yield from found
            spare += own[len(found) :]
        else:
            rest += found
    yield from rest if len(rest) <= len(spare) else ()


def read_baseline(path: Path) -> list[Mark]:
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError as error:
        raise UserError(
            phrase("{path}: no such baseline; --update-baseline writes one", path=path)
        ) from error
    except OSError as error:
        raise UserError(
            phrase("{path}: cannot be read: {cause}", path=path, cause=error.strerror)
        ) from error
    except ValueError as error:
        raise UserError(
            phrase("{path}: not valid JSON: {error}", path=path, error=error)
        ) from error
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise UserError(
            phrase(
                "{path}: it has version {version}, and this tomind reads {other_version}",
                path=path,
                version=version,
                other_version=VERSION,
            )
        )
    if version not in (1, VERSION) or not isinstance(data.get("baseline"), list):
        raise UserError(
            phrase("{path}: not a baseline, which has a `version` and a `baseline` list", path=path)
        )
    for number, item in enumerate(data["baseline"], 1):
        if not (isinstance(item, dict) and all(type(item.get(k)) is str for k in _REQUIRED)):
            raise UserError(
                phrase(
                    "{path}: item {number} needs the texts {required}",
                    path=path,
                    number=number,
                    required=", ".join(_REQUIRED),
                )
            )
    return [Mark(*(str(item.get(key, "")) for key in Mark._fields)) for item in data["baseline"]]


def as_baseline(marks: Iterable[Mark]) -> bytes:
    """One mark a line, sorted, so that two people's additions merge."""
    items = ",\n".join(json.dumps(mark._asdict(), ensure_ascii=False) for mark in sorted(marks))
    text = f'{{"version": {VERSION}, "baseline": [\n{items}\n]}}\n'
    return text.encode("utf-8", "backslashreplace")
