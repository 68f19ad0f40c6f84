"""Integer and bool tensors, which MindSpore differentiates and PyTorch does not."""

import libcst as cst

from ...analysis import dtypes, tree, values
from ...analysis.tree import Node
from ...findings import Code
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from .members import is_method_call

_CASTS = ("long", "int", "short", "char", "byte", "bool", "to", "type", "type_as")
_FLAT = ("floor", "ceil", "round", "trunc", "sign")  # their gradient is zero already
_SELECTING = (
    "loss",
    "entropy",
    "embedding",
    "one_hot",
    "gather",
    "scatter",
    "index",
    "mask",
    "where",
)


def _needs_cut(context: Context, node: Node) -> bool:
    """Whether a gradient would enter this expression's discrete value, and do harm."""
    found = values.tensors(context.type_of(node)) if _may_need_cut(context, node) else []
    possible = values.either(found).dtypes if found else dtypes.FLOATS
    if not (
        possible <= dtypes.DISCRETE
        or (possible & dtypes.DISCRETE and _casts_to_variable(context, node))
    ):
        return False
    if not (_rounds(context, node) or (possible == dtypes.BOOL and _is_reused(context, node))):
        return False
    return not context.project.history.is_untracked(context.file, node)


@rule(cst.Call, cst.Comparison, cst.BinaryOperation, cst.UnaryOperation, cst.Subscript, wraps=True)
def on_value(context: Context, original: Node, updated: Node) -> Node:
    if not _needs_cut(context, original):
        return updated
    message = phrase("MindSpore passes gradients into integer and bool tensors")
    context.remark(Code.OPERATOR, "torch.Tensor", message)
    if _casts_to_variable(context, original):
        return context.support("detach_if_discrete", syntax.bare(updated))
    return context.emit("ops.stop_gradient($value)", {"value": syntax.bare(updated)})


def _may_need_cut(context: Context, node: Node) -> bool:
    parent = context.file.parent(node)
    is_assigned = type(parent) is cst.Assign and parent.value is node
    return is_assigned or is_method_call(node, *_CASTS)


def _casts_to_variable(context: Context, node: Node) -> bool:
    """As `x.to(dtype)` does, where a caller may also ask for floats."""
    if not is_method_call(node, "to", "type"):
        return is_method_call(node, "type_as")
    given = (argument.value for argument in node.args if not context.external(argument.value))
    return any("dtype" in values.kinds(context.type_of(value)) for value in given)


def _rounds(context: Context, node: Node) -> bool:
    """The gradient of such a cast is cast in turn, and goes on to the float."""
    if not is_method_call(node, *_CASTS) or _only_selects(context, node):
        return False
    source = node.func.value
    if type(source) is cst.Call and _called_name(source) in _FLAT:
        return False
    found = values.tensors(context.type_of(source))
    return not found or not values.either(found).dtypes <= dtypes.DISCRETE


def _is_reused(context: Context, value: Node) -> bool:
    """Two gradients of one bool tensor would be added, and that raises."""
    file, assignment = context.file, context.file.parent(value)
    binding = type(assignment) is cst.Assign and file.bindings.get(id(assignment.targets[0].target))
    if not binding:
        return False
    uses = [use.node for use in binding.uses if not _only_selects(context, use.node)]
    loops = {id(file.enclosing(node, (cst.For, cst.While))) for node in (value, *uses)}
    return len(uses) > 1 or len(loops) > 1


def _only_selects(context: Context, node: Node) -> bool:
    """As an index, a mask or a label, through which no gradient comes back."""
    parent = context.file.parent(node)
    if type(parent) is not cst.Arg:
        return type(parent) is cst.Index or getattr(parent, "test", None) is node
    call = context.file.parent(parent)
    if type(call) is not cst.Call:
        return False
    layers = [entry.name for entry in values.details(context.type_of(call.func), "made")]
    is_library = context.external(call.func) or is_method_call(call, _called_name(call))
    names = layers or [_called_name(call) if is_library else ""]
    return all(any(word in name.lower() for word in _SELECTING) for name in names)


def _called_name(call: Node) -> str:
    function = call.func
    return function.attr.value if type(function) is cst.Attribute else tree.dotted(function) or ""
