"""Operators and indexing, where a MindSpore tensor takes them differently."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.history import is_seen_tracked
from ...analysis.tree import Node
from ...maps.entries import SUPPORT
from ...report.findings import Code
from .. import syntax
from ..context import Context
from ..registry import rule

_AUGMENTED = {
    cst.AddAssign: "iadd",
    cst.SubtractAssign: "isub",
    cst.MultiplyAssign: "imul",
    cst.DivideAssign: "itruediv",
    cst.FloorDivideAssign: "ifloordiv",
    cst.ModuloAssign: "imod",
    cst.PowerAssign: "ipow",
    cst.BitAndAssign: "iand",
    cst.BitOrAssign: "ior",
    cst.BitXorAssign: "ixor",
}
_SHIFTS = {cst.LeftShift: "bitwise_left_shift", cst.RightShift: "bitwise_right_shift"}
_ON_COMPLEX = {cst.Multiply: "mul", cst.Power: "pow"}
_COMPLEX_NOTE = "on CPU, MindSpore's has no gradient for complex numbers, or no kernel"
_NOT_TENSOR_OPERANDS = {"str", "list", "tuple", "record", "dict", "module", "made", "instance"}


@rule(cst.AugAssign)
def on_augmented(context: Context, original: Node, updated: Node) -> Node:
    """`x += y` only rebinds `x` in MindSpore, which is the same where nothing else sees it."""
    target, name = original.target, _AUGMENTED.get(type(original.operator))
    found, operand = context.type_of(target), context.type_of(original.value)
    if (
        name is None
        or not values.may_be_tensor(found)
        or values.kinds(operand) & _NOT_TENSOR_OPERANDS
    ):
        return updated
    if not values.tensors(found | operand) and not _may_be_callers(context, target):
        return updated
    if type(target) is cst.Subscript and values.tensors(context.type_of(target.value)):
        return _with_operand(context, original, updated, "value")  # it writes through __setitem__
    own = target.value if type(target) is cst.Name else None
    is_parameter = any(facts.parameter for facts in values.tensors(found))
    if name == "imul" and _needs_complex("mul", found, operand):
        context.remark(Code.OPERATOR, "torch.Tensor.__imul__", _COMPLEX_NOTE)
        return cst.Expr(context.support("mul_", updated.target, updated.value), updated.semicolon)
    is_leaf = is_parameter or _is_stepped_by_hand(context, target)
    if not is_leaf and context.project.aliases.is_private(context.file, target, own):
        return _with_operand(context, original, updated, "value")
    stored = updated.target
    is_gradient = type(target) is cst.Attribute and target.attr.value == "grad"
    if not own and not is_gradient and not tree.is_pure(stored) and not values.is_tensor(found):
        return updated
    context.remark(Code.WRITE, f"torch.Tensor.__{name}__", "in MindSpore it only rebinds the name")
    call = context.support(name, stored, updated.value)
    if not own and (values.is_tensor(found) or not tree.is_pure(stored)):
        return cst.Expr(call, updated.semicolon)
    return cst.Assign([cst.AssignTarget(stored)], call, updated.semicolon)


def _is_stepped_by_hand(context: Context, target: Node) -> bool:
    """Whether it is a plain tensor with a gradient of its own, which a new tensor would lack."""
    file, name = context.file, tree.dotted(target)
    accesses = context.types.members.accesses
    return any(
        where is file and tree.dotted(access.value) == name
        for member in ("grad", "requires_grad", "requires_grad_")
        for where, access in accesses.get(member, ())
    ) or (
        context.project.history.is_quiet(file, target)
        and is_seen_tracked(context.types, file, target)
    )


def _may_be_callers(context: Context, target: Node) -> bool:
    """Whether a value of unknown type comes from a caller, in a file that works with tensors."""
    if not context.imports_torch:
        return False
    if type(target) is cst.Attribute:
        return target.attr.value in ("data", "grad")
    is_name = type(target) is cst.Name
    return is_name and context.project.aliases.family(context.file, target).comes_from_caller


def _with_operand(context: Context, original: Node, updated: Node, side: str) -> Node:
    if "array" not in values.kinds(context.type_of(getattr(original, side))):
        return updated
    context.remark(Code.OPERATOR, "torch.Tensor", "MindSpore's operators misread NumPy values")
    operand = context.support("operand", syntax.bare(getattr(updated, side)))
    return updated.with_changes(**{side: operand})


@rule(cst.BinaryOperation)
def on_binary(context: Context, original: Node, updated: Node) -> Node:
    left, right = context.type_of(original.left), context.type_of(original.right)
    if shift := _SHIFTS.get(type(original.operator)):
        is_tensor = values.is_tensor(left) or values.is_tensor(right)
        return context.support(shift, updated.left, updated.right) if is_tensor else updated
    if (name := _ON_COMPLEX.get(type(original.operator))) and _needs_complex(name, left, right):
        context.remark(Code.OPERATOR, f"torch.Tensor.__{name}__", _COMPLEX_NOTE)
        return context.support(name, syntax.bare(updated.left), syntax.bare(updated.right))
    is_product = type(original.operator) is cst.MatrixMultiply
    if is_product and context.project.has_second_derivatives and "array" not in values.kinds(left):
        context.remark(Code.OPERATOR, "torch.Tensor.__matmul__", "it has no second derivative")
        return context.support("matmul", syntax.bare(updated.left), syntax.bare(updated.right))
    for side, other in (("left", right), ("right", left)):
        if values.tensors(other) and "array" not in values.kinds(other):
            updated = _with_operand(context, original, updated, side)
    return updated


def _is_complex(found: values.Type) -> bool:
    return any(facts.dtype == "complex" for facts in values.tensors(found))


def _needs_complex(name: str, left: values.Type, right: values.Type) -> bool:
    if name == "mul" and any(values.kinds(side) <= values.NUMBERS for side in (left, right)):
        return False
    has_tensor = bool(values.tensors(left | right))
    return _is_complex(left | right) or (has_tensor and "complex" in values.kinds(left | right))


@rule(cst.Call)
def on_builtin_abs(context: Context, original: Node, updated: Node) -> Node:
    if tree.dotted(original.func) != "abs" or len(original.args) != 1:
        return updated
    if not _is_complex(context.type_of(original.args[0].value)):
        return updated
    context.remark(Code.OPERATOR, "torch.Tensor.__abs__", "MindSpore's result is complex too")
    return updated.with_changes(func=context.emit(f"{SUPPORT}.abs"))


@rule(cst.Comparison)
def on_comparison(context: Context, original: Node, updated: Node) -> Node:
    first, new_first = original.comparisons[0], updated.comparisons[0]
    if not values.tensors(context.type_of(original)):
        return updated
    changed = _with_operand(context, first, new_first, "comparator")
    if changed is not new_first:
        return updated.with_changes(comparisons=[changed, *updated.comparisons[1:]])
    return _with_operand(context, original, updated, "left")


@rule(cst.UnaryOperation)
def on_unary(context: Context, original: Node, updated: Node) -> Node:
    if type(original.operator) is not cst.BitInvert:
        return updated
    found = values.tensors(context.type_of(original.expression))
    if not any(facts.dtype in ("int", "narrow", "byte") for facts in found):
        return updated
    context.remark(Code.OPERATOR, "torch.Tensor.__invert__", "MindSpore's `~` is a logical not")
    return context.support("invert", syntax.bare(updated.expression))


@rule(cst.Subscript)
def on_subscript(context: Context, original: Node, updated: Node) -> Node:
    container = context.type_of(original.value)
    if not values.tensors(container):
        return updated
    parts = tree.index_parts(original)
    bounds = [b for p in parts if type(p) is cst.Slice for b in (p.lower, p.upper, p.step) if b]
    indices = [context.type_of(part) for part in parts if type(part) is not cst.Slice]
    if values.STR in indices:
        return updated
    if context.file.is_target(original):
        if _is_plain_write(context, original, indices, bounds):
            return updated
        context.remark(Code.WRITE, "torch.Tensor.__setitem__", "MindSpore loses writes to views")
    elif _steps_inside(parts):
        message = "on CPU, the gradient of a step along an inner axis raises"
        context.remark(Code.OPERATOR, "torch.Tensor.__getitem__", message)
    elif _gathers_rows(context, original, indices):
        message = "MindSpore's gradient drops negative indices, and raises where there are none"
        context.remark(Code.OPERATOR, "torch.Tensor.__getitem__", message)
    elif _is_plain_read(context, indices, bounds):
        return updated
    else:
        message = "MindSpore refuses this kind of index, or orders its axes differently"
        context.remark(Code.OPERATOR, "torch.Tensor.__getitem__", message)
    return updated.with_changes(value=context.support("at", syntax.bare(updated.value)))


def _gathers_rows(context: Context, node: Node, indices: list[values.Type]) -> bool:
    """Whether one tensor of integers is the whole index, into a tensor that may need a gradient."""
    is_alone = len(tree.index_parts(node)) == len(indices) == 1
    if not is_alone or all(facts.dtype == "bool" for facts in values.tensors(indices[0])):
        return False
    return not context.project.history.is_untracked(context.file, node.value)


def _steps_inside(parts: list[Node]) -> bool:
    """Whether a slice has a step along an axis that may be neither the first nor the last."""
    ends_last = any(type(part) is cst.Ellipsis for part in parts)
    inner = parts[1:-1] if ends_last else parts[1:]
    return any(type(part) is cst.Slice and part.step is not None for part in inner)


def _is_plain_read(context: Context, indices: list[values.Type], bounds: list[Node]) -> bool:
    every = values.union([*indices, *map(context.type_of, bounds)])
    sequences = frozenset(atom for atom in every if atom.kind in ("list", "tuple", "record"))
    every |= values.item_of(sequences)
    if values.kinds(every) & {"array", "range"}:
        return False
    if any(facts.dtype == "byte" for facts in values.tensors(every)):
        return False
    advanced = [index for index in indices if values.kinds(index) & {"tensor", "list"}]
    return not advanced or len(advanced) == sum(
        index not in (values.NONE, values.OBJECT) for index in indices
    )


def _is_plain_write(
    context: Context, node: Node, indices: list[values.Type], bounds: list[Node]
) -> bool:
    file = context.file
    if type(file.parent(node)) is cst.Del:
        return True
    if any(not index <= values.INT | values.INTEGRAL | values.OBJECT for index in indices):
        return False
    stored = file.bindings.get(id(node))
    value = context.types.of_binding(stored) if stored else values.NOTHING
    if "array" in values.kinds(value) or not _is_plain_read(context, indices, bounds):
        return False
    # Where an axis is indexed away, the value often still has it, as `out[t] = hidden` does.
    drops_axis = any(index != values.OBJECT for index in indices)
    if _steps_inside(tree.index_parts(node)) or (drops_axis and values.may_be_tensor(value)):
        return False
    if type(node.value) is not cst.Name:
        return False
    # A tensor that was made here, and of which there is no view.
    family = context.project.aliases.family(file, node.value)
    return {binding.name for binding in family.bindings} == {node.value.value} and (
        context.project.aliases.is_private(file, node.value, node.value.value)
        and not any(facts.parameter for facts in values.tensors(context.type_of(node.value)))
    )


@rule(cst.Call, cst.Subscript, cst.Attribute, wraps=True)
def on_view(context: Context, original: Node, updated: Node) -> Node:
    """Link a view to its base, where one of them is written and the other read."""
    base = context.project.views.bases.get(id(original))
    if base is None or context.file.is_target(original):
        return updated
    context.remark(Code.WRITE, "torch.Tensor", "MindSpore's tape does not tie a view to its base")
    return context.support("view_of", context.rewrite_again(base), syntax.bare(updated))
