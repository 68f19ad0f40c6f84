"""Tensors in format strings."""

import re

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Node
from .. import syntax
from ..context import Context
from ..registry import rule

_NUMBER_FORMAT = re.compile(r"\{[^{}]*:[^{}]+\}")


@rule(cst.FormattedStringExpression)
def on_format_field(context: Context, original: Node, updated: Node) -> Node:
    """`f"{loss:.4f}"` raises in MindSpore."""
    if not original.format_spec or original.conversion or original.equal:
        return updated
    value = _formattable(context, original.expression, updated.expression)
    return updated if value is updated.expression else updated.with_changes(expression=value)


@rule(cst.Call)
def on_format_call(context: Context, original: Node, updated: Node) -> Node:
    function = original.func
    if type(function) is not cst.Attribute or function.attr.value != "format":
        return updated
    is_literal = type(function.value) in (cst.SimpleString, cst.ConcatenatedString)
    if context.type_of(function.value) != values.STR:
        return updated
    if is_literal and not _NUMBER_FORMAT.search(tree.code_of(function.value)):
        return updated
    arguments = [
        new
        if old.star
        else syntax.argument(
            _formattable(context, old.value, new.value), new.keyword and new.keyword.value, new
        )
        for old, new in zip(original.args, updated.args)
    ]
    is_same = all(a is b for a, b in zip(arguments, updated.args))
    return updated if is_same else updated.with_changes(args=arguments)


def _formattable(context: Context, original: Node, updated: Node) -> Node:
    found = context.type_of(original)
    if not values.tensors(found) and not (
        "unknown" in values.kinds(found) and context.project.has_torch
    ):
        return updated
    return context.support("formattable", syntax.bare(updated))
