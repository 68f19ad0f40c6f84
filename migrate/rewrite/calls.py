"""Convert a call by its table entry: a native case, else the support package, else a finding."""

from dataclasses import replace
from itertools import chain

import libcst as cst

from ..analysis import tree, values
from ..analysis.tree import Expression, Node
from ..findings import Code, Problem
from ..maps.entries import (
    ASCEND,
    AUTOCAST,
    MODULE,
    SUPPORT,
    Api,
    Case,
    Entry,
)
from ..phrases import phrase
from . import bfloat16, graphs, native_layers, syntax
from .arguments import PLACEMENT, Argument, bind, split_common
from .callables import callable_for, in_place_function
from .cases import Applied, Site, first_applied
from .context import Context
from .notes import report_case, report_support

_NOT_COMPUTED = ("device", "dtype", "int", "none", "object", "parameter", "same", "shape", "str")


def convert_call(context: Context, site: Site) -> Expression:
    if (api := native_layers.usable(context, site.api)) is not site.api:
        site = replace(site, api=api)
    entry = site.api.entry
    if not (entry.cases or entry.support):
        return refuse_call(context, site, Code.NO_COUNTERPART, entry.unsupported)
    arguments, common = split_common(entry, site.arguments)
    own = site if arguments == site.arguments else replace(site, arguments=arguments)
    node: Expression | None
    if site.api.in_place:
        node = _in_place(context, own)
    elif applied := native_case(context, own):
        if applied.case.unsupported:
            return refuse_call(context, site, Code.ARGUMENTS, applied.case.unsupported)
        report_case(context, site.api, applied, arguments)
        node = applied.node
    else:
        node = _general(context, own)
    if node is None:
        problem = entry.unsupported or phrase(
            "no conversion takes these arguments ({text})", text=entry.signature.text
        )
        return refuse_call(context, site, Code.ARGUMENTS, problem)
    return _with_common(context, site.api, node, common)


def native_case(context: Context, site: Site) -> Applied | None:
    entry = site.api.entry
    is_for_arrays = "ndarray" in entry.signature.parameters
    if (
        entry.support
        and not is_for_arrays
        and any(_holds_numpy(context, a) for a in site.arguments[site.has_receiver :])
    ):
        return None
    cases = [case for case in entry.cases if _may_serve(context, site, case)]
    if is_autocast(context, entry):
        general = (c for c in cases if c.calls_support and not (c.when or entry.support))
        cases = [*(case for case in cases if case.unsupported), *general]
    if not entry.support and any(c.calls_support and not c.when for c in cases):
        if _needs_kernels(context, site):
            cases = [case for case in cases if case.calls_support or case.unsupported]
    applied = first_applied(context, site, cases)
    if applied and entry.support and not (applied.case.unsupported or applied.case.calls_support):
        if not applied.case.variant and graphs.avoids(context, site.api):
            return None
        return None if is_ruled_out(context, entry) or _needs_kernels(context, site) else applied
    return applied


def _may_serve(context: Context, site: Site, case: Case) -> bool:
    entry = site.api.entry
    if case.variant == ASCEND and site.has_receiver:
        return False  # a tensor's methods choose their kernels by the device
    named_fields = isinstance(case.returns or entry.returns, dict)
    return not (named_fields and entry.support) or _is_taken_apart(context, site.original)


def is_autocast(context: Context, entry: Entry) -> bool:
    """Whether a region may cast the arguments, which only the support package does."""
    has_rule = AUTOCAST in entry.unless or (entry.kind == "layer" and bool(entry.support))
    return has_rule and bool(entry.cases) and context.blame(entry.name, context.autocast)


def is_ruled_out(context: Context, entry: Entry) -> bool:
    """Whether the style, or what a line sets for the whole process, excludes MindSpore's own."""
    if is_autocast(context, entry):
        return True
    if context.options.style == "exact" and (entry.kind == "layer" or _is_inexact(entry)):
        return True
    switches = (*entry.unless, "second_order") if entry.kind == "layer" else entry.unless
    uses = context.types.switches
    causes = chain(
        (context.project.settings.cause_of(switch) for switch in switches if switch != AUTOCAST),
        (uses.first_use(what, entry.name) for what in entry.support_if_used),
    )
    return context.blame(entry.name, next(filter(None, causes), None))


def _needs_kernels(context: Context, site: Site) -> bool:
    """For bfloat16. What only reads a tensor's shape, or a module's members, needs none."""
    entry = site.api.entry
    if not bfloat16.cause(context) or site.api.name.startswith(f"{MODULE}."):
        return False
    if entry.kind != "layer" and entry.returns in _NOT_COMPUTED:
        return False
    is_met = entry.kind == "layer" or bfloat16.may_hold(
        context, (a.original for a in site.arguments)
    )
    return is_met and context.blame(entry.name, bfloat16.cause(context))


def _is_inexact(entry: Entry) -> bool:
    draws = entry.random or any(sample.random for sample in entry.samples)
    return draws or any("native" in difference.routes for difference in entry.differs.values())


def _holds_numpy(context: Context, argument: Argument) -> bool:
    return "array" in values.kinds(values.flattened(context.type_of(argument.original)))


def _is_taken_apart(context: Context, call: Node | None) -> bool:
    parent = context.file.parent(call)
    if type(parent) is cst.Assign:
        return all(tree.is_any(target.target, tree.DISPLAYS) for target in parent.targets)
    return type(parent) is cst.Subscript and parent.value is call


def _general(context: Context, site: Site) -> cst.Call | None:
    """Through something that has PyTorch's own signature."""
    entry = site.api.entry
    if not any(argument.star for argument in site.arguments):
        signatures = (entry.signature, *(case.signature for case in entry.cases))
        if not entry.support or not any(bind(sig, site.arguments) for sig in signatures):
            return None
    function = callable_for(context, site.api)
    if function is None:
        return None
    report_support(context, site.api, site.arguments)
    arguments = [argument.as_written() for argument in site.arguments]
    return syntax.call_like(site.updated, syntax.fitted(function, site.updated), arguments)


def _in_place(context: Context, site: Site) -> cst.Call | None:
    arguments = [argument.as_written() for argument in site.arguments]
    name = in_place_function(site.api)
    writer = context.emit(f"{SUPPORT}.{name or 'update'}")
    if name is None:
        function = callable_for(context, Api(site.api.name[:-1], site.api.entry))
        if function is None or not arguments:
            return None
        if arguments[0].star or arguments[0].keyword:  # the target may be any of them
            writer = context.support("in_place", function)
        else:
            arguments.insert(1, syntax.argument(function))
    context.remark(
        Code.WRITE,
        site.api.name,
        phrase("MindSpore's in-place methods may leave their target unchanged"),
    )
    if review := site.api.entry.review:
        context.remark(Code.MAY_DIFFER, site.api.name, review)
    return syntax.call_like(site.updated, writer, arguments)


def _with_common(
    context: Context, api: Api, node: Expression, common: dict[str, Argument]
) -> Expression:
    for name in common.keys() & set(PLACEMENT):
        if name == "device":
            context.remark(
                Code.PLACEMENT, api.name, phrase("MindSpore places tensors process-wide")
            )
    if (out := common.get("out")) and out.literal != "None":
        context.remark(
            Code.WRITE, api.name, phrase("MindSpore has no `out=`; the result is written back")
        )
        node = context.support("assign_out", out.value, syntax.bare(node))
    if (needed := common.get("requires_grad")) and needed.literal != "False":
        flag = [] if needed.literal == "True" else [needed.value]
        node = context.support("requires_grad_", syntax.bare(node), *flag)
    return node


def refuse(
    context: Context, name: str, code: Code, problem: str | Problem | None, entry: Entry | None
) -> cst.Call:
    """Report the use, and give the object that raises when it is reached."""
    advice = (
        phrase("MindSpore's nearest is {counterpart}", counterpart=entry.counterpart)
        if entry and entry.counterpart
        else ""
    )
    if code is Code.NO_ENTRY:
        advice = phrase("Rewrite it with MindSpore's API, or add a table entry and pass --maps")
    context.remark(code, name, problem or "", advice)
    return context.unsupported(code, name)


def refuse_call(
    context: Context, site: Site, code: Code, problem: str | Problem | None
) -> cst.Call:
    context.reached.update(case for case in site.api.entry.cases if case.unsupported == problem)
    function = refuse(context, site.api.name, code, problem, site.api.entry)
    return syntax.call_like(site.updated, function, [a.as_written() for a in site.arguments])
