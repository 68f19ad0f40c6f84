"""Functions of other libraries that give a tensor back for a tensor, as NumPy's do."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Node
from ...report.findings import Code
from ..context import Context
from ..registry import rule


@rule(cst.Call)
def on_call(context: Context, original: Node, updated: Node) -> Node:
    name = context.external(original.func)
    entry = context.table.bridges.get(name or "")
    if not (name and entry and entry.support):
        return updated
    given = [argument.value for argument in original.args if context.may_be_tensor(argument.value)]
    is_seen = any(values.tensors(context.type_of(node)) for node in given)
    if not is_seen and not (given and _may_matter(context, original)):
        return updated
    context.reached.add(entry)
    context.remark(Code.BEHAVIOUR, name, entry.note)
    return updated.with_changes(func=context.support(entry.support, updated.func))


def _may_matter(context: Context, node: Node) -> bool:
    """Whether the result is asked for a member, or goes where the converter cannot follow it."""
    file, parent = context.file, context.file.parent(node)
    if type(parent) is cst.Assign:
        bound = (file.bindings.get(id(target.target)) for target in parent.targets)
        uses = (use.node for binding in bound if binding for use in binding.uses)
        return any(type(file.parent(use)) in (cst.Attribute, cst.Return) for use in uses)
    return type(parent) in (cst.Attribute, cst.Return, cst.Element)
