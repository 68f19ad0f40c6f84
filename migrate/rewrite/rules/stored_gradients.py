"""`p._grad = g` and `del p.grad`, which in PyTorch are other ways to set `p.grad`."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Expression
from ...findings import Code
from ...phrases import phrase
from ..context import Context
from ..registry import rule


@rule(named=("grad", "_grad"))
def on_target(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    name = original.attr.value
    if not context.file.is_target(original):
        return updated
    is_deleted = context.file.enclosing(original, (cst.Del,)) is not None
    if name == "grad" and not is_deleted:
        return updated
    owner = context.type_of(original.value)
    if not values.may_be_tensor(owner) or context.project.names.referents(context.file, original):
        return updated
    context.remark(
        Code.OPERATOR, f"torch.Tensor.{name}", phrase("a gradient is a plain attribute here")
    )
    if values.is_tensor(owner) and not is_deleted:
        return updated.with_changes(attr=cst.Name("grad"))
    return updated.with_changes(value=context.support("gradient_of", updated.value))
