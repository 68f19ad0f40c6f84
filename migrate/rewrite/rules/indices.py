"""`x[index]`, read or written, unless the facts show that MindSpore takes it as PyTorch does."""

import libcst as cst

from ...analysis import dtypes, tree, values
from ...analysis.arithmetic import is_unsigned
from ...analysis.indexing import BASIC
from ...analysis.scopes import EACH, Binding
from ...analysis.storage import is_in_constructor, owns_memory
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...phrases import phrase
from .. import assumptions, bfloat16, syntax
from ..assumptions import Assumption
from ..context import Context
from ..registry import rule
from .augmented import goes_to_support


@rule()
def on_subscript(context: Context, original: cst.Subscript, updated: cst.Subscript) -> Expression:
    if not context.may_be_tensor(original.value) or _is_lookup(context, original):
        return updated
    parent = context.file.parent(original)
    if not context.file.is_target(original):
        api, problem = "__getitem__", _problem_reading(context, original)
    elif type(parent) is cst.AugAssign and goes_to_support(context, parent):
        return updated
    else:
        is_plain = type(parent) is cst.Del or _is_plain_write(context, original)
        api, problem = (
            "__setitem__",
            None if is_plain else phrase("MindSpore loses writes to views"),
        )
    if problem is None:
        return updated
    if (assumed := _assumptions_for(context, original)) is not None:
        assumptions.report(context, f"torch.Tensor.{api}", assumed)
        return updated
    code = Code.WRITE if api == "__setitem__" else Code.OPERATOR
    context.remark(code, f"torch.Tensor.{api}", problem)
    return updated.with_changes(value=context.support("at", syntax.bare(updated.value)))


def _is_lookup(context: Context, node: cst.Subscript) -> bool:
    """Whether the index is a key, or the whole is a type."""
    first, file = tree.index_parts(node)[0], context.file
    if "str" in values.kinds(context.type_of(first)) or file.enclosing(node, (cst.Annotation,)):
        return True
    use = file.uses.get(id(first))
    return use is not None and bool(use.reaching) and all(map(_is_key, use.reaching))


def _is_key(binding: Binding) -> bool:
    source = binding.node.func if type(binding.node) is cst.Call else None
    name = source.attr.value if type(source) is cst.Attribute else None
    return (name, binding.path) in (("keys", (EACH,)), ("items", (EACH, 0)))


def _problem_reading(context: Context, node: cst.Subscript) -> str | None:
    parts = tree.index_parts(node)
    if _steps_inside(parts):
        return phrase("on CPU, the gradient of a step along an inner axis raises")
    is_seen = values.tensors(context.type_of(node.value)) or len(parts) > 1
    if is_seen and bfloat16.may_hold(context, [node.value]):
        return phrase("on CPU, the gradient of an index has no kernel for bfloat16")
    bounds = (b for p in parts if type(p) is cst.Slice for b in (p.lower, p.upper, p.step) if b)
    indices = [part for part in parts if type(part) is not cst.Slice]
    advanced = [part for part in indices if not context.type_of(part) <= BASIC]
    is_mixed = advanced and any(
        context.type_of(p) & (values.INT | values.INTEGRAL) for p in indices
    )
    if is_mixed or any(_may_be_from_numpy(context, bound) for bound in bounds):
        return phrase("MindSpore refuses this kind of index, or orders its axes differently")
    if not all(_is_plain_selection(context, node, part) for part in advanced):
        return phrase("MindSpore misreads an index that is empty, negative, uint8 or from NumPy")
    if any(_is_mask(context, part) for part in advanced) and indices != parts[-1:]:
        return phrase(
            "MindSpore takes a mask of several axes for one, and misplaces the other indices"
        )
    if advanced and _is_written_through(context, node):
        return phrase("in MindSpore, an index tensor with no axes gives a copy")
    return None


def _is_mask(context: Context, index: Node) -> bool:
    return any(facts.dtypes == dtypes.BOOL for facts in values.tensors(context.type_of(index)))


def _may_be_from_numpy(context: Context, bound: Expression) -> bool:
    """MindSpore raises for such a bound, so only the exact style pays for one that is unseen."""
    found = context.type_of(bound)
    return "array" in values.kinds(found) or (
        context.options.style == "exact" and values.is_open(found)
    )


def _is_plain_selection(context: Context, node: cst.Subscript, index: Node) -> bool:
    found = context.type_of(index)
    if type(index) is cst.List:
        is_listed = bool(index.elements) and values.item_of(found) == values.INT
        return is_listed and context.types.numbers.least(context.file, index) >= 0
    if values.kinds(found) != {"tensor"}:
        return False
    facts = values.either(values.tensors(found))
    if facts.dtypes == dtypes.BOOL:
        return True
    if not (facts.dtypes <= dtypes.SIGNED and facts.filled):
        return False
    # Only the gradient drops a negative index.
    source = values.either(values.possible_tensors(context.type_of(node.value)))
    return source.dtypes <= dtypes.DISCRETE or is_unsigned(context.types, context.file, index)


def _is_written_through(context: Context, node: cst.Subscript) -> bool:
    parent = context.file.parent(node)
    if id(node) in context.project.views.steps:
        return True
    if type(parent) is not cst.Subscript or parent.value is not node:
        return False
    return context.file.is_target(parent) or _is_written_through(context, parent)


def _steps_inside(parts: list[Node]) -> bool:
    """Whether a slice has a step along an axis that may be neither the first nor the last."""
    ends_last = any(type(part) is cst.Ellipsis for part in parts)
    inner = parts[1:-1] if ends_last else parts[1:]
    return any(type(part) is cst.Slice and part.step is not None for part in inner)


def _is_plain_write(context: Context, node: cst.Subscript) -> bool:
    file = context.file
    indices = [context.type_of(p) for p in tree.index_parts(node) if type(p) is not cst.Slice]
    if any(not index <= values.INT | values.INTEGRAL | values.OBJECT for index in indices):
        return False
    stored = file.bindings.get(id(node))
    value = context.types.of_binding(stored) if stored else values.NOTHING
    if "array" in values.kinds(value) or _problem_reading(context, node):
        return False
    # Where an axis is indexed away, the value often still has it, as `out[t] = hidden` does.
    if any(index != values.OBJECT for index in indices) and values.may_be_tensor(value):
        return False
    return _is_own_tensor(context, node)


def _is_own_tensor(context: Context, node: cst.Subscript) -> bool:
    """Whether what is indexed was made here, and has no view."""
    file, container = context.file, context.type_of(node.value)
    if type(node.value) is not cst.Name or not values.is_tensor(container):
        return False
    family = context.project.aliases.family(file, node.value)
    return {binding.name for binding in family.bindings} == {node.value.value} and (
        context.project.aliases.is_private(file, node.value, node.value.value)
        and not any(facts.parameter for facts in values.tensors(container))
    )


def _assumptions_for(context: Context, node: cst.Subscript) -> list[Assumption] | None:
    """On which the native style leaves it as it is. MindSpore raises where one is false."""
    file, parts = context.file, tree.index_parts(node)
    if context.options.style != "native" or _is_written_through(context, node):
        return None
    bounds = (b for p in parts if type(p) is cst.Slice for b in (p.lower, p.upper, p.step) if b)
    if any(_may_be_from_numpy(context, bound) for bound in bounds):
        return None
    assumed = _assumed_of_indices(context, node)
    is_read = not file.is_target(node) or type(file.parent(node)) is cst.AugAssign
    if assumed is None or (is_read and _steps_inside(parts) and _may_be_tracked(context, node)):
        return None
    if not file.is_target(node):
        return assumed
    stored = file.bindings.get(id(node))
    value = context.types.of_binding(stored) if stored else values.NOTHING
    if "array" in values.kinds(value) or not assumptions.has_usual_dtypes(value):
        return None
    is_new = is_in_constructor(file, node) and owns_memory(context.project, file, node.value)
    is_weight = any(facts.parameter for facts in values.tensors(context.type_of(node.value)))
    if is_weight or not (is_new or _is_own_tensor(context, node)):
        return None
    return [*assumed, Assumption.RANK] if values.may_be_tensor(value) else assumed


def _may_be_tracked(context: Context, node: cst.Subscript) -> bool:
    return not context.project.history.is_untracked(context.file, node.value)


def _assumed_of_indices(context: Context, node: cst.Subscript) -> list[Assumption] | None:
    parts = tree.index_parts(node)
    indices = [part for part in parts if type(part) is not cst.Slice]
    advanced = [part for part in indices if not context.type_of(part) <= BASIC]
    if not advanced:
        return []
    if any(context.type_of(part) & (values.INT | values.INTEGRAL) for part in indices):
        return None
    if any(_is_mask(context, part) for part in advanced):
        is_alone = indices == parts[-1:] and _is_plain_selection(context, node, indices[0])
        return [] if is_alone else None
    found = values.union(map(context.type_of, advanced))
    if values.kinds(found) != {"tensor"}:
        return None
    facts = values.either(values.tensors(found))
    if not facts.dtypes <= dtypes.SIGNED or facts.filled is False:
        return None
    # The gradient of a read drops a negative index, but only one that stands alone.
    is_plain_write = context.file.is_target(node) and id(node) in context.file.bindings
    if len(parts) == 1 and not is_plain_write and _may_be_tracked(context, node):
        if not is_unsigned(context.types, context.file, parts[0]):
            return None
    return [] if facts.filled else [Assumption.ELEMENTS]
