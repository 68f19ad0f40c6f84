"""A module that is pickled. MindSpore's own layers hold operators, which pickle refuses."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Expression
from ...findings import Code
from ...maps.entries import MODULE
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule

_PICKLERS = ("pickle", "_pickle", "cloudpickle", "dill", "joblib")
_HOLDERS = {"module", "made", "instance"}


@rule(wraps=True, named=("dump", "dumps"))
def on_dump(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    module = (context.external(original.func) or "").rpartition(".")[0]
    if module not in _PICKLERS or not original.args:
        return updated
    first, *others = updated.args
    if first.star or not _may_hold_module(context, context.type_of(original.args[0].value)):
        return updated
    context.remark(
        Code.BEHAVIOUR, MODULE, phrase("pickle has to be told how to save MindSpore's layers")
    )
    value = context.support("picklable", syntax.bare(first.value))
    return updated.with_changes(args=[first.with_changes(value=value), *others])


def _may_hold_module(context: Context, found: values.Type) -> bool:
    kinds = values.kinds(values.flattened(found | values.union(values.details(found, "dict"))))
    return bool(kinds & _HOLDERS) or (context.imports_torch and "unknown" in kinds)
