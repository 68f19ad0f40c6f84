"""`[tool.tomind]` in the nearest pyproject.toml."""

import difflib
import sys
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .errors import UserError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE_NAME = "pyproject.toml"
KEYS = ("checks",)
_KIND_NAMES = {
    str: "a string",
    int: "an integer",
    float: "a number",
    bool: "true or false",
    dict: "a table",
}


@dataclass(frozen=True)
class Section:
    """One TOML table. Each reader checks the value's type, and its errors name the file."""

    file: Path
    title: str
    values: dict[str, Any]

    def error(self, problem: str) -> UserError:
        return UserError(f"{self.file}: {self.title}: {problem}")

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                close = difflib.get_close_matches(key, keys, 1)
                hint = f"did you mean `{close[0]}`?" if close else f"known: {', '.join(keys)}"
                raise self.error(f"unknown key `{key}`; {hint}")

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        if key in self.values and not _is_a(self.values[key], kind):
            raise self.error(f"`{key}` must be {_KIND_NAMES[kind]}, not {self.values[key]!r}")
        return self.values.get(key, default)

    def get_list(self, key: str, kind: type) -> list[Any]:
        items = self.values.get(key, [])
        if not (isinstance(items, list) and all(_is_a(item, kind) for item in items)):
            raise self.error(f"`{key}` must be a list in which each item is {_KIND_NAMES[kind]}")
        return items

    def get_path(self, key: str) -> Path | None:
        """Relative to the file's folder."""
        text = self.get(key, str)
        return None if text is None else self.file.parent / text

    def sections(self, key: str) -> list["Section"]:
        return [
            Section(self.file, f"{self.title} {key}, item {number}", values)
            for number, values in enumerate(self.get_list(key, dict), 1)
        ]


def _is_a(value: object, kind: type) -> bool:
    return type(value) is kind or (kind is float and type(value) is int)


def read_config(file: Path) -> Section:
    """An empty section if the file has no `[tool.tomind]`."""
    try:
        tools = tomllib.loads(file.read_text(encoding="utf-8")).get("tool", {})
    except OSError as error:
        raise UserError(f"{file}: cannot be read: {error.strerror}") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(f"{file}: not valid TOML: {error}") from error
    values = tools.get("tomind", {}) if isinstance(tools, dict) else {}
    if not isinstance(values, dict):
        raise UserError(f"{file}: tool.tomind must be a table")
    section = Section(file, "[tool.tomind]", values)
    section.allow_only(KEYS)
    return section


def find_config(start: Path) -> Section | None:
    """From the nearest pyproject.toml in the folder `start` or above it."""
    folder = start.resolve()
    files = (each / FILE_NAME for each in (folder, *folder.parents))
    return next((read_config(file) for file in files if file.is_file()), None)
