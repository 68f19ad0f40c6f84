"""A file of settled findings. It knows each by the text of its line, and not by the number."""

import json
import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from pathlib import Path
from typing import NamedTuple

from ..errors import UserError
from .findings import Finding
from .review import Review

VERSION = 1


class Mark(NamedTuple):
    path: str
    code: str
    api: str
    source: str
    near: str  # a digest of the surroundings, which tells equal lines of a file apart

    @property
    def key(self) -> tuple[str, ...]:
        return self.path, self.code, self.api, _squeezed(self.source)


def _squeezed(text: str) -> str:
    return "".join(text.split())


def mark_of(review: Review, finding: Finding) -> Mark:
    before, own, after = (review.line(finding.path, finding.line + step) for step in (-1, 0, 1))
    around = _squeezed(f"{before}|{own[: finding.column - 1]}|{after}")
    near = f"{zlib.crc32(around.encode()):08x}"
    return Mark(finding.path, finding.code, finding.api, own.strip()[:200], near)


def settled_by(marks: list[Mark], review: Review, findings: list[Finding]) -> list[Finding]:
    """One mark settles one finding: first where its surroundings are as before, then anywhere."""
    own = {finding: mark_of(review, finding) for finding in findings}
    unused, settled = Counter(mark.key for mark in marks), []
    passes: tuple[Callable[[Mark], Hashable], ...] = (lambda m: (m.key, m.near), lambda m: m.key)
    for identity in passes:
        available = Counter(map(identity, marks))
        for finding, mark in list(own.items()):
            if unused[mark.key] and available[identity(mark)]:
                unused[mark.key] -= 1
                available[identity(mark)] -= 1
                settled.append(finding)
                del own[finding]
    return settled


def read_baseline(path: Path) -> list[Mark]:
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError as error:
        raise UserError(f"{path}: no such baseline; --update-baseline writes one") from error
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise UserError(f"{path}: not valid JSON: {error}") from error
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise UserError(f"{path}: it has version {version}, and this tomind reads {VERSION}")
    if version != VERSION or not isinstance(data.get("baseline"), list):
        raise UserError(f"{path}: not a baseline, which has a `version` and a `baseline` list")
    for number, item in enumerate(data["baseline"], 1):
        if not (isinstance(item, dict) and all(type(item.get(k)) is str for k in Mark._fields)):
            raise UserError(f"{path}: item {number} needs the texts {', '.join(Mark._fields)}")
    return [Mark(*(item[key] for key in Mark._fields)) for item in data["baseline"]]


def as_baseline(marks: Iterable[Mark]) -> bytes:
    """One mark a line, sorted, so that two people's additions merge."""
    items = ",\n".join(json.dumps(mark._asdict(), ensure_ascii=False) for mark in sorted(marks))
    text = f'{{"version": {VERSION}, "baseline": [\n{items}\n]}}\n'
    return text.encode("utf-8", "backslashreplace")
