"""Writes to `z.real` and `z.imag`, which in PyTorch are views and in MindSpore are copies."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Expression
from ...findings import Code
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from . import members

_PARTS = ("real", "imag")


def is_complex_part(node: Expression) -> bool:
    return type(node) is cst.Attribute and node.attr.value in _PARTS


@rule(before=[members.on_attribute], named=_PARTS)
def on_part(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    name, file = original.attr.value, context.file
    if context.project.names.referents(file, original):
        return updated
    if not (context.may_be_tensor(original.value) and _is_no_field(context, original)):
        return updated
    parent, api = file.parent(original), f"torch.Tensor.{name}"
    if file.is_target(original):
        context.remark(Code.OPERATOR, api, phrase("MindSpore's tensors have no parts to assign to"))
        return updated.with_changes(value=context.support("parts_of", syntax.bare(updated.value)))
    if type(parent) is cst.Subscript and parent.value is original and file.is_target(parent):
        context.remark(
            Code.OPERATOR, api, phrase("in MindSpore the part is a copy, which is written back")
        )
        return context.support("items_of_part", syntax.bare(updated.value), syntax.string(name))
    while type(parent) is cst.Subscript:
        parent = file.parent(parent)
    method = type(parent) is cst.Attribute and context.table.tensor_member(parent.attr.value)
    if method and method.mutates:
        advice = phrase("Assign the new values, as in `z.{name} = ...`", name=name)
        context.remark(Code.MAY_DIFFER, api, phrase("this writes to a copy of the part"), advice)
    return updated


def _is_no_field(context: Context, member: cst.Attribute) -> bool:
    """`self.real = batch` is common in GANs."""
    is_own = member.attr.value in context.types.members.own_names
    return not is_own or bool(values.tensors(context.type_of(member.value)))
