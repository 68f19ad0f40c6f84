"""Code that relies on what importing the support package sets up, though it may call none of it."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression, Replacement
from ...findings import Code
from ...phrases import phrase
from ..context import Context
from ..registry import rule

_GLOBAL_STREAM = "numpy.random"


@rule(wraps=True)
def on_try(context: Context, original: cst.Try, updated: Replacement) -> Replacement:
    if original.handlers and context.imports_torch and not context.needs_start_up:
        kinds = (cst.Call, cst.BinaryOperation, cst.Subscript)
        computed = (node for node in tree.descendants(original.body) if type(node) in kinds)
        if any(values.tensors(context.type_of(node)) for node in computed):
            _need(
                context,
                "torch.Tensor",
                phrase("MindSpore raises an error lines later, unless it runs in order"),
            )
    return updated


@rule(wraps=True)
def on_call(context: Context, original: cst.Call, updated: Expression) -> Expression:
    name = context.external(original.func) or ""
    home, _, member = name.rpartition(".")
    if home == _GLOBAL_STREAM and member.islower() and member != "default_rng":
        if context.imports_torch and not context.needs_start_up:
            _need(
                context,
                name,
                phrase("MindSpore's layers would draw their weights from this stream"),
            )
    return updated


def _need(context: Context, api: str, difference: str) -> None:
    context.needs_start_up = True
    context.remark(
        Code.BEHAVIOUR,
        api,
        phrase("{difference}, which importing ms_support puts right", difference=difference),
    )
