"""`x += y`, which in MindSpore only binds the name anew, and may widen its dtype."""

import libcst as cst

from ...analysis import dtypes, tree, values
from ...analysis.storage import is_stored, keeps_own_history
from ...analysis.tree import Replacement
from ...findings import Code
from ...phrases import phrase
from .. import assumptions, syntax
from ..context import Context
from ..registry import rule
from .complex_parts import is_complex_part
from .operators import difference, with_operand
from .own_writes import overwrite

# The support function that writes, and the one for the operator alone.
_FUNCTIONS = {
    cst.AddAssign: ("iadd", "plus"),
    cst.SubtractAssign: ("isub", "minus"),
    cst.MultiplyAssign: ("imul", "times"),
    cst.DivideAssign: ("itruediv", "divided"),
    cst.FloorDivideAssign: ("ifloordiv", "floor_divided"),
    cst.ModuloAssign: ("imod", "modulo"),
    cst.PowerAssign: ("ipow", "to_power"),
    cst.BitAndAssign: ("iand", "bit_and"),
    cst.BitOrAssign: ("ior", "bit_or"),
    cst.BitXorAssign: ("ixor", "bit_xor"),
}
_SIGNS = {
    cst.AddAssign: "+",
    cst.SubtractAssign: "-",
    cst.MultiplyAssign: "*",
    cst.DivideAssign: "/",
}
_NO_OPERANDS = {"str", "dict", "module", "made", "instance", *values.SEQUENCES}


@rule()
def on_augmented(context: Context, original: cst.AugAssign, updated: cst.AugAssign) -> Replacement:
    if not _may_write(context, original):
        return updated
    name, _ = _FUNCTIONS[type(original.operator)]
    api, stored = f"torch.Tensor.__{name}__", updated.target
    if not goes_to_support(context, original):
        if type(stored) is not cst.Subscript and _may_widen(context, original):
            assumptions.report(context, api, [assumptions.Assumption.DTYPE])
        return with_operand(context, original, updated, "value")
    context.remark(
        Code.WRITE, api, phrase("in MindSpore an augmented assignment only rebinds the name")
    )
    if sign := _sign_for_weight(context, original):
        assumptions.report(context, api, [assumptions.Assumption.DTYPE])
        slots = {"old": stored, "operand": updated.value}
        value = context.emit(f"$old {sign} $operand", slots)
        return cst.Expr(overwrite(context, original.target, value), updated.semicolon)
    if type(stored) is cst.Subscript:
        container = context.support("updating", syntax.bare(stored.value))
        return updated.with_changes(target=stored.with_changes(value=container))
    call = context.support(name, stored, updated.value)
    is_part = is_complex_part(original.target) and tree.is_pure(original.target)
    if (
        type(stored) is cst.Name
        or is_part
        or (not values.is_tensor(context.type_of(original.target)) and tree.is_pure(stored))
    ):
        return cst.Assign([cst.AssignTarget(stored)], call, updated.semicolon)
    return cst.Expr(call, updated.semicolon)


def goes_to_support(context: Context, statement: cst.AugAssign) -> bool:
    if not _may_write(context, statement):
        return False
    target, found = statement.target, context.type_of(statement.target)
    if type(target) is cst.Subscript:
        # A tensor takes the result through its own item assignment.
        return not values.is_tensor(context.type_of(target.value)) or _rounds(context, statement)
    is_gradient = type(target) is cst.Attribute and target.attr.value == "grad"
    if not (tree.is_pure(target) or is_gradient or values.is_tensor(found)):
        return False
    if any(facts.parameter for facts in values.tensors(found)) or keeps_own_history(
        context.project, context.file, target
    ):
        return True
    own = target.value if type(target) is cst.Name else None
    is_private = context.project.aliases.is_private(context.file, target, own)
    is_widened = _may_widen(context, statement) and not _assumes_dtypes(context, statement)
    return not is_private or is_widened or _rounds(context, statement)


def _assumes_dtypes(context: Context, statement: cst.AugAssign) -> bool:
    found = context.type_of(statement.target) | context.type_of(statement.value)
    is_plain = "array" not in values.kinds(found) and assumptions.has_usual_dtypes(found)
    return (
        is_plain
        and context.options.style == "native"
        and not _may_collect_doubles(context, statement)
    )


def _may_collect_doubles(context: Context, statement: cst.AugAssign) -> bool:
    """A total that was made as float32, and no layer's output, may be fed from NumPy."""
    target, operand = (
        values.tensors(context.type_of(side)) for side in (statement.target, statement.value)
    )
    is_total = bool(target) and all(facts.dtypes == dtypes.FLOAT for facts in target)
    return is_total and any(facts.dtypes >= dtypes.DOUBLE for facts in operand)


def _sign_for_weight(context: Context, statement: cst.AugAssign) -> str | None:
    """The plain operator, where the native style computes a weight anew and copies it back."""
    sign, target = _SIGNS.get(type(statement.operator)), statement.target
    if not (sign and _assumes_dtypes(context, statement)) or _rounds(context, statement):
        return None
    is_whole = tree.is_pure(target) and is_stored(context.project, context.file, target)
    return sign if is_whole else None


def _may_write(context: Context, statement: cst.AugAssign) -> bool:
    if type(statement.operator) not in _FUNCTIONS:
        return False
    operand = values.kinds(context.type_of(statement.value))
    return not operand & _NO_OPERANDS and context.may_be_tensor(statement.target)


def _rounds(context: Context, statement: cst.AugAssign) -> bool:
    _, name = _FUNCTIONS[type(statement.operator)]
    return bool(difference(context, name, statement.target, statement.value))


def _may_widen(context: Context, statement: cst.AugAssign) -> bool:
    """PyTorch keeps the target's dtype, and refuses an operand of a higher category."""
    given = values.possible_tensors(
        context.type_of(statement.value) - values.INTEGRAL or values.INT
    )
    if not given:
        return False
    target = values.either(values.possible_tensors(context.type_of(statement.target))).dtypes
    operand = values.either(given).dtypes
    is_same = (
        operand == target and len(target) == 1
    ) or operand | target <= dtypes.FLOAT | dtypes.WEIGHTS
    return not (is_same or (target <= dtypes.FLOATS and operand <= dtypes.DISCRETE))
