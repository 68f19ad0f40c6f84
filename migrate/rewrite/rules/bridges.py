"""Other libraries' functions that treat PyTorch's tensors in a way of their own."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression, Replacement
from ...findings import Code
from ...maps.entries import Entry
from ..context import Context
from ..notes import report_notes
from ..registry import rule

_AXES = "matplotlib.axes.Axes"
_PASSING = (cst.Arg, cst.DictElement, cst.IfExp, cst.Return)


@rule()
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    name = context.external(original.func) or _method_name(context, original.func)
    entry = context.table.bridges.get(name or "")
    if not (name and entry and _meets_tensors(context, entry, original)):
        return updated
    return updated.with_changes(func=_bridged(context, name, entry, updated.func))


@rule(wraps=True, under=_PASSING)
def on_value(
    context: Context, original: cst.Name | cst.Attribute, updated: Expression
) -> Expression:
    """As in `partial(SummaryWriter, folder)`, where the call is out of sight."""
    parent = context.file.parent(original)
    if getattr(parent, "test", None) is original:
        return updated
    name = context.external(original) or ""
    entry = context.table.bridges.get(name)
    if not (entry and entry.returns == "object" and context.project.has_torch):
        return updated
    if type(parent) is cst.Arg:
        call = context.file.parent(parent)
        if type(call) is not cst.Call or tree.dotted(call.func) in ("isinstance", "issubclass"):
            return updated
    return _bridged(context, name, entry, updated)


@rule(wraps=True)
def on_subclass(context: Context, original: cst.ClassDef, updated: cst.ClassDef) -> Replacement:
    for position, base in enumerate(original.bases):
        name = context.external(base.value) or ""
        if (entry := context.table.bridges.get(name)) and entry.returns == "object":
            bases = list(updated.bases)
            value = _bridged(context, name, entry, bases[position].value)
            bases[position] = bases[position].with_changes(value=value)
            updated = updated.with_changes(bases=bases)
    return updated


def _bridged(context: Context, name: str, entry: Entry, function: Expression) -> cst.Call:
    context.reached.add(entry)
    if entry.review:
        context.remark(Code.MAY_DIFFER, name, entry.review)
    report_notes(context, name, entry)
    return context.support(str(entry.support), function)


def _method_name(context: Context, function: Expression) -> str | None:
    if type(function) is not cst.Attribute:
        return None
    receiver, method = function.value, function.attr.value
    if method not in context.table.bridged_methods:
        return None
    names = (f"{owner}.{method}" for owner in _makers(context, receiver))
    if found := next((name for name in names if name in context.table.bridges), None):
        return found
    return f"{_AXES}.{method}" if context.type_of(receiver) == values.FOREIGN else None


def _makers(context: Context, node: Expression) -> list[str | None]:
    """The library names whose calls give this value, here or in an assignment to it."""
    assigned = (
        each.value
        for each in context.file.nodes[cst.Assign]
        if any(target.target.deep_equals(node) for target in each.targets)
    )
    return [context.external(each.func) for each in (node, *assigned) if type(each) is cst.Call]


def _meets_tensors(context: Context, entry: Entry, call: cst.Call) -> bool:
    if entry.returns == "object":  # which may be given them later
        return context.project.has_torch
    nodes = [argument.value for argument in call.args]
    given = [node for node in nodes if context.may_be_tensor(node)]
    if entry.returns != "tensor":
        held = (values.flattened(context.type_of(node)) for node in nodes)
        return bool(given) or any(map(values.tensors, held))
    is_seen = any(values.tensors(context.type_of(node)) for node in given)
    return is_seen or bool(given and _may_matter(context, call))


def _may_matter(context: Context, node: cst.Call) -> bool:
    """Whether the result is asked for a member, or goes where the converter cannot follow it."""
    file, parent = context.file, context.file.parent(node)
    if type(parent) is cst.Assign:
        bound = (file.bindings.get(id(target.target)) for target in parent.targets)
        uses = (use.node for binding in bound if binding for use in binding.uses)
        return any(type(file.parent(use)) in (cst.Attribute, cst.Return) for use in uses)
    return type(parent) in (cst.Attribute, cst.Return, cst.Element)
