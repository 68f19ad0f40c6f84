"""Whether the `when` of a case surely holds for a call."""

import libcst as cst

from ..analysis import tree, values
from ..analysis.aliases import rebound_by
from ..analysis.history import is_seen_tracked
from ..analysis.scopes import Origin
from ..analysis.tree import Node
from ..analysis.values import INTEGER_DTYPES, Type
from ..maps.entries import Case, Condition
from ..maps.signature import Parameter, Passing
from . import syntax
from .arguments import Argument, Bound
from .context import Context

_ATOMS_OF_KIND = {
    "number": ("int", "float"),
    "numbers": ("int", "float", "bool"),
    "tuple": ("tuple", "record"),
    "sequence": ("list", "tuple", "record"),
}


def holds(context: Context, call: Node, case: Case, bound: Bound) -> bool:
    for name, condition in case.when.items():
        parameter = case.signature.parameters[name]
        if parameter.passing is not Passing.REST:
            met = _is_met(context, call, bound, condition, parameter, bound.named.get(name))
        elif not bound.rest:
            met = "absent" in condition.kinds
        else:
            met = all(_is_met(context, call, bound, condition, parameter, a) for a in bound.rest)
        if not met:
            return False
    return True


def _is_met(
    context: Context,
    call: Node,
    bound: Bound,
    condition: Condition,
    parameter: Parameter,
    argument: Argument | None,
) -> bool:
    kinds = condition.kinds
    if condition.also and not _is_met(context, call, bound, condition.also, parameter, argument):
        return False
    if ("absent" if argument is None else "given") in kinds:
        return True
    node = argument.original if argument else syntax.parse_expression(parameter.default or "...")
    written = tree.literal(node)
    if written is not None and (written in condition.literals or "literal" in kinds):
        return True
    if argument and condition.literals and context.external(node) in condition.literals:
        return True
    if "unobserved" in kinds and (written == "False" or _is_unobserved(context, call, bound)):
        return True
    if "unaliased" in kinds and id(call) not in context.project.views.steps:
        return True
    if "first_order" in kinds and not context.project.has_second_derivatives:
        return True
    if "fraction" in kinds and written not in ("1", "1.0"):
        return True
    if any(kind in _WRITTEN and _WRITTEN[kind](node) for kind in kinds):
        return True
    if call is not None and any(kind in _PLACED and _PLACED[kind](context, call) for kind in kinds):
        return True
    if "opposite" in kinds and _is_opposite(node, bound):
        return True
    if "weight" in kinds and argument and _is_weight(context, call, argument.original):
        return True
    if "unshared" in kinds and argument and argument.original is not None:
        if context.project.aliases.is_private(context.file, argument.original):
            return True
    if "untracked" in kinds and argument and argument.original is not None:
        if not is_seen_tracked(context.types, context.file, node):
            return True
    if "unsliced" in kinds and argument and not _has_open_slice(context, node):
        return True
    if "size" in kinds and argument and _is_size(context, node):
        return True
    found = _type_of(context, node, argument)
    if any(kind in _LACKING_EVIDENCE and _LACKING_EVIDENCE[kind](found) for kind in kinds):
        return True
    return bool(found) and all(any(_is_a(context, atom, k) for k in kinds) for atom in found)


def _type_of(context: Context, node: Node, argument: Argument | None) -> Type:
    if node is None:
        return values.UNKNOWN
    if argument is None:  # a default, which is no node of this file
        if type(node) is cst.Name:
            return {"None": values.NONE}.get(node.value, values.BOOL)
        if type(node) in tree.DISPLAYS:
            return values.of("tuple" if type(node) is cst.Tuple else "list", values.UNKNOWN)
        number = node.expression if type(node) is cst.UnaryOperation else node
        is_plain = type(number) in (cst.Integer, cst.Float, cst.SimpleString)
        return context.type_of(number) if is_plain else values.UNKNOWN
    found = context.type_of(node)
    return values.item_of(found) if argument.star else found


def _is_a(context: Context, atom: values.Atom, kind: str) -> bool:
    if kind == "parameter":
        return atom.kind == "tensor" and atom.detail.parameter
    if kind == "unchained":
        return atom.kind == "instance" and not any(
            relative.inherits("torch.nn.Sequential") or context.project.reserved_in(relative)
            for relative in atom.detail.family()
        )
    if kind == "chain":
        return atom.kind == "instance" and atom.detail.inherits("torch.nn.Sequential")
    if kind == "certain":
        return atom.kind == "tensor" and not atom.detail.guessed
    if kind == "boolean":
        return atom.kind == "tensor" and atom.detail.dtype == "bool"
    if kind in ("numbers", "shape") and atom.kind in _ATOMS_OF_KIND["sequence"]:
        inner = "int" if kind == "shape" else kind
        return all(_is_a(context, item, inner) for item in values.item_of(frozenset({atom})))
    if kind == "module":
        return (
            atom.kind == "module"
            or (atom.kind == "made" and atom.detail.kind == "layer")
            or (atom.kind == "instance" and atom.detail.is_module)
        )
    if kind == "device" and atom.kind == "made":
        return bool(atom.detail.name == "torch.device")
    if atom in values.INTEGRAL:
        return kind in ("int", "number")
    return atom.kind in _ATOMS_OF_KIND.get(kind, (kind,))


def _is_margins(node: Node) -> bool:
    items = node.elements if type(node) in tree.DISPLAYS else ()
    return len(items) in (2, 4, 6) and all(type(item.value) is cst.Integer for item in items)


def _is_pair(node: Node) -> bool:
    return type(node) is cst.Tuple and [type(item) for item in node.elements] == [cst.Element] * 2


def _is_whole(node: Node) -> bool:
    """Unlike `channels // 16`, which is zero for few channels."""
    parts = tree.descendants(node) if node is not None else ()
    return not any(type(getattr(part, "operator", None)) in _DIVISIONS for part in parts)


def _is_returned(context: Context, call: Node) -> bool:
    """Whether a module hands the result, as it is, to its caller."""
    holder = context.file.parent(call)
    while type(holder) in (cst.Element, *tree.DISPLAYS):
        holder = context.file.parent(holder)
    function = context.file.enclosing(call, (cst.FunctionDef,))
    return type(holder) is cst.Return and function.name.value == "forward"


def _is_cancelled(context: Context, call: Node) -> bool:
    """As in `(1 - cos(x)) / y`, where the last bit of the result becomes its first."""
    difference = context.file.parent(call)
    if type(difference) is not cst.BinaryOperation or type(difference.operator) is not cst.Subtract:
        return False
    if not {tree.literal(difference.left), tree.literal(difference.right)} & {"1", "1.0"}:
        return False
    ratio = context.file.parent(difference)
    is_divided = type(getattr(ratio, "operator", None)) is cst.Divide and ratio.left is difference
    return is_divided and bool(values.tensors(context.type_of(ratio.right)))


def _is_opposite(node: Node, bound: Bound) -> bool:
    if type(node) is not cst.UnaryOperation or type(node.operator) is not cst.Minus:
        return False
    others = (argument.original for argument in bound.named.values() if argument.original)
    return tree.is_pure(node.expression) and any(map(node.expression.deep_equals, others))


def _is_size(context: Context, node: Node, steps: int = 4) -> bool:
    """Whether PyTorch has a torch.Size here, which its old constructors tell from a tuple."""
    if not steps or context.type_of(node) != values.SHAPE:
        return False
    if type(node) is cst.Subscript:
        return _is_size(context, node.value, steps)
    if type(node) is cst.BinaryOperation:
        return _is_size(context, node.left, steps)
    if use := context.file.uses.get(id(node)):
        return bool(use.reaching) and all(
            _is_size(context, b.node, steps - 1) for b in use.reaching
        )
    member: Node = node.func if type(node) is cst.Call else node
    is_named = type(member) is cst.Attribute and member.attr.value in ("shape", "size")
    return is_named and values.may_be_tensor(context.type_of(member.value))


def _has_open_slice(context: Context, node: Node) -> bool:
    """As in `[rotated, x[..., width:]]`, where a variable may leave the slice empty."""
    items = [item.value for item in node.elements] if type(node) in tree.DISPLAYS else [node]
    uses = (context.file.uses.get(id(item)) for item in tuple(items))
    for binding in (binding for use in uses if use for binding in use.reaching):
        value = binding.node if binding.origin is Origin.VALUE else None
        items += [item.value for item in value.elements] if type(value) is cst.Tuple else [value]
    parts = (p for item in items if type(item) is cst.Subscript for p in tree.index_parts(item))
    bounds = (b for part in parts if type(part) is cst.Slice for b in (part.lower, part.upper))
    return any(bound is not None and tree.literal(bound) is None for bound in bounds)


def _is_weight(context: Context, call: Node, node: Node) -> bool:
    """A whole parameter or its `.data`, in a call whose result is not used."""
    is_data = type(node) is cst.Attribute and node.attr.value == "data"
    whole = node.value if is_data else node
    found = context.type_of(whole) - values.NONE
    if found == values.GUESSED and type(whole) is cst.Attribute:
        is_whole = whole.attr.value in context.project.parameter_names
    else:
        is_whole = bool(found) and all(_is_a(context, atom, "parameter") for atom in found)
    # These put a computed tensor in the place of a layer's weight.
    is_computed = any(
        "_norm" in name and name.startswith("torch.nn.utils")
        for name in context.project.external_names
    )
    is_unused = type(context.file.parent(call)) is cst.Expr
    return is_whole and is_unused and not (is_computed or _has_kept_view(context, whole))


def _has_kept_view(context: Context, weight: Node) -> bool:
    """set_data gives a parameter new memory, which `kept = weight.data` would not follow."""
    file, name = context.file, tree.dotted(weight)
    start, _ = file.spans[id(file.statement_of(weight))]
    return any(
        binding.node is not root and tree.dotted(root) == name
        for bindings in file.scope_of(weight).bindings.values()
        for binding in bindings
        if binding.origin is Origin.VALUE and binding.node is not None and binding.order <= start
        for root in context.project.aliases.sharing.roots(file, binding.node)
    )


def _is_unobserved(context: Context, call: Node, bound: Bound) -> bool:
    if call is None:
        return False
    aliases, file = context.project.aliases, context.file
    if target := bound.named.get("input"):
        return aliases.is_private(file, target.original, rebound_by(file, call))
    return aliases.is_harmless_in_place(file, call)


def _facts(found: Type) -> list[values.TensorFacts]:
    """Of a tensor, or of the tensors in a sequence."""
    sequences = frozenset(a for a in found if a.kind in ("list", "tuple", "record", "iterator"))
    return values.tensors(found | values.item_of(sequences))


def _is_uniform(found: Type) -> bool:
    dtypes = {facts.dtype for facts in _facts(found)}
    if "unknown" in values.kinds(values.item_of(found)):
        dtypes.add(None)
    return len(dtypes) < 2 or dtypes == {None, "float"}


_DIVISIONS = (cst.FloorDivide, cst.Divide)
_WRITTEN = {"margins": _is_margins, "pair": _is_pair, "whole": _is_whole}
_PLACED = {"returned": _is_returned, "cancelled": _is_cancelled}
_LACKING_EVIDENCE = {
    "floating": lambda found: all(f.dtype not in INTEGER_DTYPES for f in _facts(found)),
    "single": lambda found: all(f.dtype in (None, "float") for f in _facts(found)),
    "filled": lambda found: not any(f.ragged for f in _facts(found)),
    "uniform": _is_uniform,
    "complete": lambda found: (
        values.kinds(found) == {"list"} and "none" not in values.kinds(values.item_of(found))
    ),
}
