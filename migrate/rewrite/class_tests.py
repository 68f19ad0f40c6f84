"""Code that tells layers apart by their classes."""

import libcst as cst

from ..analysis import tree, values
from ..analysis.annotations import annotated
from ..analysis.classes import decorators_of
from ..analysis.tree import Expression, Node
from ..maps.entries import TENSOR
from .context import Context

_COMPARING = (cst.Comparison, cst.ComparisonTarget, cst.Index)
_TYPE_TESTS = ("isinstance", "issubclass")
_IN_ANNOTATION = (cst.Index, cst.SubscriptElement, cst.Subscript, cst.BinaryOperation, cst.List)


def tells_classes_apart(context: Context, kind: Expression) -> bool:
    """As `type(m) is nn.Linear` and `type(m).__name__` do, outside a message."""
    parent = context.file.parent(kind)
    if context.file.enclosing(kind, (cst.Raise, cst.FormattedString)):
        return False
    if type(parent) is cst.Comparison:
        return may_name_support_class(context, parent.comparisons[0].comparator, exactly=True)
    is_named = type(parent) is cst.Attribute and parent.attr.value in ("__name__", "__qualname__")
    call = context.file.parent(parent) if type(parent) is cst.Arg else None
    is_key = type(call) is cst.Call and (tree.dotted(call.func) or "").endswith(
        (".get", "issubclass")
    )
    return is_named or is_key or type(parent) in (*_COMPARING, cst.Assign)


def may_name_support_class(context: Context, node: Expression, exactly: bool = False) -> bool:
    """`isinstance` is given MindSpore's class, where the code names one that has its own."""
    if tree.is_any(node, tree.DISPLAYS) or type(node) is cst.Set:
        return any(may_name_support_class(context, e.value, exactly) for e in node.elements)
    if type(node) is cst.BinaryOperation:
        return any(may_name_support_class(context, n, exactly) for n in (node.left, node.right))
    if made := values.details(annotated(context.types.classes, context.file, node), "made"):
        is_base = any(entry.name.rpartition(".")[2].startswith("_") for entry in made)
        return any(entry.kind == "layer" for entry in made) and (exactly or is_base)
    found = values.flattened(context.type_of(node))
    found |= values.UNKNOWN if "dict" in values.kinds(found) else values.NOTHING
    apis = (context.table.find(name) for name in values.details(found, "external"))
    return values.is_open(found) or any(
        api and api.entry.kind == "layer" and api.entry.support for api in apis
    )


def only_names_type(context: Context, node: Expression) -> bool:
    """In `isinstance`, or in an annotation."""
    file, parent = context.file, context.file.parent(node)
    while type(parent) in (cst.Element, cst.Tuple, *_IN_ANNOTATION):
        if type(parent) is cst.Subscript and _is_typing(context, parent.value):
            return True
        parent = file.parent(parent)
    if type(parent) is cst.MatchClass:
        return True
    is_tensor = context.external(node) == TENSOR
    if type(parent) is cst.Arg and type(call := file.parent(parent)) is cst.Call:
        if type(call.func) is cst.Attribute and call.func.attr.value == "register":
            return is_tensor or _dispatches_by_type(context, call.func.value)
        return tree.dotted(call.func) in _TYPE_TESTS and call.args[-1] is parent
    is_key = type(parent) is cst.DictElement and parent.key is node
    if is_tensor and (is_key or type(parent) is cst.ComparisonTarget):
        return True  # for `type(x)`
    return type(parent) is cst.Annotation


def _dispatches_by_type(context: Context, function: Node) -> bool:
    referents = context.project.names.referents(context.file, function)
    decorators = (
        name for found in referents for name in decorators_of(getattr(found, "node", None))
    )
    return any(name.startswith("singledispatch") for name in decorators)


def _is_typing(context: Context, node: Expression) -> bool:
    return (context.external(node) or "").startswith("typing.")
