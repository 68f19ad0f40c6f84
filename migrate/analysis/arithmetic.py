"""The type of an operator's result."""

import libcst as cst

from . import values
from .values import INTEGER_DTYPES, NUMBERS, Type, kinds

_SEQUENCES = {"list", "tuple", "record"}


def binary(operator: type, left: Type, right: Type) -> Type:
    """`operator` is the class of a binary or augmented operator."""
    name = operator.__name__.removesuffix("Assign")
    left_kinds, right_kinds = kinds(left) - {"none"}, kinds(right) - {"none"}
    both = left_kinds | right_kinds
    if "str" in left_kinds or right_kinds == {"str"}:
        return values.STR
    if name in ("Add", "Multiply") and (left_kinds <= _SEQUENCES or right_kinds <= _SEQUENCES):
        sequences = frozenset(atom for atom in left | right if atom.kind in _SEQUENCES)
        if sequences:
            kind = "list" if "list" in both else "tuple"
            return values.of(kind, values.item_of(left | right if name == "Add" else sequences))
    if "tensor" in both:
        return _tensor_result(name, left, right)
    if "array" in both:
        return values.ARRAY | (values.UNKNOWN if "unknown" in both else values.NOTHING)
    if "complex" in both and both <= NUMBERS | {"complex"}:
        return values.COMPLEX
    if both <= NUMBERS:
        return values.FLOAT if "float" in both or name == "Divide" else values.INT
    is_integral = (left | right) <= values.INTEGRAL | values.INT and name != "Divide"
    if name == "FloorDivide" or is_integral:
        return values.INTEGRAL
    return values.FOREIGN if both <= NUMBERS | {"foreign"} else values.UNKNOWN


def _tensor_result(name: str, left: Type, right: Type) -> Type:
    facts = values.combined([left, right])
    if "complex" in kinds(left | right):
        facts = facts._replace(dtype="complex")
    if facts.dtype in INTEGER_DTYPES:
        others = kinds(left | right)
        if name == "Divide" or "float" in others:
            facts = facts._replace(dtype="float")
        elif "unknown" in others:
            facts = facts._replace(dtype=None)
        elif "int" in others and facts.dtype == "bool":
            facts = facts._replace(dtype="int")
    guessed = all(found.guessed for found in values.tensors(left | right))
    return values.of("tensor", facts._replace(guessed=guessed))


def comparison(node: cst.Comparison, operands: Type) -> Type:
    if type(node.comparisons[0].operator) in (cst.Is, cst.IsNot, cst.In, cst.NotIn):
        return values.BOOL
    if found := values.tensors(operands):
        ragged, guessed = any(f.ragged for f in found), all(f.guessed for f in found)
        return values.tensor(dtype="bool", ragged=ragged, guessed=guessed)
    present = kinds(operands)
    if "unknown" in present and "str" not in present:
        return values.UNKNOWN
    return values.ARRAY if "array" in present else values.BOOL
