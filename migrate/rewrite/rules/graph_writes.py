"""`--jit`: a graph writes nothing in place, so the code goes on with the result of each write."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression, Replacement
from ...findings import Code
from ...maps.compiling import support_compiles
from .. import syntax, target
from ..context import Context
from ..graphs import NO_WRITE, is_compiled, is_local, support_called
from ..registry import rule


def _written(context: Context, call: Expression) -> Expression | None:
    """What a call such as `x.add_(y)` or `F.relu_(x)` writes into. Else None."""
    if type(call) is not cst.Call or not (function := tree.method_of(call)):
        return None
    if not function.attr.value.endswith("_") or function.attr.value.endswith("__"):
        return None
    if context.external(function):
        return next(iter(tree.positional_arguments(call)), None)
    return function.value


def _first_written(context: Context, node: Expression) -> Expression:
    """Of a chain such as `x.mul_(a).add_(b)`."""
    while (inner := _written(context, node)) is not None:
        node = inner
    return node


@rule(wraps=True, jit=True)
def on_write(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if not is_compiled(context, original) or _written(context, original) is None:
        return updated
    name, first = support_called(context, updated) or "", _first_written(context, original)
    if not (name == "update" or (name.endswith("_") and support_compiles(name))):
        return updated
    is_used = type(context.file.parent(original)) is not cst.Expr
    is_new = type(first) in (cst.Call, cst.BinaryOperation, cst.UnaryOperation)
    if not (is_local(context, first) or (is_new and is_used)):
        return updated
    context.in_graph.add(id(tree.receiver(updated)))
    context.remark(Code.GRAPH, target.api_at(context, original), NO_WRITE)
    arguments = [syntax.argument(updated.func), *updated.args]
    return updated.with_changes(func=context.support("result_of").func, args=arguments)


@rule(wraps=True, jit=True)
def on_write_alone(context: Context, original: cst.Expr, updated: cst.Expr) -> Replacement:
    if support_called(context, updated.value) != "result_of":
        return updated
    name = cst.Name(cst.ensure_type(_first_written(context, original.value), cst.Name).value)
    return cst.Assign([cst.AssignTarget(name)], updated.value, updated.semicolon)
