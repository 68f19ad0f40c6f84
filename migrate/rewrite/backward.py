"""`backward()`, on the tape."""

import libcst as cst

from ..analysis.tree import Node
from .context import Context


def on_call(context: Context, original: Node, updated: Node) -> Node:
    name = context.external(original.func)
    is_method = type(original.func) is cst.Attribute and original.func.attr.value == "backward"
    context.starts_tape |= is_method or name == "torch.autograd.grad"
    return updated


def on_block(context: Context, original: Node, updated: Node) -> Node:
    return updated
