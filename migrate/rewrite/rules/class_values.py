"""`norm_layer(n)` as `norm_layer(n).set_train()`, where it may make one of MindSpore's layers."""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Expression
from ..context import Context
from ..registry import rule
from .references import own_value


@rule(wraps=True, style="native")
def on_call(context: Context, original: cst.Call, updated: Expression) -> Expression:
    if context.external(original.func):
        return updated
    for name in sorted(values.details(context.type_of(original.func), "external")):
        api = context.table.find(name)
        if api is None or not any(case.then for case in api.entry.cases):
            continue
        for file, mention in context.types.switches.of(api.entry):
            calls = own_value(context.at_file(file), api, mention)
            if calls and any(call is original for call in calls.nodes):
                return context.emit(f"$made{calls.then}", {"made": updated})
    return updated
