"""How a finding is known again after edits: by the text of its line, and not by the number."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..findings import Finding
from .review import Review

_RADII = (1, 2, 4, 8, 16, 32)


class Mark(NamedTuple):
    """Twins are the findings of one key. Version 1 has no fields after `near`."""

    path: str
    code: str
    api: str
    source: str
    near: str  # a digest of the lines next to it
    context: str = ""  # `radius:digest` of the fewest lines around it that no twin has, or is in
    among: str = ""  # `rank/count:digest` among its twins, with a digest of all their surroundings

    @property
    def key(self) -> tuple[str, ...]:
        return self.path, self.code, self.api, _squeezed(self.source)

    @property
    def twin_count(self) -> str:
        return self.among.partition("/")[2].partition(":")[0]

    @property
    def names(self) -> list[str]:
        """For links and ticks, the most lasting first. None passes to a twin when this goes."""
        ways: list[object] = [1] * (self.twin_count == "1") + [self.context or self.among]
        return [hashlib.sha256(ascii((self.key, way)).encode()).hexdigest()[:10] for way in ways]


def _squeezed(text: str) -> str:
    return "".join(text.split())


def _digest(texts: Iterable[str]) -> str:
    return f"{zlib.crc32(_squeezed('|'.join(texts)).encode('utf-8', 'replace')):08x}"


def surroundings(review: Review, finding: Finding, radius: int) -> str:
    lines = [review.line(finding.path, finding.line + n) for n in range(-radius, radius + 1)]
    lines[radius] = lines[radius][: finding.column - 1]
    return _digest(lines)


def marks_of(review: Review) -> dict[Finding, Mark]:
    groups: dict[tuple[str, ...], dict[Finding, Mark]] = defaultdict(dict)
    for finding in sorted(review.all_findings):
        source = review.line(finding.path, finding.line).strip()[:200]
        near = surroundings(review, finding, 1)
        mark = Mark(finding.path, finding.code, finding.api, source, near)
        groups[mark.key][finding] = mark
    marks = {}
    for twins in groups.values():
        whole, contexts = _digest(mark.near for mark in twins.values()), _contexts(review, [*twins])
        for rank, (finding, mark) in enumerate(twins.items(), 1):
            among = f"{rank}/{len(twins)}:{whole}"
            marks[finding] = mark._replace(context=contexts.get(finding, ""), among=among)
    return marks


def _contexts(review: Review, twins: Sequence[Finding]) -> dict[Finding, str]:
    """A twin within the lines could slide into this one's place, if this one were deleted."""
    found: dict[Finding, str] = {}
    lines = {twin.line for twin in twins}
    for radius in _RADII:
        by_digest = defaultdict(list)
        for twin in twins:
            by_digest[surroundings(review, twin, radius)].append(twin)
        for digest, (twin, *others) in by_digest.items():
            window = range(twin.line - radius, twin.line + radius + 1)
            if not others and lines.intersection(window) == {twin.line}:
                found.setdefault(twin, f"{radius}:{digest}")
        if len(found) == len(twins):
            break
    return found
