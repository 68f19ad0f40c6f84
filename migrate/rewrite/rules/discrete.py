"""Integer and bool tensors, which MindSpore differentiates and PyTorch does not."""

import libcst as cst

from ...analysis import dtypes, tree, values
from ...analysis.tree import Expression
from ...findings import Code
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule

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


def _needs_cut(context: Context, node: Expression) -> bool:
    """Whether a gradient would enter this expression's discrete value, and do harm."""
    uses = _uses_of_variable(context, node)
    if not (tree.method_of(node, *_CASTS) or _are_repeated(context, node, uses)):
        return False
    found = values.tensors(context.type_of(node))
    possible = values.either(found).dtypes if found else dtypes.FLOATS
    if not (
        possible <= dtypes.DISCRETE
        or (possible & dtypes.DISCRETE and _casts_to_variable(context, node))
    ):
        return False
    if not (
        _rounds(context, node) or (possible == dtypes.BOOL and _is_reused(context, node, uses))
    ):
        return False
    return not context.project.history.is_untracked(context.file, node)


@rule(wraps=True)
def on_value(
    context: Context,
    original: cst.Call | cst.Comparison | cst.BinaryOperation | cst.UnaryOperation | cst.Subscript,
    updated: Expression,
) -> Expression:
    if not _needs_cut(context, original):
        return updated
    message = phrase("MindSpore passes gradients into integer and bool tensors")
    context.remark(Code.OPERATOR, "torch.Tensor", message)
    if _casts_to_variable(context, original):
        return context.support("detach_if_discrete", syntax.bare(updated))
    return context.emit("ops.stop_gradient($value)", {"value": syntax.bare(updated)})


def _uses_of_variable(context: Context, value: Expression) -> list[cst.Name]:
    file, parent = context.file, context.file.parent(value)
    binding = (
        file.bindings.get(id(parent.targets[0].target)) if type(parent) is cst.Assign else None
    )
    return [use.node for use in binding.uses] if binding and binding.node is value else []


def _are_repeated(context: Context, value: Expression, uses: list[cst.Name]) -> bool:
    if len(uses) != 1:
        return bool(uses)
    return context.file.enclosing(value, tree.LOOPS) is not context.file.enclosing(
        uses[0], tree.LOOPS
    )


def _casts_to_variable(context: Context, node: Expression) -> bool:
    """As `x.to(dtype)` does, where a caller may also ask for floats."""
    if type(node) is not cst.Call or not tree.method_of(node, "to", "type"):
        return bool(tree.method_of(node, "type_as"))
    given = (argument.value for argument in node.args if not context.external(argument.value))
    return any("dtype" in values.kinds(context.type_of(value)) for value in given)


def _rounds(context: Context, node: Expression) -> bool:
    """The gradient of such a cast is cast in turn, and goes on to the float."""
    if not (cast := tree.method_of(node, *_CASTS)) or _only_selects(context, node):
        return False
    source = cast.value
    if type(source) is cst.Call and tree.word_of(source) in _FLAT:
        return False
    found = values.tensors(context.type_of(source))
    return not found or not values.either(found).dtypes <= dtypes.DISCRETE


def _is_reused(context: Context, value: Expression, uses: list[cst.Name]) -> bool:
    """Two gradients of one bool tensor would be added, and that raises."""
    return _are_repeated(context, value, [use for use in uses if not _only_selects(context, use)])


def _only_selects(context: Context, node: Expression) -> bool:
    """As an index, a mask or a label, through which no gradient comes back."""
    parent = context.file.parent(node)
    if type(parent) is not cst.Arg:
        return type(parent) is cst.Index or getattr(parent, "test", None) is node
    call = context.file.parent(parent)
    if type(call) is not cst.Call:
        return False
    layers = [entry.name for entry in values.details(context.type_of(call.func), "made")]
    is_library = context.external(call.func) or tree.method_of(call)
    names = layers or [(is_library and tree.word_of(call)) or ""]
    return all(any(word in name.lower() for word in _SELECTING) for name in names)
