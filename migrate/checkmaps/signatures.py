"""Check the signatures that an entry records against those of the installed libraries."""

import ast
from dataclasses import dataclass, field, replace
from enum import Enum
from operator import attrgetter

from ..maps.entries import MODULE, SUPPORT, Api, Case, Entry, Rule, Target
from ..maps.signature import Parameter, Passing, Signature
from ..rewrite.arguments import ON_RESULT, PLACEMENT
from ..rewrite.emitter import MEANINGS
from .installed import find, signature_of, signatures_of
from .sides import SupportFromSource

_NAMES_OF_INPUT = {"input", "self", "x"}


class _Owner(Enum):
    ORIGINAL = "its older releases may have had more parameters, and it takes NumPy's spellings"
    SUPPORT = "a default of None stands for one that it works out"
    TARGET = "it must have exactly what is written"


@dataclass
class SignatureCheck:
    problems: list[str] = field(default_factory=list)
    checked: int = 0
    unknown: int = 0  # the library does not tell its own

    def compare(
        self,
        name: str,
        owner: _Owner,
        recorded: list[Parameter],
        actual: list[Signature],
        skip: int,
    ) -> None:
        """`skip` is 1 where the first parameter is a receiver, whose name does not matter."""
        self.checked += bool(actual)
        self.unknown += not actual
        shown = f"({actual[0].text})" if len(actual) == 1 else ""
        for position, parameter in list(enumerate(recorded))[skip:] if actual else ():
            if problem := _conflict(parameter, position, actual, owner):
                self.problems.append(f"signature: {name}{shown} {problem}")


def check_signatures(entry: Entry) -> SignatureCheck:
    check = SignatureCheck()
    if entry.kind not in ("function", "layer", "class"):
        return check
    is_member = Api(entry.name, entry).is_member
    recorded = {s.text: s for s in (entry.signature, *(case.signature for case in entry.cases))}
    actual = signatures_of(entry.name)
    for signature in recorded.values():
        if named := _named(signature):
            check.compare(entry.name, _Owner.ORIGINAL, named, actual, is_member)
    own = signature_of(find(entry.name))
    if own and not any(signature.keywords for signature in recorded.values()):
        known = {name for signature in recorded.values() for name in signature.parameters}
        for parameter in _named(own)[is_member:]:
            if parameter.name not in (*known, *ON_RESULT, *PLACEMENT) and parameter.name[0] != "_":
                check.problems.append(f"signature: `sig` lacks `{parameter.name}` of ({own.text})")
    wanted = _named(entry.signature) or [p for p in _named(own) if p.name not in ON_RESULT]
    if entry.support and wanted:
        name = f"{SUPPORT}.{entry.support}"
        check.compare(name, _Owner.SUPPORT, wanted, _of_support(entry.support), is_member)
    for case in entry.cases:
        for target in filter(None, (case.target, case.method_target)):
            _check_target(check, entry, case, target)
    check.problems = list(dict.fromkeys(check.problems))
    return check


def _of_support(name: str) -> list[Signature]:
    found = signature_of(attrgetter(name)(SupportFromSource(SUPPORT)))
    return [found] if found else []


def _named(signature: Signature | None) -> list[Parameter]:
    return [p for p in signature.parameters.values() if not p.is_variadic] if signature else []


def _check_target(check: SignatureCheck, entry: Entry, case: Case, target: Target) -> None:
    root, _, rest = target.name.partition(".")
    is_method = root in ("", "same")
    if is_method:
        receiver = "nn.Cell" if entry.name.startswith(f"{MODULE}.") else "Tensor"
        name = f"mindspore.{receiver}.{rest or entry.name.rpartition('.')[2]}"
    else:
        name = f"{(MEANINGS | entry.imports)[root]}.{rest}"
    actual = _of_support(rest) if root == SUPPORT else signatures_of(name)
    if written := _named(target.signature) if target.signature else _passed_on(case, target):
        owner = _Owner.SUPPORT if root == SUPPORT else _Owner.TARGET
        check.compare(name, owner, written, actual, is_method)


def _passed_on(case: Case, target: Target) -> list[Parameter]:
    """A target with no signature of its own gets the arguments that no rule takes away."""
    rules = ((p, case.rules.get(p.name, Rule())) for p in _named(case.signature))
    return [
        replace(
            p,
            name=p.name if target.name == "same" else rule.name or p.name,
            default=None if p.name in case.when else p.default,
        )
        for p, rule in rules
        if not rule.drop and rule.only is None
    ]


def _conflict(
    parameter: Parameter, position: int, actual: list[Signature], owner: _Owner
) -> str | None:
    """A recorded signature may merge overloads, so each parameter need fit only one."""
    fitting = [match for s in actual if (match := _counterpart(parameter, position, s, owner))]
    if not fitting:
        is_keyword = parameter.passing is Passing.KEYWORD_ONLY
        return f"has no `{parameter.name}`" + f" at position {position + 1}" * (not is_keyword)
    defaults = [match.default for match in fitting if match.default]
    is_open = owner is not _Owner.TARGET and "None" in defaults
    # An operator's schema writes a dtype as a number.
    if is_open or not (parameter.default and defaults) or parameter.name == "dtype":
        return None
    if any(_same(parameter.default, default) for default in defaults):
        return None
    return f"has the default {defaults[0]} for `{parameter.name}`, not {parameter.default}"


def _counterpart(
    parameter: Parameter, position: int, actual: Signature, owner: _Owner
) -> Parameter | None:
    by_name = actual.parameters.get(parameter.name)
    retired = Parameter(parameter.name, parameter.passing) if owner is _Owner.ORIGINAL else None
    if parameter.passing is Passing.KEYWORD_ONLY:
        return by_name or actual.keywords or retired
    if position >= len(actual.positional):
        return actual.rest or by_name or retired
    there = actual.positional[position]
    if there is by_name or parameter.passing is Passing.POSITION_ONLY:
        return there
    if owner is _Owner.ORIGINAL and {there.name, parameter.name} <= _NAMES_OF_INPUT:
        return there
    return by_name if by_name and by_name.passing is Passing.KEYWORD_ONLY else None


def _same(recorded: str, actual: str) -> bool:
    """True too where one is no literal. An operator's schema writes None as [], and 1 as [1, 1]."""
    try:
        return _plain(ast.literal_eval(recorded)) == _plain(ast.literal_eval(actual))
    except (ValueError, SyntaxError):
        return True


def _plain(value: object) -> object:
    if not isinstance(value, list | tuple):
        return value
    return tuple(value) if len(set(value)) > 1 else next(iter(value), None)
