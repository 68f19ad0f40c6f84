"""What bfloat16 needs beyond calls, operators and indices."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression
from ...findings import Code, Problem
from ...phrases import phrase
from .. import bfloat16, syntax
from ..context import Context
from ..registry import rule

_API = "torch.bfloat16"


@rule(wraps=True, under=(cst.Assign, cst.For, cst.CompFor))
def on_rows(
    context: Context,
    original: cst.Name | cst.Attribute | cst.Call | cst.Subscript | cst.BinaryOperation,
    updated: Expression,
) -> Expression:
    """As in `q, k, v = x`, whose gradient has no kernel."""
    parent = context.file.parent(original)
    if type(parent) is cst.Assign:
        is_taken_apart = all(tree.is_any(each.target, tree.DISPLAYS) for each in parent.targets)
    else:
        is_taken_apart = getattr(parent, "iter", None) is original
    if not is_taken_apart or not bfloat16.may_hold(context, [original]):
        return updated
    if not values.is_tensor(context.type_of(original)):
        return updated
    context.blame(_API, bfloat16.cause(context))
    return context.support("unbind", syntax.bare(updated))


@rule(wraps=True, style="native")
def on_mention(
    context: Context, original: cst.Name | cst.Attribute, updated: Expression
) -> Expression:
    found = bfloat16.mention(context)
    if found and found.node is original:
        message = Problem(
            phrase("on CPU, most of MindSpore's own operators raise for bfloat16"),
            phrase("use --style auto there"),
        )
        context.remark(Code.TARGET, _API, message)
    return updated
