"""`x.type(y.type())` and `x.type() == y.type()` by their dtypes, in the native style."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...maps.entries import TENSOR
from ...phrases import phrase
from ..context import Context
from ..registry import rule
from . import members


@rule(before=[members.on_call], style="native", named=("type",))
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if not _is_type_call(context, original):
        return updated
    if _is_cast_to_name(context, original):
        return updated.with_changes(func=updated.func.with_changes(attr=cst.Name("astype")))
    if original.args or not _stands_for_dtype(context, original):
        return updated
    message = phrase(
        "the name of a type also tells the device, which is the same for all tensors here"
    )
    context.remark(Code.BEHAVIOUR, f"{TENSOR}.type", message)
    return updated.func.with_changes(attr=cst.Name("dtype"))


def _is_type_call(context: Context, node: Expression) -> bool:
    method = tree.method_of(node, "type")
    receiver = members.receiver_of(context, method, True) if method else None
    return bool(receiver and receiver.is_sure and receiver.tensor and not receiver.module)


def _is_name_of_type(context: Context, node: Expression) -> bool:
    return type(node) is cst.Call and _is_type_call(context, node) and not node.args


def _is_cast_to_name(context: Context, node: Node | None) -> bool:
    given = node.args if type(node) is cst.Call and _is_type_call(context, node) else []
    return len(given) == 1 and not given[0].keyword and _is_name_of_type(context, given[0].value)


def _stands_for_dtype(context: Context, name: cst.Call) -> bool:
    file, parent = context.file, context.file.parent(name)
    if type(parent) is cst.Arg:
        return _is_cast_to_name(context, file.parent(parent))
    test = file.parent(parent) if type(parent) is cst.ComparisonTarget else parent
    if type(test) is not cst.Comparison:
        return False
    sides = (test.left, *(other.comparator for other in test.comparisons))
    return all(_is_name_of_type(context, side) for side in sides)
