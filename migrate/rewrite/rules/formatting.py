"""Tensors in format strings."""

import re

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression, Replacement
from .. import syntax
from ..context import Context
from ..registry import rule

_NUMBER_FORMAT = re.compile(r"\{[^{}]*:[^{}]+\}")
_TENSOR_MEMBER = re.compile(r"\{[^{}]*\.(shape|dtype)\b")
_INNER_FIELD = re.compile(r"\{\w*[.\[]")


@rule()
def on_format_field(
    context: Context,
    original: cst.FormattedStringExpression,
    updated: cst.FormattedStringExpression,
) -> Replacement:
    """`f"{loss:.4f}"` raises in MindSpore."""
    if not original.format_spec or original.conversion or original.equal:
        return updated
    value = _formattable(context, original.expression, updated.expression)
    return updated if value is updated.expression else updated.with_changes(expression=value)


@rule(named=("format",))
def on_builtin_format(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if tree.dotted(original.func) != "format" or len(original.args) != 2 or original.args[0].star:
        return updated
    first, spec = updated.args
    value = _formattable(context, original.args[0].value, first.value)
    is_same = value is first.value or context.project.names.referents(context.file, original.func)
    return (
        updated if is_same else updated.with_changes(args=[first.with_changes(value=value), spec])
    )


@rule(named=("format", "format_map"))
def on_format_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    function = original.func
    if type(function) is not cst.Attribute:
        return updated
    template = context.type_of(function.value)
    if not values.kinds(template) & {"str", "unknown"} or context.external(function):
        return updated
    is_literal = type(function.value) in (cst.SimpleString, cst.ConcatenatedString)
    text = tree.code_of(function.value) if is_literal else ""
    if is_literal and not (_NUMBER_FORMAT.search(text) or _TENSOR_MEMBER.search(text)):
        return updated
    is_unpacked = function.attr.value == "format_map" or any(item.star for item in original.args)
    if is_unpacked or _INNER_FIELD.search(text) or template != values.STR:
        if not any(_may_hold_tensor(context, item.value) for item in original.args):
            return updated
        whole = context.support("formatted", syntax.bare(tree.receiver(updated)))
        return updated.with_changes(func=updated.func.with_changes(value=whole))
    arguments = [
        syntax.argument(_formattable(context, old.value, new.value), tree.dotted(new.keyword), new)
        for old, new in zip(original.args, updated.args)
    ]
    is_same = all(a is b for a, b in zip(arguments, updated.args))
    return updated if is_same else updated.with_changes(args=arguments)


def _may_hold_tensor(context: Context, node: Expression) -> bool:
    found = context.type_of(node)
    found = values.flattened(found | values.union(values.details(found, "dict")))
    return bool(values.kinds(found) & {"tensor", "unknown", "instance", "module", "made"})


def _formattable(context: Context, original: Expression, updated: Expression) -> Expression:
    if not _may_be_tensor(context, original):
        return updated
    return context.support("formattable", syntax.bare(updated))


def _may_be_tensor(context: Context, node: Expression) -> bool:
    if type(node) is cst.Call and tree.method_of(node, "item") and not node.args:
        return False
    found = context.type_of(node)
    if type(node) is cst.BinaryOperation and not values.tensors(found):
        operands = [context.type_of(part) for part in (node.left, node.right)]
        if not any(values.kinds(each) & {"instance", "made"} for each in operands):
            return _may_be_tensor(context, node.left) or _may_be_tensor(context, node.right)
    return bool(values.tensors(found)) or (values.is_open(found) and _is_reached(context, node))


def _is_reached(context: Context, node: Expression) -> bool:
    """A meter in a file with no torch is handed losses, though it computes nothing with them."""
    project = context.project
    return context.imports_torch or (
        project.has_torch and project.reach.comes_from_caller(context.file, node)
    )
