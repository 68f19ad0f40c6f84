"""`--lang`, and the commands' help in that language."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from .. import language
from ..choices import Language
from ..config import find_config
from ..errors import UserError
from ..language import translated
from ..phrases import phrase

Lang = Annotated[
    Language | None,
    typer.Option(help="The language of messages. Default: as in pyproject.toml, or the locale's."),
]
# What Typer adds to a help text by itself.
_OWN_WORDS = (
    phrase("Usage: "),
    phrase("Options:"),
    phrase("Arguments:"),
    phrase("Commands:"),
    phrase("Show this message and exit."),
    phrase("[default:"),
    phrase("[required]"),
)
_WIDE_SCRIPT_COLUMNS = 62  # lines are wrapped by characters, and a Chinese one takes two columns


def asked_language(arguments: Sequence[str]) -> Language | None:
    """Before they are parsed, since `--help` may stand first."""
    own = takewhile(lambda word: word != "--", arguments)
    pairs = pairwise(part for word in own for part in word.split("=", 1))
    named = (Language.__members__.get(value) for option, value in pairs if option == "--lang")
    return next(named, None)


def configured_language(start: Path) -> Language | None:
    with suppress(UserError):  # a command that needs the file says what is wrong with it
        section = find_config(start)
        if section and "lang" in section.values:
            return Language(section.get_option("lang", Language))
    return None


def described(command: Any) -> Iterator[Any]:
    """The commands and parameters that have a help text."""
    yield from (each for each in (command, *command.params) if each.help)
    for inner in getattr(command, "commands", {}).values():
        yield from described(inner)


def _help(command: Any, context: Any, base: Any) -> str:
    if language.current() is Language.en:
        return str(base.get_help(command, context))
    for each in described(command):
        each.help = translated(phrase(each.help))
    context.terminal_width = _WIDE_SCRIPT_COLUMNS
    words: dict[str, str] = {word: translated(word) for word in _OWN_WORDS}
    text = base.get_help(command, context)
    return re.sub("|".join(map(re.escape, words)), lambda word: words[word[0]], text)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx, TyperCommand)


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _help(self, ctx, TyperGroup)
