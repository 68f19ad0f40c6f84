"""The language in which a command speaks, and its catalogue."""

import functools
import locale
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .choices import Language
from .phrases import Phrase, filled, phrase

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
_current = Language.en


def use(language: Language) -> None:
    global _current
    _current = language


def current() -> Language:
    return _current


def of_locale() -> Language:
    name = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), locale.getlocale()[0] or "")
    return Language.zh if name.startswith(("zh", "Chinese")) else Language.en  # as Windows has it


def catalogue_file(language: Language) -> Path:
    return Path(__file__).with_name("locale") / f"{language.value}.po"


@functools.cache
def catalogue(language: Language) -> "Catalog":
    from babel.messages.pofile import read_po  # slow to import

    with catalogue_file(language).open("rb") as file:
        return read_po(file)


@functools.cache
def translations(language: Language) -> dict[str, str]:
    """By English template."""
    found: dict[str, str] = {}
    for message in catalogue(language) if language is not Language.en else ():
        if text := translation_in(message):
            found |= dict.fromkeys(message.id if message.pluralizable else [str(message.id)], text)
    return found


def translation_in(message: "Message") -> str:
    """Empty if it has none that counts. Chinese has one form for any number."""
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    return "" if message.fuzzy else forms[0]


def translated(data: Any) -> Any:
    """A phrase, or all those within lists and dicts. Any other text stays as it is."""
    if isinstance(data, Phrase):
        template = translations(_current).get(data.template, data.template)
        return filled(template, translated(data.values))
    if isinstance(data, dict):
        return {key: translated(value) for key, value in data.items()}
    return list(map(translated, data)) if type(data) in (list, tuple) else data


def say(template: str, /, **values: object) -> str:
    return str(translated(phrase(template, **values)))
