"""Save memory on the files of a large group, at the cost of a little time.

Equal whitespace and punctuation become one node each, and the largest tables become arrays.
"""

import dataclasses
import functools
import sys
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any, TypeVar

import libcst as cst

from . import tree
from .scopes import SourceFile, Use
from .tree import Node

Value = TypeVar("Value")

# The analysis tells other nodes apart by identity.
_LAYOUT = (
    *(cst.BaseParenthesizableWhitespace, cst.TrailingWhitespace, cst.Newline, cst.EmptyLine),
    *(cst.Comment, cst.Comma, cst.Dot, cst.AssignEqual, cst.Colon, cst.BaseBinaryOp),
    *(cst.BaseCompOp, cst.BaseUnaryOp, cst.BaseBooleanOp, cst.LeftParen, cst.RightParen),
    *(cst.LeftSquareBracket, cst.RightSquareBracket, cst.LeftCurlyBrace, cst.RightCurlyBrace),
)
_WORDS = {(cst.Attribute, "attr"), (cst.Arg, "keyword"), (cst.Param, "name")}
# Nothing is added to these once a file is bound.
_NO_USES: list[Use] = []
_MOSTLY_EMPTY = {
    **dict.fromkeys(("declared_outer", "written_from_inside"), MappingProxyType({})),
    **dict.fromkeys(("star_imports", "results", "yields"), ()),
}
_set = object.__setattr__  # nodes are frozen; each field gets a value that equals its old one


class ById(Mapping[int, Value]):
    """A quarter of the size of a dict with its keys. Its order is not that of the original."""

    def __init__(self, table: Mapping[int, Value]) -> None:
        self._keys = array("Q", sorted(table))
        self._values = tuple(map(table.__getitem__, self._keys))

    def get(self, key: int, default: Any = None) -> Any:
        at = bisect_left(self._keys, key)
        return self._values[at] if at < len(self._values) and self._keys[at] == key else default

    def __getitem__(self, key: int) -> Value:
        if (found := self.get(key)) is None:
            raise KeyError(key)
        return found

    def __contains__(self, key: Any) -> bool:
        return self.get(key) is not None

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._values)


class Compactor:
    def __init__(self) -> None:
        self._first: dict[object, Any] = {}

    def compact(self, file: SourceFile) -> None:
        file.parents, file.uses, file.spans = ById(file.parents), ById(file.uses), ById(file.spans)
        for binding in file.bindings.values():
            binding.uses = binding.uses[:] or _NO_USES  # with no room to grow
        for scope in file.scopes.values():
            for name, empty in _MOSTLY_EMPTY.items():
                setattr(scope, name, getattr(scope, name) or empty)
        for node in tree.descendants(file.module):
            if type(node) is cst.Name:
                _set(node, "value", sys.intern(node.value))
                continue
            for field, is_word in _other_fields(type(node)):
                part = getattr(node, field)
                kind: type = type(part[0] if part and type(part) is tuple else part)
                if part and (is_word or _is_layout(kind)):
                    _set(node, field, self._first.setdefault(_content(part), part))


def _content(part: Any) -> object:
    """Equal for equal nodes."""
    kind: type = type(part)
    if kind is cst.SimpleWhitespace:
        return part.value
    if kind is tuple:
        return tuple(map(_content, part))
    if fields := _other_fields(kind):
        return kind, *[_content(getattr(part, field)) for field, _ in fields]
    return part


@functools.cache
def _is_layout(kind: type) -> bool:
    return issubclass(kind, _LAYOUT)


@functools.cache
def _other_fields(kind: type[Node]) -> list[tuple[str, bool]]:
    """Those that hold no children, each with whether it is a name that uses no variable."""
    names = (field.name for field in dataclasses.fields(kind)) if issubclass(kind, Node) else ()
    children = () if _is_layout(kind) else tree.CHILD_FIELDS[kind]
    return [(name, (kind, name) in _WORDS) for name in names if name not in children]
