"""`norm.weight` as `norm.gamma`, for the layers that have MindSpore's names for their members."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Node
from ...maps.entries import MODULE, Entry
from ...report.findings import Code
from .. import native_layers, syntax
from ..conditions.handed_over import is_handed_over
from ..context import Context
from ..registry import rule
from .members import is_method_call

_COUNTER = "num_batches_tracked"


@rule(cst.Attribute, wraps=True)
def on_member(context: Context, original: Node, updated: Node) -> Node:
    name = original.attr.value
    if type(updated) is not cst.Attribute or updated.attr.value != name:
        return updated
    if not (entries := _renaming(context, original.value, name)):
        return updated
    found = context.type_of(original.value) - values.NONE
    certain = {e.name: e for e in entries if not native_layers.standing(context, e).is_mixed}
    names = {
        certain[detail.name].renames[name] if kind == "made" and detail.name in certain else None
        for kind, detail in found
    }
    if len(names) == 1 and (new_name := names.pop()):
        context.remark(Code.OWN_NAMES, entries[0].name, f"MindSpore calls `{name}` `{new_name}`")
        return syntax.renamed(updated, new_name)
    return updated.with_changes(value=_translated(context, updated.value))


@rule(cst.Call, wraps=True)
def on_lookup(context: Context, original: Node, updated: Node) -> Node:
    """As in `hasattr(layer, "weight")`."""
    function = tree.dotted(original.func)
    if function not in ("getattr", "hasattr", "setattr") or len(original.args) < 2:
        return updated
    owner, name = original.args[0].value, tree.text_of(original.args[1].value)
    names = [name] if name else context.table.renamed
    if type(updated) is not cst.Call or not any(_renaming(context, owner, n) for n in names):
        return updated
    first, *others = updated.args
    return updated.with_changes(
        args=[first.with_changes(value=_translated(context, first.value)), *others]
    )


@rule(cst.Call, wraps=True)
def on_state(context: Context, original: Node, updated: Node) -> Node:
    """Nothing reads the counter in a state that goes straight to a `save` or a load."""
    if is_method_call(original, "state_dict") and is_method_call(updated, "torch_state"):
        if is_handed_over(context, original):
            return updated
        if any(_COUNTER in entry.members for entry in native_layers.renaming(context)):
            message = f"each `{_COUNTER}` is 0, since MindSpore's batch norm counts no batches"
            context.remark(
                Code.MAY_DIFFER, f"{MODULE}.state_dict", message, "Check that no code reads it"
            )
    return updated


def _renaming(context: Context, owner: Node, name: str) -> list[Entry]:
    """The layers that the owner may be, and that have another name for this member."""
    if context.options.style != "native" or name not in context.table.renamed:
        return []
    found = context.type_of(owner)
    made = [context.table.entries[entry.name] for entry in values.details(found, "made")]
    entries = [e for e in made if e.renames and not native_layers.standing(context, e).obstacle]
    kinds = values.kinds(found)
    if "module" in kinds or (
        "unknown" in kinds and context.project.reach.is_handed(context.file, owner)
    ):
        entries += native_layers.renaming(context)
    return [entry for entry in entries if name in entry.renames]


def _translated(context: Context, owner: Node) -> Node:
    message = "the layer may be one of MindSpore's, which have other names for their members"
    context.remark(Code.OWN_NAMES, MODULE, message)
    return context.support("torch_names", syntax.bare(owner))
