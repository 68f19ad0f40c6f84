"""`x.mul_(2)` as `x = x.mul(2)`, or as a `copy_` into a weight, in the native style."""

import libcst as cst

from ...analysis import tree
from ...analysis.storage import without_data
from ...analysis.tree import Expression, Replacement
from ...findings import Code
from ...phrases import phrase
from .. import assumptions
from ..context import Context
from ..notes import report_case
from ..own_writes import Store, chain_of, out_of_place, store_for
from ..registry import rule
from . import members


@rule(before=[members.on_call], style="native")
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    chain = chain_of(context, original)
    if not chain or not store_for(context, chain):
        return updated
    found = out_of_place(context, original, updated)
    assert found
    api, applied = found
    report_case(context, api, applied)
    assumptions.report(context, api.name, [assumptions.Assumption.DTYPE])
    context.remark(
        Code.WRITE,
        api.name,
        phrase("MindSpore's in-place methods may leave their target unchanged"),
    )
    return applied.node


@rule(style="native")
def on_statement(context: Context, original: cst.Expr, updated: cst.Expr) -> Replacement:
    chain = chain_of(context, original.value)
    store = store_for(context, chain) if chain else None
    if store is None:
        return updated
    target = tree.receiver(chain[0])
    if store is Store.VARIABLE:
        variable = cst.AssignTarget(cst.Name(cst.ensure_type(target, cst.Name).value))
        return cst.Assign([variable], updated.value, updated.semicolon)
    return updated.with_changes(value=overwrite(context, target, updated.value))


def overwrite(context: Context, target: Expression, value: Expression) -> Expression:
    weight = context.rewrite_again(without_data(target))
    return context.emit("$weight.data.copy_($value)", {"weight": weight, "value": value})
