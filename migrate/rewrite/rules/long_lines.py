"""Break a line that conversion has made too long, at the parentheses of its longest call."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node
from .. import positions, syntax
from ..context import Context
from ..registry import rule

_WIDTH = 120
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
    return updated.with_changes(body=[_broken(module, updated.body[0], room, "")])


def _broken(module: Node, node: Node, room: int, margin: str) -> Node:
    def width(call: Node) -> int:
        return len(positions.text_of(call, module)) - len(positions.text_of(call.func, module))

    call = max(_calls(node), key=width, default=None)
    if call is None or len(margin) + len(positions.text_of(node, module)) <= room:
        return node
    inner = margin + module.default_indent
    arguments = list(call.args)
    if len(inner) + width(call) - len("()") <= room:
        ending = {"comma": cst.MaybeSentinel.DEFAULT, "whitespace_after_arg": _break(margin)}
        arguments[-1] = arguments[-1].with_changes(**ending)
    else:
        last = arguments.pop()
        arguments = [_on_own_line(module, item, room, inner, inner) for item in arguments]
        arguments.append(_on_own_line(module, last, room, inner, margin))
    laid_out = call.with_changes(args=arguments, whitespace_before_args=_break(inner))
    return _replaced(node, call, laid_out)


def _on_own_line(module: Node, argument: Node, room: int, margin: str, next_margin: str) -> Node:
    value = _broken(module, argument.value, room, margin)
    if type(value) is cst.GeneratorExp and not value.lpar:  # which takes no comma
        return argument.with_changes(value=value, whitespace_after_arg=_break(next_margin))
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
