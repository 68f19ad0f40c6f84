"""How much of the port has run."""

import difflib

from ..analysis.layout import DEPENDENCIES
from .job import Outcome
from .result import Place, Reach


def changed_lines(source: bytes, output: bytes) -> set[int]:
    """Of the output, counted from 1. Indentation is no change."""
    old, new = ([line.strip() for line in text.splitlines()] for text in (source, output))
    changes = difflib.SequenceMatcher(None, old, new, False).get_opcodes()
    return {
        n + 1 for kind, _, _, start, end in changes if kind != "equal" for n in range(start, end)
    }


def reach_of(outcomes: list[Outcome], changed: dict[str, set[int]] | None) -> Reach | None:
    def counts(place: Place) -> bool:
        lines = range(place.line, place.line + place.code.count("\n") + 1)
        is_changed = changed is None or not changed.get(place.path, set()).isdisjoint(lines)
        return is_changed and not place.path.startswith(f"{DEPENDENCIES}/")

    ran = {place for outcome in outcomes for place in outcome.ran if counts(place)}
    idle = {place for outcome in outcomes for place in outcome.idle if counts(place)} - ran
    missed = sorted(idle, key=lambda place: (place.path, place.line))
    return Reach(len(ran | idle), missed, changed is not None) if ran else None
