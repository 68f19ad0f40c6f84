"""Halve the memory of a syntax tree, whose nodes are mostly equal whitespace and punctuation."""

import dataclasses
import functools
import sys

import libcst as cst

from .tree import Node

# Nothing tells these apart by identity, as the rules do commas.
_SHARED = frozenset(
    getattr(cst, name)
    for name in """
    SimpleWhitespace Newline TrailingWhitespace EmptyLine ParenthesizedWhitespace Dot AssignEqual
    LeftParen RightParen LeftSquareBracket RightSquareBracket Colon
    """.split()
)


@functools.cache
def _fields(kind: type) -> tuple[str, ...]:
    is_node = issubclass(kind, cst.CSTNode) and dataclasses.is_dataclass(kind)
    return tuple(field.name for field in dataclasses.fields(kind)) if is_node else ()


class Compactor:
    """Changes trees in place, so that their equal parts are one object."""

    def __init__(self) -> None:
        self._known: dict[tuple[object, ...], Node] = {}

    def compact(self, value: Node) -> Node:
        kind: type = type(value)
        if kind is str:
            return sys.intern(value)
        if kind is tuple or kind is list:
            return tuple(map(self.compact, value))
        key: list[object] = [kind]
        for name in _fields(kind):
            old = getattr(value, name)
            new = self.compact(old) if old else old
            if new is not old:
                object.__setattr__(value, name, new)
            key.append(tuple(map(id, new)) if type(new) is tuple else id(new))
        return self._known.setdefault(tuple(key), value) if kind in _SHARED else value
