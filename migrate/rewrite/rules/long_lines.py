"""Break a line that conversion has made too long."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node
from .. import positions, syntax
from ..context import Context
from ..registry import rule

_WIDTH = 120
# These read better whole, on a line of their own.
_OPERATIONS = (cst.BinaryOperation, cst.BooleanOperation, cst.Comparison, cst.IfExp)
_NO_SPACE = cst.SimpleWhitespace("")


@rule(cst.SimpleStatementLine, wraps=True)
def on_line(context: Context, original: Node, updated: Node) -> Node:
    if (
        updated is original
        or type(updated) is not cst.SimpleStatementLine
        or len(updated.body) != 1
    ):
        return updated
    module, block, room = context.file.module, original, _WIDTH
    while block := context.file.enclosing(block, (cst.IndentedBlock,)):
        room -= len((block.indent or module.default_indent).expandtabs(4))
    text = positions.text_of(updated.body[0], module)
    if len(text) <= room or "\n" in text or len(positions.text_of(original.body[0], module)) > room:
        return updated  # the author's own layout stays
    statement = updated.body[0]
    value: Node = getattr(statement, "value", None)
    indent = module.default_indent
    if type(value) in _OPERATIONS and len(indent + positions.text_of(value, module)) <= room:
        left, right = cst.LeftParen(_break(indent)), cst.RightParen(_break(""))
        statement = statement.with_changes(value=value.with_changes(lpar=[left], rpar=[right]))
    else:
        statement = _broken(module, statement, room, "")
    return updated.with_changes(body=[statement])


def _broken(module: Node, node: Node, room: int, margin: str) -> Node:
    def width(call: Node) -> int:
        return len(positions.text_of(call, module)) - len(positions.text_of(call.func, module))

    call = max(_calls(node), key=width, default=None)
    if call is None or len(margin) + len(positions.text_of(node, module)) <= room:
        return node
    inner = margin + module.default_indent
    arguments = list(call.args)
    ending = {"comma": cst.MaybeSentinel.DEFAULT, "whitespace_after_arg": _break(margin)}
    if len(inner) + width(call) - len("()") <= room:
        arguments[-1] = arguments[-1].with_changes(**ending)
    elif len(arguments) == 1:
        value = _broken(module, arguments[0].value, room, inner)
        arguments = [arguments[0].with_changes(value=value, **ending)]
    else:
        margins = [*[inner] * (len(arguments) - 1), margin]
        arguments = [_on_own_line(module, a, room, inner, m) for a, m in zip(arguments, margins)]
    laid_out = call.with_changes(args=arguments, whitespace_before_args=_break(inner))
    return _replaced(node, call, laid_out)


def _on_own_line(module: Node, argument: Node, room: int, margin: str, next_margin: str) -> Node:
    value = _broken(module, argument.value, room, margin)
    comma = cst.Comma(whitespace_after=_break(next_margin))
    return argument.with_changes(value=value, comma=comma, whitespace_after_arg=_NO_SPACE)


def _break(margin: str) -> Node:
    return cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(margin))


def _calls(node: Node) -> list[Node]:
    """Those with arguments, outside f-strings."""
    parts = () if type(node) is cst.FormattedString else tree.children(node)
    own = [node] if type(node) is cst.Call and node.args else []
    return own + [call for part in parts for call in _calls(part)]


def _replaced(node: Node, old: Node, new: Node) -> Node:
    if type(node) is cst.FormattedString:
        return node
    return new if node is old else syntax.map_children(node, lambda part: _replaced(part, old, new))
