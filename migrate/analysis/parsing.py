"""Parse into a tree whose equal whitespace and punctuation are one node each.

They are more than half of all nodes, so this saves both the time to build them and their memory.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any

import libcst as cst

from .tree import Node

# These are never keys of the analysis, which tells other nodes apart by identity.
_SHARED = """
    SimpleWhitespace Newline TrailingWhitespace EmptyLine ParenthesizedWhitespace Dot AssignEqual
    LeftParen RightParen LeftSquareBracket RightSquareBracket Colon Comma
    Add Subtract Multiply Divide Minus Equal
    """.split()
_CLASSES = {name: getattr(cst, name) for name in (*_SHARED, "Name")}


def _name(value: str, **parentheses: Any) -> Node:
    return _CLASSES["Name"](sys.intern(value), **parentheses)


_MAKERS: dict[str, Callable[..., Node]] = {
    **{name: functools.lru_cache(4096)(_CLASSES[name]) for name in _SHARED},
    "Name": _name,
}


def parse_module(source: bytes) -> cst.Module:
    # libcst's native parser looks each class up in the `libcst` module when it needs a node.
    vars(cst).update(_MAKERS)
    try:
        return cst.parse_module(source)
    finally:
        vars(cst).update(_CLASSES)
