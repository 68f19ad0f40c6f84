"""Subclasses of Tensor."""

import libcst as cst

from ...analysis.tree import Replacement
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


@rule(wraps=True)
def on_base(context: Context, original: cst.ClassDef, updated: Replacement) -> Replacement:
    for base in original.bases:
        if context.external(base.value) == TENSOR:
            context.remark(Code.MAY_DIFFER, TENSOR, _MESSAGE, at=base)
    return updated
