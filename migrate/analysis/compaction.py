"""Make equal whitespace and punctuation one node each. They are over half of a tree's memory."""

import dataclasses
import functools
import sys
from typing import Any

import libcst as cst

from . import tree
from .tree import Node

# The analysis tells other nodes apart by identity.
_LAYOUT = (
    *(cst.BaseParenthesizableWhitespace, cst.TrailingWhitespace, cst.Newline, cst.EmptyLine),
    *(cst.Comment, cst.Comma, cst.Dot, cst.AssignEqual, cst.Colon, cst.BaseBinaryOp),
    *(cst.BaseCompOp, cst.BaseUnaryOp, cst.BaseBooleanOp, cst.LeftParen, cst.RightParen),
    *(cst.LeftSquareBracket, cst.RightSquareBracket, cst.LeftCurlyBrace, cst.RightCurlyBrace),
)
_WORDS = {(cst.Attribute, "attr"), (cst.Arg, "keyword"), (cst.Param, "name")}
_set = object.__setattr__  # nodes are frozen; each field gets a value that equals its old one


class Compactor:
    def __init__(self) -> None:
        self._first: dict[object, Any] = {}

    def compact(self, module: cst.Module) -> None:
        for node in tree.descendants(module):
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
