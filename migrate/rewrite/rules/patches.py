"""Code that replaces a part of PyTorch, which converted calls no longer go through."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression
from ...findings import Code, Problem
from ...maps.table import is_replaced
from ...phrases import phrase
from ..context import Context
from ..registry import rule

_PATCHERS = ("patch", "object", "setattr")  # of mock, pytest and Python
_PROBLEM = Problem(
    phrase("this replaces a part of PyTorch, and converted calls may not reach the replacement"),
    phrase("call it where it is meant, or subclass the layer"),
)


@rule(wraps=True)
def on_assigned(context: Context, original: cst.Attribute, updated: Expression) -> Expression:
    name = context.external(original) if context.file.is_target(original) else None
    api, rest = context.table.longest_match(name) if name and is_replaced(name) else (None, [])
    if api is None or api.entry.kind == "value":
        return updated
    # Every use of such a function becomes the name that is assigned to.
    is_reached = not (rest or api.entry.cases or api.is_member or api.entry.is_class)
    if not is_reached:
        context.remark(Code.MAY_DIFFER, ".".join((api.name, *rest)), _PROBLEM)
    if type(updated) is cst.Attribute or type(updated) is cst.Name:
        return updated
    # It converts to an expression, which has no place that could take the replacement.
    nowhere = cst.Attribute(context.imported_name("types", "types"), cst.Name("SimpleNamespace"))
    return cst.Attribute(cst.Call(nowhere), original.attr)


@rule(wraps=True, named=_PATCHERS)
def on_patch(context: Context, original: cst.Call, updated: Expression) -> Expression:
    if not original.args:
        return updated
    target = original.args[0].value
    name = context.external(target) or tree.text_of(target)
    if name and is_replaced(name):
        context.remark(Code.MAY_DIFFER, name, _PROBLEM)
    return updated
