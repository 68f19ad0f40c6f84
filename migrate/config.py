"""`[tool.tomind]` in the nearest pyproject.toml."""

import difflib
import sys
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, get_args, get_origin

from .choices import FailOn, Grad, Language, OutputFormat, Style, Target
from .errors import UserError
from .phrases import labelled, phrase

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FILE_NAME = "pyproject.toml"
VERSION = 1
KEYS = ("version", "checks")
# The options of `tomind convert`, which are keys too, by the names of its parameters.
CONVERT_OPTIONS: dict[str, Any] = {
    **dict.fromkeys(("out", "baseline"), Path),
    **dict.fromkeys(("jit", "gitignore", "force", "diff", "check", "update_baseline"), bool),
    **dict.fromkeys(("with_", "exclude", "select", "ignore"), list[str]),
    **dict.fromkeys(("maps", "report"), list[Path]),
    "grad": Grad,
    "style": Style,
    "target": Target,
    "python": str,
    "jobs": int,
    "cache": bool,
    "output_format": OutputFormat,
    "fail_on": FailOn,
    "lang": Language,
}
_KIND_NAMES = {
    str: phrase("a string"),
    int: phrase("an integer"),
    float: phrase("a number"),
    bool: phrase("true or false"),
    dict: phrase("a table"),
}


@dataclass(frozen=True)
class Section:
    """One TOML table. Each reader checks the value's type, and its errors name the file."""

    file: Path
    title: str
    values: dict[str, Any]

    def error(self, problem: str) -> UserError:
        return UserError(labelled(f"{self.file}: {self.title}", problem))

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.values:
            if key not in keys:
                close = difflib.get_close_matches(key, keys, 1)
                hint = (
                    phrase("did you mean `{name}`?", name=close[0])
                    if close
                    else phrase("the keys are {keys}", keys=", ".join(keys))
                )
                raise self.error(phrase("unknown key `{key}`; {hint}", key=key, hint=hint))

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        if key in self.values and not _is_a(self.values[key], kind):
            raise self.error(
                phrase(
                    "`{key}` must be {kind_names}, not {values}",
                    key=key,
                    kind_names=_KIND_NAMES[kind],
                    values=repr(self.values[key]),
                )
            )
        return self.values.get(key, default)

    def get_list(self, key: str, kind: type) -> list[Any]:
        items = self.values.get(key, [])
        if not (isinstance(items, list) and all(_is_a(item, kind) for item in items)):
            raise self.error(
                phrase(
                    "`{key}` must be a list in which each item is {kind_names}",
                    key=key,
                    kind_names=_KIND_NAMES[kind],
                )
            )
        return items

    def get_path(self, key: str) -> Path | None:
        """Relative to the file's folder."""
        text = self.get(key, str)
        return None if text is None else self.file.parent / text

    def name_or_path(self, text: str) -> str:
        """With a slash it is a path, from the file's folder."""
        return str(self.file.parent / text) if "/" in text else text

    def get_option(self, key: str, kind: Any) -> Any:
        """The value of an option whose parameter has the annotation `kind`."""
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        is_list = get_origin(kind) is list
        kind = get_args(kind)[0] if is_list else kind
        written = kind if kind in _KIND_NAMES else str
        items = self.get_list(key, written) if is_list else [self.get(key, written)]
        if kind is Path:
            items = [self.file.parent / item for item in items]
        elif issubclass(kind, Enum):
            choices = [member.value for member in kind]
            if wrong := [item for item in items if item not in choices]:
                raise self.error(
                    phrase(
                        "`{key}` must be one of {choices}, not {wrong}",
                        key=key,
                        choices=", ".join(choices),
                        wrong=repr(wrong[0]),
                    )
                )
        return items if is_list else items[0]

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
        tools = tomllib.loads(file.read_text(encoding="utf-8-sig")).get("tool", {})
    except OSError as error:
        raise UserError(
            phrase("{file}: cannot be read: {cause}", file=file, cause=error.strerror)
        ) from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise UserError(
            phrase("{file}: not valid TOML: {error}", file=file, error=error)
        ) from error
    values = tools.get("tomind", {}) if isinstance(tools, dict) else {}
    if not isinstance(values, dict):
        raise UserError(phrase("{file}: tool.tomind must be a table", file=file))
    section = Section(file, "[tool.tomind]", values)
    if (version := section.get("version", int, VERSION)) > VERSION:
        raise section.error(
            phrase(
                "it has version {version}, and this tomind reads {other_version}; upgrade",
                version=version,
                other_version=VERSION,
            )
        )
    section.allow_only([*KEYS, *map(key_of, CONVERT_OPTIONS)])
    return section


def key_of(parameter: str) -> str:
    return parameter.rstrip("_").replace("_", "-")


def convert_defaults(src: Path) -> dict[str, Any]:
    """What the pyproject.toml nearest to `src` sets, by the name of each parameter."""
    section = find_config(src)
    if section is None:
        return {}
    found = {
        name: section.get_option(key_of(name), kind)
        for name, kind in CONVERT_OPTIONS.items()
        if key_of(name) in section.values
    }
    if "with_" in found:
        found["with_"] = list(map(section.name_or_path, found["with_"]))
    if "python" in found:
        found["python"] = section.name_or_path(found["python"])
    return found


def find_config(start: Path) -> Section | None:
    """From the nearest pyproject.toml in the folder `start` or above it."""
    folder = start.resolve()
    files = (each / FILE_NAME for each in (folder, *folder.parents))
    return next((read_config(file) for file in files if file.is_file()), None)
