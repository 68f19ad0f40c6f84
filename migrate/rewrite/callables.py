"""An API as a value: something that takes PyTorch's arguments, whatever they turn out to be."""

import libcst as cst

from ..analysis import tree
from ..analysis.tree import Expression
from ..maps.entries import SUPPORT, Api, Case, Entry
from ..maps.signature import Passing
from ..maps.support_index import support_index
from . import syntax
from .arguments import Argument
from .cases import Site, apply_case
from .context import Context


def in_place_function(api: Api) -> str | None:
    """The support function for an in-place form, if it has its own."""
    name = f"{api.entry.support}_" if api.entry.support else api.short_name
    return name if name in support_index().module_of else None


def name_for(entry: Entry) -> str | None:
    """A dotted name that serves for every call."""
    if entry.support:
        return f"{SUPPORT}.{entry.support}"
    for case in entry.cases[:1]:
        if (
            case.is_rename
            and case.target
            and case.target.name.partition(".")[0] not in ("", "same")
        ):
            return case.target.name
    return None


def callable_for(context: Context, api: Api) -> Expression | None:
    if api.in_place:
        if name := in_place_function(api):
            return context.emit(f"{SUPPORT}.{name}")
        plain = callable_for(context, Api(api.name[:-1], api.entry))
        return plain and context.support("in_place", plain)
    if name := name_for(api.entry):
        return context.emit(name)
    # A case that takes every call serves best.
    cases = sorted(
        api.entry.cases, key=lambda c: bool(c.when) or c.signature != api.entry.signature
    )
    return next(filter(None, (_lambda(context, api, case) for case in cases)), None)


def callables_for(context: Context, apis: list[Api]) -> list[Expression]:
    """Empty unless each has one."""
    found = [function for api in apis if (function := callable_for(context, api))]
    return found if len(found) == len(apis) else []


def _lambda(context: Context, api: Api, case: Case) -> Expression | None:
    """It leaves out the parameters that the case takes only as literals, so passing one raises."""
    declared, arguments, by_keyword = [], [], False
    for parameter in case.signature.parameters.values():
        rule, name, default = case.rules.get(parameter.name), parameter.name, parameter.default
        is_fixed = rule and (rule.only is not None or rule.values is not None)
        is_plain = not default or tree.literal(syntax.parse_expression(default)) is not None
        if parameter.passing is Passing.KEYWORDS:
            continue
        if default and (is_fixed or not is_plain or name in case.when):
            by_keyword = True
            continue
        if parameter.passing is Passing.REST:
            declared.append(f"*{name}")
            arguments.append(
                Argument(None, cst.Name(name), None, cst.Arg(cst.Name(name), star="*"))
            )
            continue
        by_keyword |= parameter.passing is Passing.KEYWORD_ONLY
        if by_keyword and not any(text.startswith("*") for text in declared):
            declared.append("*")
        declared.append(f"{name}={default}" if default else name)
        arguments.append(Argument(None, cst.Name(name), name if by_keyword else None))
    site = Site(api, None, cst.Call(cst.Name("_")), arguments)
    applied = apply_case(context, site, _as_function(case))
    if applied is None or case.unsupported:
        return None
    function = syntax.parse_expression(f"lambda {', '.join(declared)}: _")
    return function.with_changes(body=applied.node)


def without_lambda(function: Expression, call: cst.Call) -> Expression:
    """`f` for `lambda a, b: f(a, b)`, where the method's call gives just those, by position."""
    if type(function) is not cst.Lambda or type(function.body) is not cst.Call:
        return function
    names = [parameter.name.value for parameter in function.params.params]
    passed = [tree.dotted(node) for node in tree.positional_arguments(function.body)]
    is_whole = len(tree.positional_arguments(call)) == len(call.args) == len(names) - 1
    is_plain = passed == names and len(passed) == len(function.body.args)
    return function.body.func if is_whole and is_plain else function


def _as_function(case: Case) -> Case:
    if case.target or case.template:
        return case
    return Case(case.signature, case.when, case.method_target, None, None, case.rules)
