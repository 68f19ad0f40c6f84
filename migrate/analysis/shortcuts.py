"""Make libcst's parser and printer faster while we use them, with the same trees and text.

Most nodes are whitespace, punctuation and names. These replace parts of libcst for the length of a
call, which is why its release is pinned.
"""

import functools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import Any

import libcst as cst
from libcst._nodes.expression import _BaseParenthesizedNode

from .tree import Node

# The parser looks each class up by name, so a cache in its place shares equal nodes. That more
# than halves a tree. Commas are told apart by identity, and are not shared.
_SHARED = """
    SimpleWhitespace Newline TrailingWhitespace EmptyLine ParenthesizedWhitespace Dot AssignEqual
    LeftParen RightParen LeftSquareBracket RightSquareBracket Colon
    """.split()
_PARSING: dict[tuple[Any, str], Any] = {
    **{(cst, name): functools.lru_cache(1024)(getattr(cst, name)) for name in _SHARED},
    # Validation is for nodes that are built by hand. A source is checked by compiling it.
    (cst.CSTNode, "__post_init__"): tuple,
}
_NOTHING = nullcontext()
_parenthesize = _BaseParenthesizedNode._parenthesize


def parse_module(source: bytes) -> cst.Module:
    with _replaced(_PARSING):
        return cst.parse_module(source)


def _print_whitespace(node: Node, state: Any) -> None:
    state.tokens.append(node.value)


def _print_word(node: Node, state: Any) -> None:
    state.before_codegen(node)
    if node.lpar:
        node._codegen_impl(state)
    else:
        state.tokens.append(node.value)


def _print_attribute(node: Node, state: Any) -> None:
    state.before_codegen(node)
    if node.lpar:
        node._codegen_impl(state)
    else:
        node.value._codegen(state)
        node.dot._codegen(state)
        node.attr._codegen(state)


def _print_sign(node: Node, state: Any) -> None:
    node.whitespace_before._codegen(state)
    state.tokens.append(node._get_token())
    node.whitespace_after._codegen(state)


def _parenthesize_if_needed(node: Node, state: Any) -> Any:
    return _parenthesize(node, state) if node.lpar else _NOTHING


_PRINTING: dict[tuple[Any, str], Any] = {
    (cst.SimpleWhitespace, "_codegen"): _print_whitespace,
    (cst.Attribute, "_codegen"): _print_attribute,
    **{(kind, "_codegen"): _print_word for kind in (cst.Name, cst.Integer, cst.Float)},
    **{(kind, "_codegen"): _print_sign for kind in (cst.Dot, cst.Comma, cst.AssignEqual)},
    (_BaseParenthesizedNode, "_parenthesize"): _parenthesize_if_needed,
}


def quick_printing() -> Any:
    """A context in which libcst's own PositionProvider must not be used."""
    return _replaced(_PRINTING)


@contextmanager
def _replaced(replacements: Mapping[tuple[Any, str], Any]) -> Iterator[None]:
    own = {(owner, name): vars(owner).get(name) for owner, name in replacements}
    for (owner, name), value in replacements.items():
        setattr(owner, name, value)
    try:
        yield
    finally:
        for (owner, name), value in own.items():
            if value is None:
                delattr(owner, name)
            else:
                setattr(owner, name, value)
