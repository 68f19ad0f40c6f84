"""Break a line that conversion has made too long."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node, Replacement
from .. import positions, syntax
from ..context import Context
from ..registry import rule

_WIDTH = 120
# These read better whole, on a line of their own.
_OPERATIONS = (cst.BinaryOperation, cst.BooleanOperation, cst.Comparison, cst.IfExp)
_NO_SPACE = cst.SimpleWhitespace("")


@rule(wraps=True)
def on_line(
    context: Context, original: cst.SimpleStatementLine, updated: cst.SimpleStatementLine
) -> Replacement:
    if updated is original or len(updated.body) != 1:
        return updated
    module, room = context.file.module, _WIDTH
    block = context.file.enclosing(original, (cst.IndentedBlock,))
    while block:
        room -= len((block.indent or module.default_indent).expandtabs(4))
        block = context.file.enclosing(block, (cst.IndentedBlock,))
    statement, indent = updated.body[0], module.default_indent
    text = positions.statement_text(statement, module, context.printed)
    if len(text) <= room or "\n" in text or len(positions.text_of(original.body[0], module)) > room:
        return updated  # the author's own layout stays
    value: Node | None = getattr(statement, "value", None)
    if tree.is_any(value, _OPERATIONS) and len(indent + positions.text_of(value, module)) <= room:
        left, right = cst.LeftParen(_break(indent)), cst.RightParen(_break(""))
        value = value.with_changes(lpar=[left], rpar=[right])
        return updated.with_changes(body=[statement.with_changes(value=value)])
    return updated.with_changes(body=[_broken(module, statement, room, "")])


def _broken(module: cst.Module, node: Node, room: int, margin: str) -> Node:
    def width(call: cst.Call) -> int:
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


def _on_own_line(
    module: cst.Module, argument: cst.Arg, room: int, margin: str, next_margin: str
) -> cst.Arg:
    value = _broken(module, argument.value, room, margin)
    comma = cst.Comma(whitespace_after=_break(next_margin))
    return argument.with_changes(value=value, comma=comma, whitespace_after_arg=_NO_SPACE)


def _break(margin: str) -> cst.ParenthesizedWhitespace:
    return cst.ParenthesizedWhitespace(indent=True, last_line=cst.SimpleWhitespace(margin))


def _calls(node: Node) -> list[cst.Call]:
    """Those with arguments, outside f-strings."""
    parts = () if type(node) is cst.FormattedString else tree.children(node)
    own = [node] if type(node) is cst.Call and node.args else []
    return own + [call for part in parts for call in _calls(part)]


def _replaced(node: Node, old: cst.Call, new: cst.Call) -> Node:
    if type(node) is cst.FormattedString:
        return node
    return new if node is old else syntax.map_children(node, lambda part: _replaced(part, old, new))
