"""What a project's code takes from ms_support."""

import ast
import difflib
import functools
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from ...maps.entries import SUPPORT
from ...maps.support_index import support_index
from ...phrases import phrase
from .name_table import MODULE_NAME
from .source import Place, module_named, places_named

_IMPORT = re.compile(r"\b(?:from +([\w.]+) +)?import\b *(\([^)]*\)|[^\n;]*)")
_IMPORTED = re.compile(r"(\*|\w[\w.]*)(?:\s+as\s+(\w+))?")
_DRAWING = re.compile(rb"[Ss]eed|random")
# Signs that a program reads what an earlier ms_support may have saved: objects, or random states.
_RESTORING = re.compile(
    rb"\b(?:(?:c|cloud|allow_|read_)?[Pp]ickle|dill|joblib|shelve|set_(?:rng_)?state(?:_all)?)\b"
)


class Unknown(NamedTuple):
    """A name that code asks ms_support for, and that it has never had."""

    path: PurePosixPath
    line: int
    name: str

    def __str__(self) -> str:
        close = difflib.get_close_matches(self.name, support_index().module_of, 1)
        hint = phrase("; did you mean {names}?", names=close[0]) if close else ""
        return phrase(
            "{path}:{line}: ms_support has no {name}{hint}",
            path=self.path,
            line=self.line,
            name=self.name,
            hint=hint,
        )


@dataclass
class Uses:
    names: set[str] = field(default_factory=set)  # of those that the package exports
    places: set[Place] = field(default_factory=set)  # taken from one of its modules directly
    is_imported: bool = False
    needs_former_homes: bool = False
    may_seed_numpy: bool = False
    unknown: list[Unknown] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.is_imported or self.names or self.places)

    def note_signs(self, data: bytes) -> None:
        self.needs_former_homes = self.needs_former_homes or bool(_RESTORING.search(data))
        self.may_seed_numpy = self.may_seed_numpy or bool(_DRAWING.search(data))

    def read(self, path: PurePosixPath, data: bytes) -> None:
        """By its text, so that a file that does not parse counts too, as do strings for `eval`."""
        self.note_signs(data)
        if SUPPORT.encode() not in data and SUPPORT not in path.parts:
            return
        text = _code_of(path, data)
        self.is_imported |= bool(re.search(rf"^[^#\n]*\b(import|from) .*\b{SUPPORT}\b", text, re.M))
        for parts in dict.fromkeys(_paths(path, text)):
            if parts[-1] == "*":
                for word in set(re.findall(r"\w+", text)):
                    self._take((*parts[:-1], word))
            elif not self._take(parts) and (line := _line_of(parts[-1], text)):
                self.unknown.append(Unknown(path, line, ".".join(parts)))

    def _take(self, parts: tuple[str, ...]) -> bool:
        """False if the package has no such thing."""
        index, module = support_index(), ".".join(parts[:2])
        if parts[0] in index.module_of:
            self.names.add(parts[0])
            return True
        if f"{parts[0]}.__init__" not in index.texts:
            return parts[0].startswith("__") or parts[0] == MODULE_NAME
        self.needs_former_homes = True
        if len(parts) < 3 or parts[2].startswith("__"):
            return True
        is_there = module in index.texts and module_named(module).has(parts[2])
        found = [Place(module, parts[2])] if is_there else places_named(parts[2])
        self.places.update(found)
        return bool(found)


def _code_of(path: PurePosixPath, data: bytes) -> str:
    text = data.decode("utf-8-sig", "replace")
    if path.suffix == ".ipynb":
        with suppress(ValueError, KeyError, TypeError):
            cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
            return "\n".join("".join(cell["source"]) for cell in cells)
    return text.replace("\r\n", "\n")


def _paths(path: PurePosixPath, text: str) -> Iterator[tuple[str, ...]]:
    """Each dotted name below ms_support, whatever the file calls the package or its modules."""
    aliases, text = {SUPPORT: SUPPORT}, text.replace("\\\n", " ")
    for source, listing in _IMPORT.findall(re.sub(r"#.*", "", text)):
        if dots := len(source) - len(source.lstrip(".")):
            source = ".".join(filter(None, [*path.parts[:-dots], source[dots:]]))
        for name, alias in _IMPORTED.findall(listing):
            first, *rest = (f"{source}.{name}" if source else name).split(".")
            if first == SUPPORT:
                if rest:
                    yield tuple(rest)
                if name != "*" and (alias or source):
                    aliases[alias or name] = ".".join([first, *rest])
    for alias, full in aliases.items():
        by_text = rf"\b(?:get|has)attr\(\s*{alias}\s*,\s*[\"'](\w+)[\"']"
        for dotted, quoted in re.findall(rf"\b{alias}((?:\s*\.\w+)+)|{by_text}", text):
            yield *full.split(".")[1:], *re.findall(r"\w+", dotted or quoted)


def _line_of(name: str, text: str) -> int | None:
    """None if only a comment or a string has it, or if that cannot be told."""
    return min((line for each, line in _mentions(text) if each == name), default=None)


@functools.lru_cache(maxsize=1)
def _mentions(text: str) -> list[tuple[str, int]]:
    with suppress(SyntaxError, ValueError, RecursionError), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return [
            (node.attr if isinstance(node, ast.Attribute) else node.name, node.lineno)
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.Attribute | ast.alias)
        ]
    return []
