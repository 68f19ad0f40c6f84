"""Other libraries' functions that treat PyTorch's tensors in a way of their own."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Node
from ...maps.entries import Entry
from ...report.findings import Code
from ..context import Context
from ..registry import rule

_AXES = "matplotlib.axes.Axes"


@rule(cst.Call)
def on_call(context: Context, original: Node, updated: Node) -> Node:
    name = context.external(original.func) or _method_name(context, original.func)
    entry = context.table.bridges.get(name or "")
    if not (name and entry and _meets_tensors(context, entry, original)):
        return updated
    return updated.with_changes(func=_bridged(context, name, entry, updated.func))


@rule(cst.ClassDef, wraps=True)
def on_subclass(context: Context, original: Node, updated: Node) -> Node:
    for position, base in enumerate(original.bases):
        name = context.external(base.value) or ""
        if (entry := context.table.bridges.get(name)) and entry.returns == "object":
            bases = list(updated.bases)
            value = _bridged(context, name, entry, bases[position].value)
            bases[position] = bases[position].with_changes(value=value)
            updated = updated.with_changes(bases=bases)
    return updated


def _bridged(context: Context, name: str, entry: Entry, function: Node) -> Node:
    context.reached.add(entry)
    if entry.review:
        context.remark(Code.MAY_DIFFER, name, entry.review)
    context.remark(Code.BEHAVIOUR, name, entry.note)
    return context.support(str(entry.support), function)


def _method_name(context: Context, function: Node) -> str | None:
    if type(function) is not cst.Attribute:
        return None
    name = f"{_AXES}.{function.attr.value}"
    is_plot = name in context.table.bridges and context.type_of(function.value) == values.FOREIGN
    return name if is_plot else None


def _meets_tensors(context: Context, entry: Entry, call: Node) -> bool:
    if entry.returns == "object":  # which may be given them later
        return context.project.has_torch
    nodes = [argument.value for argument in call.args]
    given = [node for node in nodes if context.may_be_tensor(node)]
    if entry.returns != "tensor":
        held = (values.flattened(context.type_of(node)) for node in nodes)
        return bool(given) or any(map(values.tensors, held))
    is_seen = any(values.tensors(context.type_of(node)) for node in given)
    return is_seen or bool(given and _may_matter(context, call))


def _may_matter(context: Context, node: Node) -> bool:
    """Whether the result is asked for a member, or goes where the converter cannot follow it."""
    file, parent = context.file, context.file.parent(node)
    if type(parent) is cst.Assign:
        bound = (file.bindings.get(id(target.target)) for target in parent.targets)
        uses = (use.node for binding in bound if binding for use in binding.uses)
        return any(type(file.parent(use)) in (cst.Attribute, cst.Return) for use in uses)
    return type(parent) in (cst.Attribute, cst.Return, cst.Element)
