"""Build and edit libcst nodes, keeping the user's layout."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import cast

import libcst as cst

from ..analysis import tree
from ..analysis.tree import Expression, Kind, Node, Replacement

_ATOMS = frozenset(
    {
        cst.Name,
        cst.Attribute,
        cst.Call,
        cst.Subscript,
        cst.List,
        cst.Dict,
        cst.Set,
        cst.ListComp,
        cst.SetComp,
        cst.DictComp,
        cst.SimpleString,
        cst.FormattedString,
        cst.Ellipsis,
    }
)
_NUMBERS = (cst.Integer, cst.Float, cst.Imaginary)
_NEEDING_PARENTHESES = (cst.Tuple, cst.GeneratorExp, cst.Yield, cst.NamedExpr)
_DELIMITED = (cst.Arg, cst.Element, cst.Index, cst.DictElement, cst.Param, cst.Slice)
_WHOLE = (
    cst.Assign,
    cst.AnnAssign,
    cst.AugAssign,
    cst.Return,
    cst.Expr,
    cst.If,
    cst.While,
    cst.For,
)
_AROUND_KEYWORDS = {
    f"whitespace_{place}"
    for place in """
    before after before_test before_if after_if before_else after_else before_in after_in before_as
    after_return after_assert after_while after_with after_yield after_await after_raise after_del
    before_from after_from
    """.split()
}
_HOLDING_KEYWORDS = ("operator", "comparisons", "for_in", "inner_for_in", "ifs", "asname", "cause")
_TIGHT_EQUAL = cst.AssignEqual(cst.SimpleWhitespace(""), cst.SimpleWhitespace(""))
_COMMA = cst.Comma(whitespace_after=cst.SimpleWhitespace(" "))
_NO_SPACE = cst.SimpleWhitespace("")

parse_expression = functools.lru_cache(maxsize=4096)(cst.parse_expression)
parse_line = functools.lru_cache(maxsize=256)(cst.parse_statement)


def map_children(node: Kind, change: Callable[[Node], Replacement]) -> Kind:
    """The node with each child changed, or the node itself if none was.

    In a sequence, a list takes the place of one child.
    """
    changes: dict[str, Replacement] = {}
    for name in tree.CHILD_FIELDS[type(node)]:
        old = getattr(node, name)
        if type(old) is tuple or type(old) is list:
            new: list[Node] = []
            for child in old:
                if (result := change(child)) is not child:
                    changes[name] = new
                if isinstance(result, list):
                    new += result
                else:
                    new.append(result)
        elif old is not None and (result := change(old)) is not old:
            changes[name] = result
    if not changes:
        return node
    try:
        return _rebuilt(node, changes)
    except cst.CSTValidationError:  # as where `return(x).sum()` now starts with a name
        return node.with_changes(**changes | _spacing(node, changes))


def _rebuilt(node: Kind, changes: dict[str, Replacement]) -> Kind:
    """As `with_changes`, which looks the fields up each time."""
    names = _field_names(type(node))
    return type(node)(
        *[changes[name] if name in changes else getattr(node, name) for name in names]
    )


@functools.cache
def _field_names(kind: type[Node]) -> list[str]:
    return [field.name for field in dataclasses.fields(kind)]


def _spacing(node: Node, changes: dict[str, Replacement]) -> dict[str, Replacement]:
    """The changes that put a space on each side of a node's keywords."""
    found: dict[str, Replacement] = {}
    for field in dataclasses.fields(node):
        part = changes.get(field.name, getattr(node, field.name))
        if field.name in _AROUND_KEYWORDS and type(part) is cst.SimpleWhitespace and not part.value:
            found[field.name] = cst.SimpleWhitespace(" ")
        elif field.name in _HOLDING_KEYWORDS and isinstance(part, tuple | list):
            found[field.name] = [item.with_changes(**_spacing(item, {})) for item in part]
        elif field.name in _HOLDING_KEYWORDS and isinstance(part, Node):
            found[field.name] = part.with_changes(**_spacing(part, {}))
    return found


def item_of_display(subscript: cst.Subscript, display: cst.Tuple) -> Expression:
    """`b` for `(a, b)[1]`, where that leaves out no effect."""
    items, (index, *_) = display.elements, tree.index_parts(subscript)
    is_plain = all(type(item) is cst.Element for item in items) and tree.is_pure(subscript)
    if is_plain and type(index) is cst.Integer and index.evaluated_value < len(items):
        return items[index.evaluated_value].value
    return subscript


def parenthesized(node: Expression) -> Expression:
    return node if node.lpar else node.with_changes(lpar=[cst.LeftParen()], rpar=[cst.RightParen()])


def fitted(node: Expression, parent: Node | None) -> Expression:
    """The expression, in parentheses if its place under this parent needs them."""
    kind = type(node)
    if kind in _ATOMS or type(parent) in _WHOLE:
        return node
    if type(parent) in _DELIMITED or parent is None:
        return parenthesized(node) if kind in _NEEDING_PARENTHESES else node
    return node if kind in _NUMBERS and type(parent) is not cst.Attribute else parenthesized(node)


def in_place_of(original: Expression, new: Expression, parent: Node | None) -> Expression:
    """A replacement, with the parentheses that the original had or that it needs."""
    if original.lpar and not new.lpar:
        return new.with_changes(lpar=original.lpar, rpar=original.rpar)
    return fitted(new, parent)


def bare(node: Expression) -> Expression:
    """Without its own parentheses."""
    return node.with_changes(lpar=(), rpar=()) if node.lpar else node


def argument(value: Expression, keyword: str | None = None, like: cst.Arg | None = None) -> cst.Arg:
    """An argument, with the comma and spacing of the argument `like`."""
    value = fitted(value, None)
    if like is None:
        if value.lpar and "\n" not in _parenthesis_text(value):
            value = fitted(bare(value), None)
        name = cst.Name(keyword) if keyword else None
        return cst.Arg(value, name, _TIGHT_EQUAL if name else cst.MaybeSentinel.DEFAULT)
    if keyword == (like.keyword and like.keyword.value):
        return like if value is like.value else like.with_changes(value=value)
    equal = (like.equal if like.keyword else _TIGHT_EQUAL) if keyword else cst.MaybeSentinel.DEFAULT
    return like.with_changes(value=value, keyword=keyword and cst.Name(keyword), equal=equal)


def _parenthesis_text(node: Expression) -> str:
    return "".join(map(tree.code_of, (*node.lpar, *node.rpar)))


def call_like(call: cst.Call, function: Expression, arguments: Sequence[cst.Arg]) -> cst.Call:
    """Another call with this one's layout: its line breaks, and what follows the last argument."""
    old = call.args
    if len(old) == len(arguments) and all(a is b for a, b in zip(old, arguments)):
        return call.with_changes(func=function, lpar=(), rpar=())
    last = old[-1] if old else cst.Arg(function)
    separator = _separator(call)
    trailing = _with_comma(arguments, last.comma) if type(last.comma) is cst.Comma else None
    laid_out = []
    for item in arguments[:-1]:
        if type(item.comma) is not cst.Comma or item is trailing:
            item = item.with_changes(comma=separator, whitespace_after_arg=_NO_SPACE)
        laid_out.append(item)
    for item in arguments[-1:]:
        tail = {"comma": last.comma, "whitespace_after_arg": last.whitespace_after_arg}
        is_same = all(getattr(item, name) is part for name, part in tail.items())
        laid_out.append(item if is_same else item.with_changes(**tail))
    return call.with_changes(func=function, args=laid_out, lpar=(), rpar=())


def _with_comma(arguments: Sequence[cst.Arg], comma: cst.Comma) -> cst.Arg | None:
    """The last whose comma is like this one. In a large group, equal commas are one node."""
    own = (item for item in reversed(arguments) if type(item.comma) is cst.Comma)
    return next((item for item in own if comma.deep_equals(cast(Node, item.comma))), None)


def _separator(call: cst.Call) -> Node:
    """A line break between arguments only where every argument has its own line."""
    gaps = [item.comma.whitespace_after for item in call.args[:-1] if type(item.comma) is cst.Comma]
    if not gaps or any(type(gap) is not cst.ParenthesizedWhitespace for gap in gaps):
        return _COMMA
    plain = gaps[-1].with_changes(first_line=cst.TrailingWhitespace(), empty_lines=())
    return cst.Comma(whitespace_after=plain)


def renamed(attribute: cst.Attribute, name: str) -> cst.Attribute:
    return (
        attribute if attribute.attr.value == name else attribute.with_changes(attr=cst.Name(name))
    )


def string(text: str) -> Expression:
    """The text may be the user's. What is no part of a name is escaped, so it stays text."""
    plain = (c if c.isascii() and (c.isalnum() or c in " _.,-*") else _escaped(c) for c in text)
    return cst.SimpleString(f'"{"".join(plain)}"')


def _escaped(character: str) -> str:
    """Also a quote or a brace, which an f-string around the literal would take for its own."""
    return f"\\x{ord(character):02x}" if character.isascii() else ascii(character)[1:-1]


def line(statement: cst.BaseSmallStatement) -> cst.SimpleStatementLine:
    return cst.SimpleStatementLine([statement])


def expression_on(statement: Node) -> Expression:
    """Of a line that is known to hold only that."""
    small = cst.ensure_type(statement, cst.SimpleStatementLine).body[0]
    return cst.ensure_type(small, cst.Expr).value


def is_vacant(statement: Node) -> bool:
    """Whether it is a line whose statements are gone, and that only carries its comments."""
    return type(statement) is cst.SimpleStatementLine and not statement.body


def with_comments_above(statement: tree.Line, comments: Sequence[str]) -> tree.Line:
    lines = [cst.EmptyLine(comment=cst.Comment(comment)) for comment in comments]
    return statement.with_changes(leading_lines=[*statement.leading_lines, *lines])
