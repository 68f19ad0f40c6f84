"""Link a view to its base, where one of them is written and the other read."""

import libcst as cst

from ...analysis.tree import Expression
from ...findings import Code
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule


@rule(wraps=True)
def on_view(
    context: Context, original: cst.Call | cst.Subscript | cst.Attribute, updated: Expression
) -> Expression:
    base = context.project.views.bases.get(id(original))
    if base is None or context.file.is_target(original):
        return updated
    context.remark(
        Code.WRITE, "torch.Tensor", phrase("MindSpore's tape does not tie a view to its base")
    )
    return context.support("view_of", context.rewrite_again(base), syntax.bare(updated))
