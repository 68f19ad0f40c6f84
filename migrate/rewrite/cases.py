"""Write a call as one case of its table entry says."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import libcst as cst

from ..analysis import tree
from ..analysis.storage import without_data
from ..analysis.tree import Expression
from ..maps.entries import PLACEHOLDER, Api, Case, Rule, Target
from ..maps.signature import Passing, Signature
from . import syntax, when
from .arguments import Argument, Bound, as_tuple, bind
from .assumptions import Assumption
from .context import Context

_NO_RULE = Rule()


@dataclass
class Site:
    """A call that is being converted. A receiver is the first of its arguments."""

    api: Api
    original: Expression | None  # an attribute, for a property; None for a call that is made up
    updated: cst.Call
    arguments: list[Argument]
    has_receiver: bool = False


@dataclass
class Applied:
    node: Expression
    case: Case
    rules: dict[str, Rule] = field(default_factory=dict)  # those that took effect
    assumptions: list[Assumption] = field(default_factory=list)


def first_applied(context: Context, site: Site, cases: Sequence[Case]) -> Applied | None:
    """The native style takes a case on assumptions, where none of MindSpore's own is sure."""
    sure = next(filter(None, (apply_case(context, site, case) for case in cases)), None)
    if context.options.style != "native":
        return sure
    if sure and not sure.case.calls_support:
        if sure.case.variant or site.api.entry.kind != "layer":
            return sure
    earlier = cases[: cases.index(sure.case)] if sure else cases
    own = (c for c in earlier if not c.unsupported and (c.variant or not c.calls_support))
    return next(filter(None, (apply_case(context, site, case, True) for case in own)), sure)


def apply_case(context: Context, site: Site, case: Case, assuming: bool = False) -> Applied | None:
    """None where the case does not surely apply; `assuming`, where the code shows that."""
    target = (case.method_target if site.has_receiver else None) or case.target
    if target and not (target.signature or case.when or case.rules):
        is_narrowed = case.signature is not site.api.entry.signature
        is_open = any(argument.star for argument in site.arguments)
        if is_open and not is_narrowed and not site.api.entry.support:
            return _passed_on(context, site, case, target)
    bound = bind(case.signature, site.arguments)
    if bound is None:
        return None
    entry = site.api.entry if assuming else None
    assumptions = when.needed_assumptions(context, site.original, case, bound, entry)
    applied = None if assumptions is None else _written(context, site, case, bound, target)
    if applied and case.then:
        applied.node = context.emit(f"$made{case.then}", {"made": applied.node})
    if applied and assumptions:
        applied.assumptions = assumptions
    return applied


def _written(
    context: Context, site: Site, case: Case, bound: Bound, target: Target | None
) -> Applied | None:
    if case.unsupported:
        return Applied(site.updated, case)
    if not _literals_fit(case, bound):
        return None
    if target is None:
        return _from_template(context, case, bound) if case.template else None
    if target.name == "same" and not any(rule.drop for rule in case.rules.values()):
        if site.has_receiver:
            applied = _passed_on(context, site, case, target)
            return applied and replace(applied, rules=case.rules)
    return _Call(context, site, case, bound, target).build()


def _passed_on(context: Context, site: Site, case: Case, target: Target) -> Applied | None:
    if not _is_method(target):
        written = [argument.as_written() for argument in site.arguments]
        return Applied(syntax.call_like(site.updated, context.emit(target.name), written), case)
    receiver, *others = site.arguments
    if receiver.star or receiver.keyword:
        return None
    return Applied(
        _method_call(site, target, receiver.value, [a.as_written() for a in others]), case
    )


def _is_method(target: Target) -> bool:
    return target.name == "same" or target.name[0] == "."


def _method_call(
    site: Site, target: Target, receiver: Expression, arguments: list[cst.Arg]
) -> cst.Call:
    name, call = site.api.short_name if target.name == "same" else target.name[1:], site.updated
    old = tree.method_of(call)
    if not (site.has_receiver and old and receiver is old.value):
        function = cst.Attribute(cst.Name("_"), cst.Name(name))
        function = function.with_changes(value=syntax.fitted(receiver, function))
        return syntax.call_like(call, function, arguments)
    function = syntax.renamed(old, name)
    if function is call.func and list(map(id, arguments)) == list(map(id, call.args)):
        return call
    return syntax.call_like(call, function, arguments)


def _written_value(case: Case, bound: Bound, name: str) -> str | None:
    argument = bound.named.get(name)
    return argument.literal if argument else case.signature.parameters[name].default


def _literals_fit(case: Case, bound: Bound) -> bool:
    for name, rule in case.rules.items():
        accepted = rule.only if rule.only is not None else rule.values
        if accepted is not None and _written_value(case, bound, name) not in accepted:
            return False
    return True


def _as_one(rest: list[Argument]) -> Expression:
    return rest[0].value if len(rest) == 1 and not rest[0].star else as_tuple(rest)


def _slot(case: Case, bound: Bound, name: str, template: str) -> Expression | None:
    parameter = case.signature.parameters[name]
    if parameter.passing is Passing.REST:
        return as_tuple(bound.rest) if f"*${name}" in template else _as_one(bound.rest)
    if name in bound.named:
        value = bound.named[name].value
        is_weight = name in case.when and "weight" in case.when[name].kinds
        return without_data(value) if is_weight else value
    default = syntax.parse_expression(parameter.default or "...")
    return default if tree.literal(default) is not None else None


def _filled(context: Context, case: Case, bound: Bound, template: str) -> Expression | None:
    slots = {}
    for name in PLACEHOLDER.findall(template):
        if (value := _slot(case, bound, name, template)) is None:
            return None
        slots[name] = value
    return context.emit(template, slots)


def _repeats_effects(bound: Bound, case: Case, mentions: list[str]) -> bool:
    for name in {name for name in mentions if mentions.count(name) > 1}:
        is_rest = case.signature.parameters[name].passing is Passing.REST
        given = bound.rest if is_rest else [bound.named[name]] if name in bound.named else []
        if not all(tree.is_pure(argument.value) for argument in given):
            return True
    return False


def _from_template(context: Context, case: Case, bound: Bound) -> Applied | None:
    assert case.template
    if bound.keywords or _repeats_effects(bound, case, PLACEHOLDER.findall(case.template)):
        return None
    # What the template leaves out must not be given, unless a rule or a condition accounts for it.
    mentioned = {*PLACEHOLDER.findall(case.template), *case.rules, *case.when}
    for name, argument in bound.named.items():
        is_default = (
            argument.literal is not None
            and argument.literal == case.signature.parameters[name].default
        )
        is_first = name == next(iter(case.signature.parameters))
        if name not in mentioned and not (is_default or is_first):
            return None
    node = _filled(context, case, bound, case.template)
    rules = {name: rule for name, rule in case.rules.items() if name in bound.named}
    return Applied(node, case, rules) if node else None


@dataclass
class _Call:
    """The call of a target, with each argument moved to the target's parameter for it."""

    context: Context
    site: Site
    case: Case
    bound: Bound
    target: Target
    rules: dict[str, Rule] = field(default_factory=dict)

    def build(self) -> Applied | None:
        signature = self.target.signature or self.case.signature
        moved = self._moved(signature)
        if moved is None:
            return None
        written = self._ordered(signature, moved)
        if not _is_method(self.target):
            function = self.context.emit(self.target.name)
            node = syntax.call_like(self.site.updated, function, written)
        elif written and not written[0].star:
            node = _method_call(self.site, self.target, written[0].value, written[1:])
        else:
            return None
        return Applied(node, self.case, self.rules)

    def _moved(self, target: Signature) -> dict[str, Argument] | None:
        """The arguments by the target's names for them."""
        case, bound = self.case, self.bound
        moved: dict[str, Argument] = {}
        mentions: list[str] = []
        names = [*case.signature.parameters]
        names += [name for name in case.rules if name not in names]
        for name in names:
            rule, parameter = case.rules.get(name, _NO_RULE), case.signature.parameters.get(name)
            new_name = rule.name or name
            if name == names[0] and _is_method(self.target) and self.target.signature:
                new_name = next(iter(target.parameters), new_name)
            other = target.parameters.get(new_name)
            argument = bound.named.get(name)
            if parameter and parameter.passing is Passing.REST and bound.rest:
                if other and other.passing is not Passing.REST:
                    first = bound.rest[0]
                    written = None if first.star else first.written
                    argument = Argument(None, _as_one(bound.rest), None, written)
            if rule.drop or rule.only is not None:
                self.rules |= {name: rule} if argument else {}
                continue
            default = parameter.default if parameter else None
            if rule.value is not None:
                value = _filled(self.context, case, bound, rule.value)
                mentions += PLACEHOLDER.findall(rule.value)
            elif rule.values is not None:
                value = self.context.emit(rule.values[_written_value(case, bound, name) or ""])
            elif argument:
                value = argument.value
                mentions.append(name)
            elif default and other and other.default != default and not other.is_variadic:
                value = _slot(case, bound, name, "")
            else:
                continue
            if value is None:
                return None
            if rule.why or rule.name:
                self.rules[name] = rule
            if argument:
                moved[new_name] = replace(argument, value=value)
            elif not (other and other.default and other.default == tree.literal(value)):
                moved[new_name] = Argument(None, value, new_name)
        mentions = [name for name in mentions if name in case.signature.parameters]
        return None if _repeats_effects(bound, case, mentions) else moved

    def _ordered(self, target: Signature, moved: dict[str, Argument]) -> list[cst.Arg]:
        rest_name = self.case.signature.rest.name if self.case.signature.rest else ""
        rest_rule = self.case.rules.get(rest_name, _NO_RULE)
        is_moved = (rest_rule.name or rest_name) in moved or rest_rule.drop
        rest = [] if is_moved else self.bound.rest
        written = []
        for position, parameter in enumerate(target.positional):
            argument = moved.get(parameter.name)
            is_receiver = position == 0 and _is_method(self.target)
            is_forced = is_receiver or rest or parameter.passing is Passing.POSITION_ONLY
            if argument is None or (argument.keyword and not is_forced):
                break
            written.append(syntax.argument(moved.pop(parameter.name).value, None, argument.written))
        written += [argument.as_written() for argument in rest]
        if target.rest and target.rest.name in moved:
            argument = moved.pop(target.rest.name)
            written.append(syntax.argument(argument.value, None, argument.written))
        order = {id(argument.written): i for i, argument in enumerate(self.site.arguments)}
        order.pop(id(None), None)
        for name in sorted(
            moved, key=lambda name: order.get(id(moved[name].written), len(order) + 1)
        ):
            written.append(syntax.argument(moved[name].value, name, moved[name].written))
        return written + [argument.as_written() for argument in self.bound.keywords]
