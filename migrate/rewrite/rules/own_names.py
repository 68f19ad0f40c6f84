"""`norm.weight` as `norm.gamma`, for the layers that have MindSpore's names for their members."""

from collections.abc import Iterator

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...maps.entries import MODULE, Entry
from ...phrases import phrase
from .. import native_layers, syntax
from ..conditions.saved_or_loaded import is_handed_over
from ..context import Context
from ..registry import rule

_LOOKUPS = ("getattr", "hasattr", "setattr")
_COUNTER = "num_batches_tracked"


@rule(wraps=True, style="native")
def on_member(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    name = original.attr.value
    if updated.attr.value != name:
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
        context.remark(
            Code.OWN_NAMES,
            entries[0].name,
            phrase("MindSpore calls `{name}` `{new_name}`", name=name, new_name=new_name),
        )
        return syntax.renamed(updated, new_name)
    return updated.with_changes(value=_translated(context, updated.value))


@rule(wraps=True, style="native", named=_LOOKUPS)
def on_lookup(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """As in `hasattr(layer, "weight")`."""
    if type(original.func) is not cst.Name or len(original.args) < 2:
        return updated
    owner, name = original.args[0].value, tree.text_of(original.args[1].value)
    names = [name] if name else context.table.renamed
    if not any(_renaming(context, owner, n) for n in names):
        return updated
    first, *others = updated.args
    return updated.with_changes(
        args=[first.with_changes(value=_translated(context, first.value)), *others]
    )


@rule(wraps=True, style="native", named=("state_dict",))
def on_state(context: Context, original: cst.Call, updated: Expression) -> Expression:
    """Nothing reads the counter in a state that goes straight to a `save` or a load."""
    if tree.method_of(original, "state_dict") and tree.method_of(updated, "torch_state"):
        if is_handed_over(context, original):
            return updated
        if any(_COUNTER in entry.members for entry in native_layers.renaming(context)):
            message = phrase(
                "each `{counter}` is 0, since MindSpore's batch norm counts no batches",
                counter=_COUNTER,
            )
            context.remark(
                Code.MAY_DIFFER,
                f"{MODULE}.state_dict",
                message,
                phrase("Check that no code reads it"),
            )
    return updated


def _renaming(context: Context, owner: Expression, name: str) -> list[Entry]:
    """The layers that the owner may be, and that have another name for this member."""
    if name not in context.table.renamed:
        return []
    found = context.type_of(owner)
    names = sorted(entry.name for entry in values.details(found, "made"))
    made = [context.table.entries[each] for each in names]
    entries = [e for e in made if e.renames and not native_layers.standing(context, e).obstacle]
    kinds = values.kinds(found)
    if "module" in kinds or (
        "unknown" in kinds and context.project.reach.is_handed(context.file, owner)
    ):
        entries += native_layers.renaming(context)
    words = list(_words_in_class_name(context, owner))
    return [
        entry
        for entry in entries
        if name in entry.renames and all(word in entry.name.rpartition(".")[2] for word in words)
    ]


def _words_in_class_name(context: Context, owner: Expression) -> Iterator[str]:
    """As `Conv`, under `if type(layer).__name__.find("Conv") != -1`."""
    file, use = context.file, context.file.uses.get(id(owner))
    block: Node | None = owner
    while use and (block := file.enclosing(block, (cst.IndentedBlock,))):
        branch = file.parent(block)
        if type(branch) is cst.If and (search := _search_in(branch.test)):
            text, word = search
            if word and (named := file.uses.get(id(_whose_class_name(context, text)))):
                if list(named.reaching) == list(use.reaching):
                    yield word


def _search_in(test: Expression) -> tuple[Node, str | None] | None:
    """The text and the word, of `word in text` or `text.find(word) != -1`."""
    if type(test) is not cst.Comparison or len(test.comparisons) != 1:
        return None
    left = test.left
    operator, right = test.comparisons[0].operator, test.comparisons[0].comparator
    if type(operator) is cst.In:
        return right, tree.text_of(left)
    is_found = type(operator) is cst.NotEqual and tree.literal(right) == "-1"
    if is_found and type(left) is cst.Call and tree.method_of(left, "find") and len(left.args) == 1:
        return tree.receiver(left), tree.text_of(left.args[0].value)
    return None


def _whose_class_name(context: Context, text: Node | None) -> Expression | None:
    use = context.file.uses.get(id(text))
    if use and len(use.reaching) == 1 and not use.reaching[0].path:
        text = use.reaching[0].node
    if type(text) is not cst.Attribute or text.attr.value != "__name__":
        return None
    kind = text.value
    if type(kind) is cst.Call and tree.dotted(kind.func) == "type" and len(kind.args) == 1:
        return kind.args[0].value
    return kind.value if type(kind) is cst.Attribute and kind.attr.value == "__class__" else None


def _translated(context: Context, owner: Expression) -> cst.Call:
    message = phrase(
        "the layer may be one of MindSpore's, which have other names for their members"
    )
    context.remark(Code.OWN_NAMES, MODULE, message)
    return context.support("torch_names", syntax.bare(owner))
