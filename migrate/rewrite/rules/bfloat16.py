"""What bfloat16 needs beyond calls, operators and indices."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Node
from ...findings import Code, Problem
from ...phrases import phrase
from .. import bfloat16, syntax
from ..context import Context
from ..registry import rule

_API = "torch.bfloat16"


@rule(cst.Name, cst.Attribute, cst.Call, cst.Subscript, cst.BinaryOperation, wraps=True)
def on_rows(context: Context, original: Node, updated: Node) -> Node:
    """As in `q, k, v = x`, whose gradient has no kernel."""
    parent = context.file.parent(original)
    if type(parent) is cst.Assign:
        is_taken_apart = all(type(each.target) in tree.DISPLAYS for each in parent.targets)
    else:
        is_taken_apart = type(parent) in (cst.For, cst.CompFor) and parent.iter is original
    if not is_taken_apart or not bfloat16.may_hold(context, [original]):
        return updated
    if not values.is_tensor(context.type_of(original)):
        return updated
    context.blame(_API, bfloat16.cause(context))
    return context.support("unbind", syntax.bare(updated))


@rule(cst.Name, cst.Attribute, wraps=True)
def on_mention(context: Context, original: Node, updated: Node) -> Node:
    found = bfloat16.mention(context) if context.options.style == "native" else None
    if found and found.node is original:
        message = Problem(
            phrase("on CPU, most of MindSpore's own operators raise for bfloat16"),
            phrase("use --style auto there"),
        )
        context.remark(Code.TARGET, _API, message)
    return updated
