"""Moves between devices, where the receiver's type is unknown."""

from dataclasses import replace

import libcst as cst

from ...analysis import tree, values
from ...analysis.placement import MOVES
from ...analysis.torch_members import TENSOR_MEMBERS
from ...analysis.tree import Expression
from ...findings import Code
from ...phrases import phrase
from ..arguments import Argument, arguments_of, split_common
from ..calls import native_case
from ..cases import Site
from ..context import Context
from ..notes import report_case
from ..registry import rule
from . import members
from .fallbacks import is_guarded

_ASSUMED = phrase(
    "the receiver is taken for a tensor or a module, or for something that holds them"
)


@rule(before=[members.on_call], named=MOVES)
def on_move(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """Whatever holds tensors has nothing to move, unless its method is the project's own."""
    member = original.func
    if type(member) is not cst.Attribute or type(updated.func) is not cst.Attribute:
        return updated
    name, table, placement = member.attr.value, context.table, context.project.placement
    receiver = members.receiver_of(context, member, called=True)
    if receiver is None or receiver.is_sure or not _is_move(context, original):
        return updated
    if "super" in values.kinds(context.type_of(member.value)) or placement.may_be_intercepted(name):
        return updated
    if is_guarded(context, original, "AttributeError"):
        return updated  # the call asks whether the receiver has the method
    is_data = placement.is_data(context.file, member.value)
    api = table.tensor_member(name) if is_data else table.module_member(name)
    assert api
    given = [Argument(member.value, updated.func.value), *arguments_of(original, updated)]
    site = Site(api, original, updated, given, has_receiver=True)
    applied = native_case(context, replace(site, arguments=split_common(api.entry, given)[0]))
    if applied is None or not (applied.node is updated.func.value or applied.case.calls_support):
        return updated
    report_case(context, api, applied)
    context.remark(Code.PLACEMENT, api.name, _ASSUMED)
    return applied.node


def _is_move(context: Context, call: cst.Call) -> bool:
    """Other things have a `cpu()` too, so with no argument the use must show what it is."""
    owner, parent = tree.receiver(call), context.file.parent(call)
    if call.args or tree.word_of(call) != "cpu" or values.tensors(context.type_of(owner)):
        return True
    if type(parent) is cst.Assign:
        return tree.code_of(parent.targets[0].target) == tree.code_of(owner)
    return type(parent) is cst.Attribute and parent.attr.value in TENSOR_MEMBERS
