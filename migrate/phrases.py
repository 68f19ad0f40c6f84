"""Text for the user, which is English until it is shown. verify's sides import this too."""

import functools
import numbers
import re
from collections.abc import Iterable
from typing import Any

FIELD = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_TEMPLATE = "$phrase"


class Phrase(str):
    """The English text, which remembers its template, so that `language` can translate it."""

    template: str
    values: dict[str, Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (plain(self), self.template, self.values)

    def __str__(self) -> "Phrase":
        """So that it outlasts `str(error)`."""
        return self

    def with_values(self, **values: object) -> "Phrase":
        return phrase(self.template, **self.values | values)


def filled(template: str, values: dict[str, Any]) -> str:
    """Unlike `str.format`, this leaves other braces as they are: a table's text may hold code."""

    def value(field: re.Match[str]) -> str:
        return format(values[field[1]], field[2] or "") if field[1] in values else field[0]

    return FIELD.sub(value, template) if values else template


def _made(template: str, values: dict[str, Any]) -> Phrase:
    return _restored(filled(template, values), template, values)


def _restored(text: str, template: str, values: dict[str, Any]) -> Phrase:
    made = Phrase(text)
    made.template, made.values = template, values
    return made


def phrase(template: str, /, **values: object) -> Phrase:
    """A value is translated with it only if that is a phrase too, and so never a user's text."""
    return _made(template, {name: _storable(value) for name, value in values.items()})


def _storable(value: Any) -> int | float | str:
    if isinstance(value, str | bool) or not isinstance(value, numbers.Real):
        return str(value)
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def counted(count: int, noun: str) -> Phrase:
    return phrase(count_templates(noun)[count != 1], count=count)


def count_templates(noun: str) -> tuple[str, str]:
    return f"{{count:,}} {noun}", f"{{count:,}} {noun}s"


def joined(pair: str, parts: Iterable[str]) -> str:
    """`pair` is the template for a `first` and a `second`. Empty parts are left out."""
    kept = [part for part in parts if part] or [""]
    return functools.reduce(lambda first, second: phrase(pair, first=first, second=second), kept)


def clauses(*parts: str) -> str:
    return joined("{first}; {second}", parts)


def labelled(label: str, text: str) -> str:
    return joined("{first}: {second}", (label, text))


def plain(text: str) -> str:
    return str.__str__(text)


def packed(data: Any) -> Any:
    """For JSON, with each phrase in a form that `unpacked` restores."""
    if isinstance(data, Phrase):
        return {_TEMPLATE: data.template, **packed(data.values)}
    if isinstance(data, dict):
        return {key: packed(value) for key, value in data.items()}
    return list(map(packed, data)) if isinstance(data, list | tuple) else data


def unpacked(data: Any) -> Any:
    if not isinstance(data, dict):
        return list(map(unpacked, data)) if isinstance(data, list) else data
    values = {key: unpacked(value) for key, value in data.items()}
    return _made(values.pop(_TEMPLATE), values) if _TEMPLATE in values else values
