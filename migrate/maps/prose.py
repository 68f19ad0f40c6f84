"""Read what an entry says in words. `{api}` in it stands for the API's short name."""

from typing import NamedTuple

from ..findings import Problem
from ..phrases import phrase
from .entries import Note
from .located import Located


class Prose(NamedTuple):
    api: str
    version: int

    def text(self, raw: Located, key: str) -> str:
        return self._phrase(raw.read(key, str, ""))

    def _phrase(self, text: str) -> str:
        values = {"api": self.api.rpartition(".")[2], "package": "PACKAGE"}
        return text and phrase(text, **{k: v for k, v in values.items() if f"{{{k}}}" in text})

    def problem(self, raw: Located, key: str) -> Problem | None:
        if isinstance(fields := raw.get(key), Located):
            fields.allow(("why", "advice"), f"`{key}`")
            if not fields.get("why"):
                fields.fail(f"`{key}` needs `why`")
            return Problem(self.text(fields, "why"), self.text(fields, "advice"))
        why, advice = raw.read(key, str, ""), ""
        if self.version == 1:  # which had one text for both
            why, _, advice = why.replace("PACKAGE", "{package}").partition("; ")
        return Problem(self._phrase(why), self._phrase(advice)) if why else None

    def notes(self, raw: Located) -> tuple[Note, ...]:
        written = raw.get("note") or []
        items = written if isinstance(written, list) else [written]
        return tuple(self._note(raw, item) for item in items)

    def _note(self, raw: Located, item: object) -> Note:
        if isinstance(item, str):
            return Note(self._phrase(item))
        if not (isinstance(item, Located) and item.get("mindspore")):
            raw.fail("a note must be text, or a mapping that has `mindspore`", "note")
        item.allow(("mindspore", "pytorch", "given", "omitted", "routine"), "a note")
        return Note(
            self.text(item, "mindspore"),
            self.text(item, "pytorch"),
            item.texts("given"),
            item.read("omitted", str, ""),
            item.read("routine", bool, False),
        )
