"""Ask a layer for what MindSpore's own lacks, once it has become the support package's.

That happens where it is asked, at run time, so the line that makes the layer stays as it is.
"""

import libcst as cst

from ...analysis import dtypes, layers, tree, values
from ...analysis.torch_members import MODULE_MEMBERS
from ...analysis.tree import Expression
from ...findings import Code
from ...maps.entries import MODULE, TENSOR, Entry
from ...phrases import phrase
from .. import syntax
from ..class_tests import may_name_support_class, tells_classes_apart
from ..context import Context
from ..registry import rule

_EMPTY_INPUT = "(empty)"
_NO_LAYERS = {"external", "function", "method", "class"}


@rule(wraps=True, under=(cst.Arg, cst.Attribute, cst.Call))
def on_layer(
    context: Context,
    original: cst.Name | cst.Attribute | cst.Call | cst.Subscript,
    updated: Expression,
) -> Expression:
    entries = _lacking(context, original)
    if entries is None or not _may_be_one_of(context, original, entries):
        return updated
    context.remark(
        Code.DISPATCH, MODULE, phrase("MindSpore's own layers have other classes and members")
    )
    return context.support("full_layer", syntax.bare(updated))


def _lacking(context: Context, node: Expression) -> list[Entry] | None:
    """The layers that lack what is asked of this value: all, if it is empty."""
    file, lacking = context.file, context.table.lacking
    parent = file.parent(node)
    if type(parent) is cst.Attribute:
        name = parent.attr.value
        if name == "__class__":
            return [] if tells_classes_apart(context, parent) else None
        if name not in context.table.lacked_names:
            return None
        if file.call_of(parent):
            return lacking.get(f"{name}()")
        return lacking.get(name) or (lacking.get(f"{name}=") if file.is_target(parent) else None)
    if type(parent) is cst.Call:
        if values.kinds(context.type_of(node)) <= _NO_LAYERS:
            return None
        if type(node) is cst.Attribute and context.table.find(f"{TENSOR}.{node.attr.value}"):
            if context.may_be_tensor(node.value):
                return None  # a tensor's method, which must still be converted as one
        given = values.tensors(context.type_of(parent.args[0].value)) if parent.args else []
        if any(facts.dtypes.isdisjoint(dtypes.FLOAT | dtypes.WEIGHTS) for facts in given):
            return [] if any(map(layers.is_layer, context.type_of(node))) else None
        if any(facts.filled is False for facts in given):
            return lacking.get(_EMPTY_INPUT)
        keywords = (argument.keyword.value for argument in parent.args if argument.keyword)
        return next(filter(None, (lacking.get(f"({word})") for word in keywords)), None)
    if (call := file.call_given(node)) is None or type(call.func) is not cst.Name:
        return None
    if call.func.value == "type":
        return [] if tells_classes_apart(context, call) else None
    if call.func.value == "isinstance" and call.args[1:]:
        return [] if may_name_support_class(context, call.args[1].value) else None
    if call.func.value in ("getattr", "hasattr", "setattr") and call.args[1:]:
        text = tree.text_of(call.args[1].value)
        return lacking.get(f"{text}") or lacking.get(f"{text}()")
    return None


def _may_be_one_of(context: Context, node: Expression, entries: list[Entry]) -> bool:
    found, names = context.type_of(node), {entry.name for entry in entries}
    for atom in filter(layers.is_layer, found):
        entry = (atom.detail.base or atom.detail) if atom.kind == "made" else None
        is_native = entry and entry.cases and entry.support
        if atom.kind == "module" or (is_native and (not names or atom.detail.name in names)):
            return True
    if "unknown" not in values.kinds(found) or any(map(layers.is_container, map(_made, entries))):
        return False  # an unknown thing that is called, or has `pop`, is seldom a layer
    return context.project.reach.is_handed(context.file, node) and not _is_other(context, node)


def _made(entry: Entry) -> values.Atom:
    return values.Atom("made", entry)


def _is_other(context: Context, node: Expression) -> bool:
    """Whether the variable is also asked for something that no layer has, as `args.lr` is."""
    use, file = context.file.uses.get(id(node)), context.file
    uses = (other.node for binding in (use.reaching if use else ()) for other in binding.uses)
    asked = {p.attr.value for p in map(file.parent, uses) if type(p) is cst.Attribute}
    entries = {entry for found in context.table.lacking.values() for entry in found}
    known = {name for entry in entries for name in (*entry.signature.parameters, *entry.members)}
    known |= context.table.lacked_names | MODULE_MEMBERS
    is_tested = bool(use and use.narrowed)
    return not is_tested and any(name not in known and name[0] != "_" for name in asked)
