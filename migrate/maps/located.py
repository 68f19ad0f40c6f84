"""YAML whose mappings remember their lines, with typed access that reports them."""

from collections.abc import Collection
from pathlib import Path
from typing import Any, NoReturn

import yaml

from ..errors import UserError

_TYPE_NAMES = {str: "text", bool: "true or false", list: "a list", float: "a number"}


class TableError(UserError):
    pass


class Located(dict[Any, Any]):
    file: str
    line: int
    lines: dict[Any, int]

    def fail(self, problem: str, key: Any = None) -> NoReturn:
        raise TableError(f"{self.file}:{self.lines.get(key, self.line)}: {problem}")

    def allow(self, keys: Collection[str], what: str) -> None:
        for key in self:
            if key not in keys:
                self.fail(f"unknown key {key!r} in {what}; known: {', '.join(sorted(keys))}", key)

    def read(self, key: str, expected: type, default: Any = None) -> Any:
        if key not in self:
            return default
        if not isinstance(self[key], expected):
            self.fail(f"{key!r} must be {_TYPE_NAMES.get(expected, 'a mapping')}", key)
        return self[key]

    def texts(self, key: str) -> tuple[str, ...]:
        # An item may be a list, so that an anchored list can be extended.
        items = self.read(key, list, [])
        values = [value for item in items for value in (item if type(item) is list else [item])]
        if not all(isinstance(value, str) for value in values):
            self.fail(f"{key!r} must be a list of text; quote Python literals", key)
        return tuple(values)

    def reasons(self, key: str) -> dict[str, str]:
        found = self.read(key, Located, {})
        return {name: found.read(name, str) for name in found}


class _Loader(yaml.CSafeLoader):
    file = ""


def _mapping(loader: _Loader, node: yaml.MappingNode) -> Located:
    found = Located()
    found.file, found.line, found.lines = loader.file, node.start_mark.line + 1, {}
    for key, _ in node.value:
        if not isinstance(key, yaml.ScalarNode):
            found.fail("a key must be text")
        repeated = key.value in found.lines
        found.lines[key.value] = key.start_mark.line + 1
        if repeated:
            found.fail(f"duplicate key {key.value!r}", key.value)
    # Flattened on a copy: a merged anchor may be read again, and its keys are no duplicates.
    merged = yaml.MappingNode(node.tag, list(node.value), node.start_mark, node.end_mark)
    found.update(loader.construct_mapping(merged, deep=True))
    return found


_Loader.add_constructor("tag:yaml.org,2002:map", _mapping)


def read_yaml(path: Path) -> Located:
    try:
        loader = _Loader(path.read_bytes())
        loader.file = str(path)
        document = loader.get_single_data()
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise TableError(f"{path}:{line}: not valid YAML: {error.problem}") from error
    except yaml.reader.ReaderError as error:
        problem = f"byte {error.position} is not UTF-8 text; save the file as UTF-8"
        raise TableError(f"{path}: {problem}") from error
    except OSError as error:
        raise TableError(f"{path}: cannot be read: {error.strerror}") from error
    if not isinstance(document, Located):
        raise TableError(f"{path}:1: a table is a mapping from API names to entries")
    return document
