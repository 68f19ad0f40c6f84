"""`--jit`: a graph has no gradient mode, so each line of a `no_grad` block stops its gradient."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression, Replacement
from ...maps.entries import SUPPORT
from .. import syntax
from ..context import Context
from ..graphs import is_compiled, support_called
from ..registry import rule

_ACTING = (cst.BaseSmallStatement, cst.BaseCompoundStatement, cst.NamedExpr, cst.Yield)
_HARMLESS = (cst.Assign, cst.Return, cst.If, cst.For, cst.Assert, cst.Raise, cst.Pass)


def _is_stoppable(context: Context, block: cst.With) -> bool:
    """Whether it is a `no_grad` block, and all that it computes is put in variables or returned."""
    call = block.items[0].item
    if len(block.items) > 1 or type(call) is not cst.Call or call.args:
        return False
    if context.external(call.func) not in ("torch.no_grad", "torch.inference_mode"):
        return False
    nodes = list(tree.descendants(block.body))
    targets = (part for n in nodes if type(n) is cst.AssignTarget for part in tree.descendants(n))
    return not (
        any(type(part) in (cst.Attribute, cst.Subscript) for part in targets)
        or any(isinstance(node, _ACTING) and type(node) not in _HARMLESS for node in nodes)
    )


@rule(wraps=True, jit=True, under=(cst.WithItem,))
def on_mode(context: Context, original: cst.Call, updated: Expression) -> Expression:
    block = context.file.enclosing(original, (cst.With,))
    if block is None or not support_called(context, updated):
        return updated
    if is_compiled(context, original) and _is_stoppable(context, block):
        return updated.with_changes(func=context.emit(f"{SUPPORT}.eager_no_grad"))
    return updated


@rule(wraps=True, jit=True)
def on_line(
    context: Context, original: cst.Assign | cst.Return, updated: cst.Assign | cst.Return
) -> Replacement:
    if not is_compiled(context, original) or type(updated) is not type(original):
        return updated
    block = context.file.enclosing(original, (cst.With, cst.FunctionDef))
    if type(block) is not cst.With or not _is_stoppable(context, block):
        return updated
    value = original.value
    if updated.value is None or tree.dotted(value) or tree.literal(value) is not None:
        return updated  # another name for a tensor keeps its gradient
    return updated.with_changes(value=context.support("graph_no_grad", syntax.bare(updated.value)))
