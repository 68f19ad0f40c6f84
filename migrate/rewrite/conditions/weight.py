"""a whole parameter or its `.data`, in a call whose result is not used"""

import libcst as cst

from ...analysis import tree, values
from ...analysis.scopes import Origin
from ...analysis.tree import Node
from ..context import Context
from ..when import Subject


def holds(subject: Subject) -> bool:
    context, node = subject.context, subject.node
    if subject.argument is None or type(context.file.parent(subject.call)) is not cst.Expr:
        return False
    whole = node.value if type(node) is cst.Attribute and node.attr.value == "data" else node
    found = context.type_of(whole) - values.NONE
    is_whole = values.is_tensor(found) and all(facts.parameter for facts in values.tensors(found))
    if not is_whole or _has_kept_view(context, whole):
        return False
    kept = context.project.kept_weight_views
    names = (whole.attr.value, None) if type(whole) is cst.Attribute else kept
    if context.blame("torch.nn.Parameter", next(filter(None, map(kept.get, names)), None)):
        return False
    # Weight norm and its kin put a computed tensor in the place of a layer's weight.
    return not context.blame("torch.nn.Parameter", context.project.cause_of("computed_weights"))


def _has_kept_view(context: Context, weight: Node) -> bool:
    """set_data gives a parameter new memory, which `kept = weight.data` would not follow."""
    file, name = context.file, tree.dotted(weight)
    start, _ = file.spans[id(file.statement_of(weight))]
    return any(
        binding.node is not root and tree.dotted(root) == name
        for bindings in file.scope_of(weight).bindings.values()
        for binding in bindings
        if binding.origin is Origin.VALUE and binding.node is not None and binding.order <= start
        for root in context.project.aliases.sharing.roots(file, binding.node)
    )
