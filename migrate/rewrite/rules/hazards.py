"""Flag the two ways in which results part though each operation is converted rightly."""

import libcst as cst

from ...analysis import values
from ...analysis.arithmetic import hazard_of
from ...analysis.results import called_methods
from ...analysis.tree import Replacement
from ...analysis.values import Hazard, Type
from ...findings import Code, Problem
from ...phrases import phrase
from ..context import Context
from ..registry import rule

_MAGNIFIED = Problem(
    phrase(
        "near zero, this divides the last bits of a difference from 1, which the frameworks round "
        "differently"
    ),
    phrase("write it with expm1, or 1 - cos(x) as 2 * sin(x / 2) ** 2, in both"),
)
_EMPTY = Problem(
    phrase(
        "the model returns an empty tensor, whose sum or mean is garbage in MindSpore's own "
        "functions on CPU"
    ),
    phrase("check that no code of your own reduces it, or use ms_support.sum"),
)


@rule(wraps=True)
def on_division(
    context: Context, original: cst.BinaryOperation | cst.AugAssign, updated: Replacement
) -> Replacement:
    if type(original.operator) in (cst.Divide, cst.DivideAssign):
        if isinstance(original, cst.BinaryOperation):
            above, below = original.left, original.right
        else:
            above, below = original.target, original.value
        is_offset = type(getattr(below, "operator", None)) is cst.Add  # so it is not near zero
        if hazard_of(context.type_of(above)) is Hazard.CANCELLED and not is_offset:
            if context.may_be_tensor(below):
                context.remark(Code.MAY_DIFFER, "torch.Tensor.__truediv__", _MAGNIFIED)
    return updated


@rule(wraps=True)
def on_return(context: Context, original: cst.Return, updated: Replacement) -> Replacement:
    """Converted callers take care of it, but a model's results also go to code that is not."""
    scope = context.file.scope_of(original)
    cls = context.project.classes.of_method(scope)
    if original.value and cls and cls.is_module and scope in called_methods(cls):
        if _holds_empty(context.type_of(original.value)):
            context.remark(Code.MAY_DIFFER, "torch.nn.Module.forward", _EMPTY)
    return updated


def _holds_empty(found: Type) -> bool:
    items = [item for fields, _ in values.details(found, "record") for item in fields]
    items += [detail for kind, detail in found if kind in ("list", "tuple", "dict")]
    is_empty = values.kinds(found) == {"tensor"} and all(
        facts.hazard is Hazard.EMPTY for facts in values.tensors(found)
    )
    return is_empty or any(map(_holds_empty, items))
