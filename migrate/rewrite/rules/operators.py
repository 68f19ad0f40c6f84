"""Operators whose result MindSpore rounds, widens or differentiates in another way."""

import re
import struct

import libcst as cst

from ...analysis import dtypes, tree, values
from ...analysis.dtypes import Dtypes
from ...analysis.scopes import SourceFile
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...maps.entries import SUPPORT
from ...phrases import phrase
from .. import assumptions, bfloat16, syntax
from ..context import Context
from ..registry import rule

_FUNCTIONS: dict[type, str] = {
    cst.Add: "plus",
    cst.Subtract: "minus",
    cst.Multiply: "times",
    cst.Divide: "divided",
    cst.FloorDivide: "floor_divided",
    cst.Modulo: "modulo",
    cst.Power: "to_power",
    cst.MatrixMultiply: "matrix_product",
    cst.LeftShift: "shifted_left",
    cst.RightShift: "shifted_right",
    cst.BitAnd: "bit_and",
    cst.BitOr: "bit_or",
    cst.BitXor: "bit_xor",
    cst.Equal: "is_equal",
    cst.NotEqual: "is_unequal",
    cst.LessThan: "is_below",
    cst.LessThanEqual: "is_at_most",
    cst.GreaterThan: "is_above",
    cst.GreaterThanEqual: "is_at_least",
}
_SCALING = ("times", "divided", "to_power")
_ARITHMETIC = ("plus", "minus", "times", "divided")
_HALF_RANGE = 6.2e-5, 65504
_DROPOUT = re.compile(r"\.\w*drop(out)?_?\d*$|^dropout$")
_API = "torch.Tensor"


@rule()
def on_binary(
    context: Context, original: cst.BinaryOperation, updated: cst.BinaryOperation
) -> Expression:
    name = _FUNCTIONS.get(type(original.operator))
    if name in _ARITHMETIC and _decides_a_mask(context, original):
        context.remark(
            Code.OPERATOR, _API, phrase("PyTorch's dropout draws in this result's order of memory")
        )
        operands = map(syntax.bare, (updated.left, updated.right))
        return context.support("keeping_order", context.emit(f"{SUPPORT}.{name}"), *operands)
    if name and _needs_function(context, name, original.left, original.right):
        return context.support(name, syntax.bare(updated.left), syntax.bare(updated.right))
    for side, other in (("left", original.right), ("right", original.left)):
        found = context.type_of(other)
        if values.tensors(found) and "array" not in values.kinds(found):
            updated = with_operand(context, original, updated, side)
    return updated


def _decides_a_mask(context: Context, node: cst.BinaryOperation) -> bool:
    if context.options.style != "exact" or context.options.jit:
        return False
    return _goes_to_dropout(context.file, node, set()) and context.may_be_tensor(node)


def _goes_to_dropout(file: SourceFile, node: Expression, seen: set[int]) -> bool:
    """Judged by the name that is called: a wrong guess changes no value."""
    parent = file.parent(node)
    if id(parent) in seen:
        return False
    seen.add(id(parent))
    if type(parent) is cst.BinaryOperation:
        return _goes_to_dropout(file, parent, seen)
    if type(parent) is cst.Assign:
        bound = filter(None, (file.bindings.get(id(each.target)) for each in parent.targets))
        return any(_goes_to_dropout(file, use.node, seen) for b in bound for use in b.uses)
    call = file.call_given(node)
    return bool(call and _DROPOUT.search(tree.dotted(call.func) or ""))


@rule()
def on_comparison(
    context: Context, original: cst.Comparison, updated: cst.Comparison
) -> Expression:
    (first, *others), new_first = original.comparisons, updated.comparisons[0]
    name = None if others else _FUNCTIONS.get(type(first.operator))
    is_number_test = getattr(context.file.parent(original), "test", None) is original
    is_tensor = values.tensors(context.type_of(original))
    if name and (is_tensor or not is_number_test):
        if _needs_function(context, name, original.left, first.comparator):
            operands = map(syntax.bare, (updated.left, new_first.comparator))
            return context.support(name, *operands)
    if not is_tensor:
        return updated
    changed = with_operand(context, first, new_first, "comparator")
    if changed is not new_first:
        return updated.with_changes(comparisons=[changed, *updated.comparisons[1:]])
    return with_operand(context, original, updated, "left")


def with_operand(context: Context, original: Node, updated: tree.Kind, side: str) -> tree.Kind:
    if "array" not in values.kinds(context.type_of(getattr(original, side))):
        return updated
    context.remark(Code.OPERATOR, _API, phrase("MindSpore's operators misread NumPy values"))
    value = syntax.bare(getattr(updated, side))
    if context.options.style == "native" and _is_numpy_root(context, getattr(original, side)):
        assumptions.report(context, _API, [assumptions.Assumption.KIND])
        return updated.with_changes(**{side: cst.Call(cst.Name("float"), [cst.Arg(value)])})
    operand = context.support("operand", value)
    return updated.with_changes(**{side: operand})


def _is_numpy_root(context: Context, node: Expression) -> bool:
    """As `np.sqrt(width)`, which is a float. `float` raises if it should be an array."""
    if type(node) is not cst.Call or context.external(node.func) != "numpy.sqrt":
        return False
    given = values.union(context.type_of(argument.value) for argument in node.args)
    is_number = values.kinds(given - values.NUMPY_NUMBER) <= {"int", "float", "unknown"}
    return is_number and "float" not in context.file.scope.bindings


def _needs_function(context: Context, name: str, left: Expression, right: Expression) -> bool:
    if not (context.may_be_tensor(left) or context.may_be_tensor(right)):
        return False
    if any(values.kinds(context.type_of(side)) & _NO_OPERANDS for side in (left, right)):
        return False
    if name == "matrix_product" and context.blame(
        _API, context.project.settings.cause_of("second_order")
    ):
        return True
    if reason := difference(context, name, left, right):
        context.remark(Code.OPERATOR, _API, reason)
    return bool(reason)


_NO_OPERANDS = {"str", "dict", "module", "made", "instance", *values.SEQUENCES}


def difference(context: Context, name: str, left: Expression, right: Expression) -> str | None:
    """How MindSpore's operator would differ for these operands."""
    first, second = context.type_of(left), context.type_of(right)
    seen = [facts.dtypes for facts in values.tensors(first | second)]
    if name.startswith("shifted"):
        return phrase("MindSpore's tensors have no shift operators") if seen else None
    if name.startswith("bit"):
        is_reflected = seen and values.kinds(first) <= values.NUMBERS
        return phrase("MindSpore's operator takes no number on its left") if is_reflected else None
    may_both_be = context.may_be_tensor(left) and context.may_be_tensor(right)
    is_computed = seen or (may_both_be and not name.startswith("is_"))
    if (
        context.options.style == "exact"
        and is_computed
        and not all(map(_is_plain, (first, second)))
    ):
        return phrase("an operand that cannot be seen may be a NumPy number, or of another width")
    if is_computed and bfloat16.may_hold(context, (left, right)):
        return phrase("on CPU, MindSpore's operator or its gradient has no kernel for bfloat16")
    if is_computed and context.autocast and name in ("matrix_product", "to_power"):
        return phrase("MindSpore's operator does not follow autocast")
    if dtypes.COMPLEX in seen or (seen and "complex" in values.kinds(first | second)):
        is_scaled = name == "times" and any(
            values.kinds(t) <= values.NUMBERS for t in (first, second)
        )
        if name not in ("plus", "minus") and not is_scaled:
            return phrase(
                "on CPU, MindSpore's operator has no gradient for complex numbers, or no kernel"
            )
    if name in ("times", "divided") and _may_hide_complex(context, name, left, right):
        return phrase(
            "this file makes complex tensors, for which MindSpore's gradient is wrong or absent"
        )
    if name in ("floor_divided", "modulo") and any(found <= dtypes.FLOATS for found in seen):
        return phrase("MindSpore rounds the quotient of floats on the way")
    if name == "matrix_product":
        is_ragged = any(facts.filled is False for facts in values.tensors(first | second))
        return phrase("MindSpore leaves a product over an empty axis unset") if is_ragged else None
    if _may_widen(first, second) or _may_widen(second, first):
        return phrase("in MindSpore, a tensor with no axes widens the dtype of the result")
    if _is_rounded(context, name, left, right) or _is_rounded(context, name, right, left):
        return phrase("MindSpore rounds a Python number to float32, or to half, before it is used")
    return None


def _may_hide_complex(context: Context, name: str, left: Expression, right: Expression) -> bool:
    """A product of two tensors, or a quotient by one, in a file that makes complex ones."""
    if context.options.style == "native" or not context.makes_complex:
        return False
    operands = (left, right) if name == "times" else (right,)
    if not all(map(context.may_be_tensor, operands)):
        return False
    found = (
        values.possible_tensors(context.type_of(side) - values.INTEGRAL) for side in (left, right)
    )
    return any(facts.dtypes >= dtypes.COMPLEX for options in found for facts in options)


def _is_plain(found: values.Type) -> bool:
    """A Python number, or a tensor that is surely no wider and no narrower than float32."""
    usual = dtypes.FLOAT | dtypes.WEIGHTS | dtypes.INT | dtypes.BOOL
    return all(
        facts.dtypes <= usual
        for facts in values.possible_tensors(found - values.INTEGRAL or values.INT)
    )


def _may_widen(wide: values.Type, other: values.Type) -> bool:
    """Only where the code shows the two dtypes: unseen, the values differ by rounding alone."""
    pairs = ((a.dtypes, b.dtypes) for a in values.tensors(wide) for b in values.tensors(other))
    return any(
        (a == dtypes.DOUBLE and b <= dtypes.FLOATS - a)
        or (b == dtypes.HALF and a <= dtypes.FLOATS - b)
        or (b in (dtypes.BYTE, dtypes.NARROW) and a <= dtypes.SIGNED - b and bool(a))
        for a, b in pairs
    )


def _is_rounded(context: Context, name: str, tensor: Expression, number: Expression) -> bool:
    if values.is_tensor(context.type_of(number)) or not context.may_be_tensor(tensor):
        return False
    options = [facts.dtypes for facts in values.possible_tensors(context.type_of(tensor))]
    at_risk = [found for found in options if found & (dtypes.DOUBLE | dtypes.HALF)]
    if not at_risk:
        return False
    is_seen = any(found in (dtypes.DOUBLE, dtypes.HALF) for found in at_risk)
    is_exact = context.options.style == "exact"
    given = list(context.types.numbers.seen_values(context.file, number))
    if is_seen or is_exact:
        is_unseen = is_seen and not given and values.is_open(context.type_of(number))
        return is_unseen or any(value is None or not _fits(value, "e") for value in given)
    if _is_looked_for(context, number):
        name = "is_equal"
    return any(_rounding_shows(name, value, frozenset().union(*at_risk)) for value in given)


def _is_looked_for(context: Context, number: Expression) -> bool:
    """A variable that is tested for equality must be stored as exactly as it is compared."""
    use = context.file.uses.get(id(number))
    parents = (
        (context.file.parent(other.node) for b in use.reaching for other in b.uses) if use else ()
    )
    return any(
        type(parent) is cst.ComparisonTarget and type(parent.operator) in (cst.Equal, cst.NotEqual)
        for parent in parents
    )


def _rounding_shows(name: str, value: float | None, possible: Dtypes) -> bool:
    """Whether the result may move by more than float32's own rounding would move it."""
    if name in _SCALING:
        least, most = _HALF_RANGE
        return bool(possible & dtypes.HALF and value and not least <= abs(value) <= most)
    if value is None:  # a test of equality often looks for a number that was stored before
        return name in ("is_equal", "is_unequal") or not name.startswith("is_")
    if _fits(value, "f"):
        return False
    # A sum that cancels lays the last digits of the number bare.
    return name.startswith("is_") or float(f"{value:.6g}") != value


def _fits(value: float, form: str) -> bool:
    """Whether half (`e`) or float32 (`f`) holds it exactly."""
    try:
        return struct.unpack(form, struct.pack(form, value))[0] == value
    except (OverflowError, struct.error):  # the second, for an integer
        return False


@rule()
def on_invert(
    context: Context, original: cst.UnaryOperation, updated: cst.UnaryOperation
) -> Expression:
    operand = original.expression
    if type(original.operator) is not cst.BitInvert or not context.may_be_tensor(operand):
        return updated
    if _is_mask(context, operand):
        return updated
    context.remark(Code.OPERATOR, f"{_API}.__invert__", phrase("MindSpore's `~` is a logical not"))
    return context.support("invert", syntax.bare(updated.expression))


def _is_mask(context: Context, node: Expression) -> bool:
    found = values.possible_tensors(context.type_of(node))
    return type(node) is cst.Comparison or all(facts.dtypes == dtypes.BOOL for facts in found)


@rule(named=("abs",))
def on_builtin_abs(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if tree.dotted(original.func) != "abs" or len(original.args) != 1:
        return updated
    found = values.tensors(context.type_of(original.args[0].value))
    is_narrow = found and bfloat16.may_hold(context, [original.args[0].value])
    if not is_narrow and not any(facts.dtypes >= dtypes.COMPLEX for facts in found):
        return updated
    problem = phrase("MindSpore's `abs` keeps a complex dtype, and on CPU takes no bfloat16")
    context.remark(Code.OPERATOR, f"{_API}.__abs__", problem)
    return updated.with_changes(func=context.emit(f"{SUPPORT}.absolute"))
