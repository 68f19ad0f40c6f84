"""The text of a dtype or a shape, which programs split, search and compare."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.scopes import Origin
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...maps.entries import TENSOR
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule

_WRITERS = ("str", "repr", "format")
_TOWARDS_TEXT = (
    cst.Arg,
    cst.BinaryOperation,
    cst.DictElement,
    cst.Element,
    cst.FormattedStringExpression,
    cst.ListComp,
)
_EXAMINING = (cst.Attribute, cst.Subscript, cst.Comparison, cst.ComparisonTarget, cst.Index)


@rule(wraps=True, under=_TOWARDS_TEXT)
def on_shown(
    context: Context,
    original: cst.Name | cst.Attribute | cst.Call | cst.Subscript,
    updated: Expression,
) -> Expression:
    if (writer := _writer_of(context, original)) is None:
        return updated
    if _may_be_dtype(context, original, writer):
        context.remark(
            Code.BEHAVIOUR, f"{TENSOR}.dtype", phrase("MindSpore writes a dtype as `Float32`")
        )
        return context.support("shown", syntax.bare(updated))
    is_message = context.file.enclosing(original, (cst.Raise,)) or _is_assertion_text(
        context, writer
    )
    if is_message and context.options.style == "native":
        return updated
    owner, measured = _measured(context, original), _whose_shape(updated)
    if values.is_tensor(owner) or (values.tensors(owner) and not measured):
        shape = context.support("Size", syntax.bare(updated))
    elif measured and (values.tensors(owner) or _is_open(context, owner)):
        shape = context.support("shape_of", syntax.bare(measured))
    else:
        return updated
    context.remark(
        Code.BEHAVIOUR, f"{TENSOR}.shape", phrase("MindSpore writes a shape as a plain tuple")
    )
    return shape


def _is_assertion_text(context: Context, text: Node) -> bool:
    parent = context.file.parent(text)
    return type(parent) is cst.Assert and parent.msg is text


def _writer_of(context: Context, node: Node | None) -> Node | None:
    """The expression that turns this one into text."""
    file = context.file
    parent = file.parent(node)
    while type(parent) in (cst.Element, cst.DictElement) or (
        type(parent) is cst.ListComp and parent.elt is node
    ):
        node = parent if type(parent) is cst.ListComp else file.parent(parent)
        parent = file.parent(node)
    if type(parent) is cst.FormattedStringExpression:
        return None if parent.equal else file.parent(parent)
    if (
        type(parent) is cst.Arg
        and not parent.star
        and type(call := file.parent(parent)) is cst.Call
    ):
        if type(call.func) is cst.Attribute:
            is_format = call.func.attr.value == "format" and _is_text(context, call.func.value)
            return call if is_format else None
        return call if tree.dotted(call.func) in _WRITERS and call.args[0] is parent else None
    if type(parent) is cst.BinaryOperation and type(parent.operator) is cst.Modulo:
        return parent if parent.right is node and _is_text(context, parent.left) else None
    return None


def _is_text(context: Context, node: Expression) -> bool:
    return context.type_of(node) == values.STR


def _is_open(context: Context, found: values.Type) -> bool:
    return context.imports_torch and "unknown" in values.kinds(found)


def _may_be_dtype(context: Context, node: Expression, writer: Node) -> bool:
    """A value of unknown type counts if it is named like one, or if its text is examined."""
    found = context.type_of(node)
    if "dtype" in values.kinds(found):
        return True
    if not _is_open(context, found):
        return False
    if "dtype" in (tree.dotted(getattr(node, "attr", node)) or "").lower():
        return True
    is_alone = (
        len(writer.parts) == 1
        if type(writer) is cst.FormattedString
        else tree.dotted(getattr(writer, "func", None)) in _WRITERS
    )
    parent = context.file.parent(writer)
    return is_alone and (
        type(parent) in (*_EXAMINING, cst.Return, cst.Lambda, *tree.COMPREHENSIONS)
    )


def _whose_shape(node: Node | None) -> Expression | None:
    return node.value if type(node) is cst.Attribute and node.attr.value == "shape" else None


def _measured(context: Context, node: Node | None, depth: int = 0) -> values.Type:
    """The type of that whose shape this is, or a part of whose shape."""
    if measured := _whose_shape(node):
        return context.type_of(measured)
    if type(node) is cst.Call and type(node.func) is cst.Attribute and not node.args:
        owner = (
            context.type_of(node.func.value) if node.func.attr.value == "size" else values.NOTHING
        )
        return owner
    if type(node) is cst.Subscript and type(tree.index_parts(node)[0]) is cst.Slice:
        return _measured(context, node.value, depth)
    use = context.file.uses.get(id(node))
    if use and len(use.reaching) == 1 and depth < 4:
        (binding,) = use.reaching
        if (
            binding.origin is Origin.VALUE
            and not binding.path
            and binding.scope.file is context.file
        ):
            return _measured(context, binding.node, depth + 1)
    return values.NOTHING
