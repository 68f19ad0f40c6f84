"""The type of an operator's result, and the facts of a tensor that is computed from operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import libcst as cst

from . import dtypes, values
from .remembering import remembered
from .scopes import SourceFile
from .tree import Node
from .values import NUMBERS, SEQUENCES, Hazard, TensorFacts, Type, kinds

if TYPE_CHECKING:
    from .inference import Types

_KEEPING_SIGN = ("Add", "Multiply", "FloorDivide", "Modulo", "BitAnd", "BitOr")


def combined(operands: Sequence[Type]) -> TensorFacts:
    """Of a result that these promote and broadcast to. It says nothing of the values."""
    return _combined(*operands)


@remembered
def _combined(*operands: Type) -> TensorFacts:
    found = [values.either(options) for o in operands if (options := values.possible_tensors(o))]
    if not found:
        return values.NO_FACTS
    result = dtypes.promoted(facts.dtypes for facts in found)
    numbers = kinds(values.union(map(values.flattened, operands)))
    if "complex" in numbers:
        result |= dtypes.COMPLEX
    if "float" in numbers and result & dtypes.DISCRETE:
        result |= dtypes.FLOAT
    if "int" in numbers and result >= dtypes.BOOL:
        result |= dtypes.INT
    return TensorFacts(result, values.either(found).filled)


def is_finite(types: Types, file: SourceFile, operand: Node | None) -> bool:
    found = values.flattened(types.of(file, operand))
    if not values.tensors(found):
        return types.numbers.is_finite(file, operand)
    return all(f.finite or f.dtypes <= dtypes.DISCRETE for f in values.possible_tensors(found))


def is_unsigned(types: Types, file: SourceFile, operand: Node | None) -> bool:
    found = values.flattened(types.of(file, operand))
    if not values.tensors(found):
        return types.numbers.least(file, operand) >= 0
    return kinds(found) == {"tensor"} and all(
        f.unsigned or f.dtypes <= dtypes.BOOL | dtypes.BYTE for f in values.tensors(found)
    )


def binary(types: Types, file: SourceFile, operator: Node, left: Node, right: Node) -> Type:
    """`operator` is a binary or augmented one."""
    name = type(operator).__name__.removesuffix("Assign")
    first, second = types.of(file, left), types.of(file, right)
    if found := _other_result(name, first, second):
        return found
    facts = _tensor_result(name, first, second)
    if type(operator).__name__.endswith("Assign") and values.is_tensor(first):
        kept = values.either(values.tensors(first))
        facts = facts._replace(dtypes=kept.dtypes, filled=kept.filled)
    if facts.dtypes & dtypes.DISCRETE and name in _KEEPING_SIGN:
        is_sure = is_unsigned(types, file, left) and is_unsigned(types, file, right)
        facts = facts._replace(unsigned=is_sure or None)
    if name != "Power" and is_finite(types, file, left):
        facts = facts._replace(finite=name == "Divide" or is_finite(types, file, right) or None)
    facts = facts._replace(hazard=_hazard(types, file, name, left, right))
    # Where neither side need be a tensor, the result need not be one.
    plain = (frozenset(a for a in side if a.kind in NUMBERS) for side in (first, second))
    numbers = [side for side in plain if side]
    others = _other_result(name, *numbers) if len(numbers) == 2 else values.NOTHING
    return values.of("tensor", facts) | others


@remembered
def hazard_of(found: Type) -> Hazard | None:
    return next(filter(None, (facts.hazard for facts in values.tensors(found))), None)


def _hazard(types: Types, file: SourceFile, name: str, left: Node, right: Node) -> Hazard | None:
    for operand, other in ((left, right), (right, left)):
        hazard = hazard_of(types.of(file, operand))
        if hazard is Hazard.CANCELLED and name == "Multiply":
            return hazard
        if hazard is Hazard.NEAR_ONE:
            if types.numbers.constant(file, other) == {"Subtract": 1, "Add": -1}.get(name, ""):
                return Hazard.CANCELLED
    return None


@remembered
def _other_result(name: str, left: Type, right: Type) -> Type:
    """Nothing, where it is a tensor."""
    left_kinds, right_kinds = kinds(left) - {"none"}, kinds(right) - {"none"}
    both = left_kinds | right_kinds
    if "str" in left_kinds or right_kinds == {"str"}:
        return values.STR
    if name in ("Add", "Multiply") and (left_kinds <= SEQUENCES or right_kinds <= SEQUENCES):
        sequences = frozenset(atom for atom in left | right if atom.kind in SEQUENCES)
        if sequences:
            kind = "list" if "list" in both else "tuple"
            return values.of(kind, values.item_of(left | right if name == "Add" else sequences))
    if "tensor" in both:
        return values.NOTHING
    if "array" in both:
        if (left | right) <= values.NUMPY_NUMBER | values.INT | values.FLOAT | values.INTEGRAL:
            return values.NUMPY_NUMBER
        return values.ARRAY | (values.UNKNOWN if "unknown" in both else values.NOTHING)
    if "complex" in both and both <= NUMBERS | {"complex"}:
        return values.COMPLEX
    if both <= NUMBERS:
        return values.FLOAT if "float" in both or name == "Divide" else values.INT
    if (left | right) <= values.INTEGRAL | values.INT | values.FLOAT and name != "FloorDivide":
        if "float" in both or name == "Divide":
            return values.FLOAT
    is_integral = (left | right) <= values.INTEGRAL | values.INT and name != "Divide"
    if name == "FloorDivide" or is_integral:
        return values.INTEGRAL
    return values.FOREIGN if both <= NUMBERS | {"foreign"} else values.UNKNOWN


@remembered
def _tensor_result(name: str, left: Type, right: Type) -> TensorFacts:
    operands = [as_operand(left), as_operand(right)]
    facts = combined(operands)
    if name == "Divide" or any(kinds(side) == {"float"} for side in operands):
        facts = facts._replace(dtypes=dtypes.as_floats(facts.dtypes))
    return facts._replace(guessed=all(found.guessed for found in values.tensors(left | right)))


@remembered
def as_operand(found: Type) -> Type:
    """What `n // 2` and a library with no tensors give are numbers, beside a tensor."""
    if found.isdisjoint(plain := values.INTEGRAL | values.FOREIGN | values.NUMPY_NUMBER):
        return found or values.INT  # nothing yet, in a cycle
    return found - plain | values.INT | values.FLOAT


def unary(node: cst.UnaryOperation, operand: Type) -> Type:
    if type(node.operator) is cst.Not:
        return values.BOOL
    if found := values.tensors(operand):
        facts = values.either(values.possible_tensors(operand))
        return values.of(
            "tensor", facts._replace(unsigned=None, guessed=all(f.guessed for f in found))
        )
    return _other_result("Subtract", operand, operand)


def comparison(node: cst.Comparison, left: Type, right: Type) -> Type:
    if type(node.comparisons[0].operator) in (cst.Is, cst.IsNot, cst.In, cst.NotIn):
        return values.BOOL
    if found := values.tensors(left | right):
        filled = combined([as_operand(left), as_operand(right)]).filled
        return values.tensor(
            dtypes=dtypes.BOOL, filled=filled, guessed=all(f.guessed for f in found)
        )
    present = kinds(left | right)
    if "unknown" in present and "str" not in present:
        return values.UNKNOWN
    return values.ARRAY if "array" in present else values.BOOL
