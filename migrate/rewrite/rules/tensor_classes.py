"""Subclasses of Tensor."""

import libcst as cst

from ...analysis.tree import Node
from ...findings import Code, Problem
from ...maps.entries import TENSOR
from ...phrases import phrase
from ..context import Context
from ..registry import rule

_MESSAGE = Problem(
    phrase(
        "operations on an instance give a plain tensor, and neither `__torch_function__` nor an "
        "override of a tensor's method is sure to be called"
    ),
    phrase("use as_subclass where the class must last"),
)


@rule(cst.Arg)
def on_base(context: Context, original: Node, updated: Node) -> Node:
    is_base = type(context.file.parent(original)) is cst.ClassDef
    if is_base and context.external(original.value) == TENSOR:
        context.remark(Code.MAY_DIFFER, TENSOR, _MESSAGE)
    return updated
