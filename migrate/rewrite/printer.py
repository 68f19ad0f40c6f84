"""libcst's code generator, with a short way through the nodes that most code consists of.

libcst enters a context manager or two for each node, which made printing a third of a conversion.
A node that has no function here is printed by libcst, with all that is under it.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from typing import Any, Final, get_args

import libcst as cst
from libcst._nodes.internal import CodegenState
from libcst._nodes.op import _BaseOneTokenOp

from ..analysis import tree
from ..analysis.tree import Expression, Node

Printed = dict[int, tuple[Node, str]]  # each node is kept alive, so that its id stays its own
_NO_RECORD = nullcontext()
_ABSENT: Final = cst.MaybeSentinel.DEFAULT
_Sign = cst.Comma | cst.Dot | cst.AssignEqual | cst.Colon | _BaseOneTokenOp
_Compound = cst.Module | cst.ClassDef | cst.Else | tree.Loop | cst.With


class Printer(CodegenState):
    """`starts` gets each node whose id is `wanted`, with the index of its first token.

    A small statement that is among those `printed` is not entered.
    """

    def __init__(self, module: cst.Module, wanted: Collection[int], printed: Printed) -> None:
        super().__init__(module.default_indent, module.default_newline)
        self.wanted, self.printed = wanted, printed
        self.starts: list[tuple[int, Node]] = []
        self.add_token = self.tokens.append  # type: ignore[method-assign, assignment]

    def before_codegen(self, node: cst.CSTNode) -> None:
        if id(node) in self.wanted:
            self.starts.append((len(self.tokens), node))

    def record_syntactic_position(self, node: cst.CSTNode, **ends: Any) -> Any:
        return _NO_RECORD

    def print(self, node: Node) -> None:
        if id(node) in self.wanted:
            self.starts.append((len(self.tokens), node))
        _FUNCTIONS.get(type(node), _by_libcst)(self, node)

    def expression(self, node: Expression) -> None:
        if id(node) in self.wanted:
            self.starts.append((len(self.tokens), node))
        if type(node) is cst.Name and not node.lpar:
            self.add_token(node.value)
        elif (own := _EXPRESSIONS.get(type(node))) is None:
            node._codegen_impl(self)
        elif node.lpar:
            self.each(node.lpar)
            own(self, node)
            self.each(node.rpar)
        else:
            own(self, node)

    def small_statement(self, node: cst.BaseSmallStatement) -> None:
        if known := self.printed.get(id(node)):
            self.add_token(known[1])
            return
        start = len(self.tokens)
        self.print(node)
        text = "".join(self.tokens[start:])
        if "\n" not in text and "\r" not in text:  # or it would depend on its indentation
            self.printed[id(node)] = node, text

    def each(self, nodes: Sequence[Node]) -> None:
        for node in nodes:
            self.print(node)

    def space(self, node: cst.BaseParenthesizableWhitespace) -> None:
        if type(node) is not cst.SimpleWhitespace:
            node._codegen(self)
        elif node.value:
            self.add_token(node.value)

    def sign(self, node: _Sign, text: str) -> None:
        before, after = node.whitespace_before, node.whitespace_after
        if type(before) is cst.SimpleWhitespace and type(after) is cst.SimpleWhitespace:
            self.add_token(f"{before.value}{text}{after.value}")
        else:
            self.space(before)
            self.add_token(text)
            self.space(after)

    def comma(self, node: cst.Comma | cst.MaybeSentinel, is_needed: bool) -> None:
        if node is not _ABSENT:
            self.sign(node, ",")
        elif is_needed:
            self.add_token(", ")

    def line_end(self, node: cst.TrailingWhitespace | cst.EmptyLine) -> None:
        self.space(node.whitespace)
        if node.comment:
            self.add_token(node.comment.value)
        self.add_token(node.newline.value or self.default_newline)


def _by_libcst(printer: Printer, node: Node) -> None:
    node._codegen_impl(printer)


def _word(printer: Printer, node: cst.Name | cst.Integer | cst.Float | cst.SimpleString) -> None:
    printer.add_token(node.value)


def _attribute(printer: Printer, node: cst.Attribute) -> None:
    printer.expression(node.value)
    printer.sign(node.dot, ".")
    printer.expression(node.attr)


def _operator(printer: Printer, node: Node) -> None:
    if isinstance(node, _BaseOneTokenOp):
        printer.sign(node, node._get_token())
    else:
        node._codegen(printer)


def _binary(printer: Printer, node: cst.BinaryOperation | cst.BooleanOperation) -> None:
    printer.expression(node.left)
    _operator(printer, node.operator)
    printer.expression(node.right)


def _unary(printer: Printer, node: cst.UnaryOperation) -> None:
    node.operator._codegen(printer)
    printer.expression(node.expression)


def _comparison(printer: Printer, node: cst.Comparison) -> None:
    printer.expression(node.left)
    for other in node.comparisons:
        _operator(printer, other.operator)
        printer.expression(other.comparator)


def _call(printer: Printer, node: cst.Call) -> None:
    printer.expression(node.func)
    printer.space(node.whitespace_after_func)
    printer.add_token("(")
    printer.space(node.whitespace_before_args)
    for number, argument in enumerate(node.args, 1):
        printer.before_codegen(argument)
        if argument.star:
            printer.add_token(argument.star)
            printer.space(argument.whitespace_after_star)
        if argument.keyword:
            printer.expression(argument.keyword)
            if argument.equal is _ABSENT:
                printer.add_token(" = ")
            else:
                printer.sign(argument.equal, "=")
        printer.expression(argument.value)
        printer.comma(argument.comma, number < len(node.args))
        printer.space(argument.whitespace_after_arg)
    printer.add_token(")")


def _elements(printer: Printer, items: Sequence[cst.BaseElement]) -> None:
    for number, item in enumerate(items, 1):
        if type(item) is cst.StarredElement:
            item._codegen(printer, default_comma=number < len(items), default_comma_whitespace=True)
        else:
            printer.before_codegen(item)
            printer.expression(item.value)
            printer.comma(item.comma, number < len(items))


def _tuple(printer: Printer, node: cst.Tuple) -> None:
    if len(node.elements) == 1:
        node.elements[0]._codegen(printer, default_comma=True)
    else:
        _elements(printer, node.elements)


def _list(printer: Printer, node: cst.List) -> None:
    printer.print(node.lbracket)
    _elements(printer, node.elements)
    printer.print(node.rbracket)


def _subscript(printer: Printer, node: cst.Subscript) -> None:
    printer.expression(node.value)
    printer.space(node.whitespace_after_value)
    printer.print(node.lbracket)
    for number, item in enumerate(node.slice, 1):
        if type(item.slice) is cst.Index and not item.slice.star:
            printer.expression(item.slice.value)
        else:
            printer.print(item.slice)
        printer.comma(item.comma, number < len(node.slice))
    printer.print(node.rbracket)


def _parameters(printer: Printer, node: cst.Parameters) -> None:
    if node.posonly_params or node.star_arg is not _ABSENT or node.kwonly_params or node.star_kwarg:
        return _by_libcst(printer, node)
    for number, item in enumerate(node.params, 1):
        is_inner = number < len(node.params)
        if item.annotation or (item.default and item.equal is _ABSENT):
            item._codegen(printer, default_star="", default_comma=is_inner)
            continue
        printer.before_codegen(item)
        printer.expression(item.name)
        if item.default and item.equal is not _ABSENT:
            printer.sign(item.equal, "=")
            printer.expression(item.default)
        printer.comma(item.comma, is_inner)
        printer.space(item.whitespace_after_param)


def _if(printer: Printer, node: cst.If, keyword: str = "if") -> None:
    printer.each(node.leading_lines)
    printer.add_indent_tokens()
    printer.add_token(keyword)
    printer.space(node.whitespace_before_test)
    printer.expression(node.test)
    printer.space(node.whitespace_after_test)
    printer.add_token(":")
    printer.print(node.body)
    if type(node.orelse) is cst.If:
        printer.before_codegen(node.orelse)
        _if(printer, node.orelse, "elif")
    elif node.orelse:
        printer.print(node.orelse)


def _return(printer: Printer, node: cst.Return) -> None:
    if node.value is None or node.whitespace_after_return is _ABSENT:
        return _by_libcst(printer, node)
    printer.add_token("return")
    printer.space(node.whitespace_after_return)
    printer.expression(node.value)


def _expression_statement(printer: Printer, node: cst.Expr) -> None:
    printer.expression(node.value)


def _augmented(printer: Printer, node: cst.AugAssign) -> None:
    printer.expression(node.target)
    _operator(printer, node.operator)
    printer.expression(node.value)


def _assignment(printer: Printer, node: cst.Assign) -> None:
    for target in node.targets:
        printer.before_codegen(target)
        printer.expression(target.target)
        printer.space(target.whitespace_before_equal)
        printer.add_token("=")
        printer.space(target.whitespace_after_equal)
    printer.expression(node.value)


def _line(printer: Printer, node: cst.SimpleStatementLine) -> None:
    if len(node.body) != 1 or node.body[0].semicolon is not _ABSENT:
        return _by_libcst(printer, node)
    printer.each(node.leading_lines)
    printer.add_indent_tokens()
    printer.small_statement(node.body[0])
    printer.line_end(node.trailing_whitespace)


def _empty_line(printer: Printer, node: cst.EmptyLine) -> None:
    if node.indent:
        printer.add_indent_tokens()
    printer.line_end(node)


def _block(printer: Printer, node: cst.IndentedBlock) -> None:
    if not node.body:
        return _by_libcst(printer, node)
    printer.line_end(node.header)
    printer.increase_indent(printer.default_indent if node.indent is None else node.indent)
    printer.each(node.body)
    printer.each(node.footer)
    printer.decrease_indent()


class _Later:
    """Stands for a child while libcst prints its parent, and hands the child back to us."""

    def __init__(self, node: Node) -> None:
        self.node = node

    def _codegen(self, printer: Printer) -> None:
        printer.print(self.node)


def _compound(printer: Printer, node: _Compound) -> None:
    body = [*map(_Later, node.body)] if isinstance(node, cst.Module) else _Later(node.body)
    node.with_changes(body=body)._codegen_impl(printer)


def _slice(printer: Printer, node: cst.Slice) -> None:
    if node.step or node.second_colon is not _ABSENT:
        return _by_libcst(printer, node)
    if node.lower:
        printer.expression(node.lower)
    printer.sign(node.first_colon, ":")
    if node.upper:
        printer.expression(node.upper)


def _function(printer: Printer, node: cst.FunctionDef) -> None:
    if node.decorators or node.asynchronous or node.type_parameters or node.returns:
        later = node.with_changes(body=_Later(node.body), params=_Later(node.params))
        return later._codegen_impl(printer)
    printer.each(node.leading_lines)
    printer.add_indent_tokens()
    printer.add_token("def")
    printer.space(node.whitespace_after_def)
    printer.expression(node.name)
    printer.space(node.whitespace_after_name)
    printer.add_token("(")
    printer.space(node.whitespace_before_params)
    printer.print(node.params)
    printer.add_token(")")
    printer.space(node.whitespace_before_colon)
    printer.add_token(":")
    printer.print(node.body)


Function = Callable[[Printer, Any], None]
# These print what is within the node's own parentheses.
_EXPRESSIONS: dict[type, Function] = {
    **dict.fromkeys((cst.Name, cst.Integer, cst.Float, cst.SimpleString), _word),
    cst.Attribute: _attribute,
    cst.BinaryOperation: _binary,
    cst.BooleanOperation: _binary,
    cst.Call: _call,
    cst.Comparison: _comparison,
    cst.List: _list,
    cst.Subscript: _subscript,
    cst.Tuple: _tuple,
    cst.UnaryOperation: _unary,
}
_FUNCTIONS: dict[type, Function] = {
    **dict.fromkeys(_EXPRESSIONS, Printer.expression),
    **dict.fromkeys(get_args(_Compound), _compound),
    cst.Assign: _assignment,
    cst.AugAssign: _augmented,
    cst.Expr: _expression_statement,
    cst.Return: _return,
    cst.SimpleStatementLine: _line,
    cst.EmptyLine: _empty_line,
    cst.IndentedBlock: _block,
    cst.FunctionDef: _function,
    cst.If: _if,
    cst.Parameters: _parameters,
    cst.Slice: _slice,
}
