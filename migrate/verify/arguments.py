"""The arguments of a port's call that do not mean what PyTorch's do, by the tables' rules."""

import ast
import contextlib
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..explain.signatures import recorded
from ..maps.entries import PLACEHOLDER, Rule
from ..maps.signature import Signature, parse_signature
from ..phrases import clauses, labelled, phrase
from .call_pairs import Pair, all_cases

_UNKNOWN: Any = ...
# MindSpore's usual names, for a call that no case of the tables is about.
_RENAMED = {
    "lr": "learning_rate",
    "eps": "epsilon",
    "dim": "axis",
    "bias": "has_bias",
    "keepdim": "keepdims",
}


@dataclass
class Wrong:
    name: str  # the port's parameter
    has: Any
    is_default: bool
    wanted: Any
    source: str  # PyTorch's parameter, with its value
    why: str

    def __str__(self) -> str:
        how = phrase(", which is MindSpore's default") if self.is_default else ""
        source = self.source or phrase("PyTorch's meaning")
        text = phrase(
            "`{name}` is {has} in the port{how}, and {source} needs {wanted}",
            name=self.name,
            has=repr(self.has),
            how=how,
            source=source,
            wanted=repr(self.wanted),
        )
        return labelled(text, self.why)


def _literal(node: ast.expr | str | None) -> Any:
    try:
        return ast.literal_eval(node) if node is not None else _UNKNOWN
    except (ValueError, SyntaxError):
        return _UNKNOWN


def _alike(first: Any, second: Any) -> bool:
    """A size for all axes is written as a number, or as a tuple."""

    def short(value: Any) -> Any:
        is_even = isinstance(value, tuple | list) and value and value.count(value[0]) == len(value)
        return value[0] if is_even else tuple(value) if isinstance(value, list) else value

    return bool(short(first) == short(second))


def _given(call: ast.Call, names: list[str]) -> dict[str, ast.expr]:
    return dict(zip(names, call.args)) | {
        each.arg: each.value for each in call.keywords if each.arg
    }


def _defaults(signature: Signature) -> dict[str, Any]:
    return {n: _literal(p.default) for n, p in signature.parameters.items() if not p.is_variadic}


def _torch_values(pair: Pair, signature: Signature) -> dict[str, Any]:
    names = [p.name for p in signature.positional][pair.api.is_member :]
    given = {name: _literal(node) for name, node in _given(pair.theirs, names).items()}
    return _defaults(pair.api.entry.signature) | _defaults(signature) | given


def _by_rule(rule: Rule, name: str, values: dict[str, Any]) -> Any:
    if rule.value is not None:
        if any(values.get(each, _UNKNOWN) is _UNKNOWN for each in PLACEHOLDER.findall(rule.value)):
            return _UNKNOWN
        with contextlib.suppress(Exception):  # it names a library
            text = PLACEHOLDER.sub(lambda found: repr(values[found[1]]), rule.value)
            value = eval(text, {"__builtins__": {}})
            return round(value, 12) if isinstance(value, float) else value
        return _UNKNOWN
    if rule.values is not None:
        return _literal(rule.values.get(repr(values.get(name))))
    return _UNKNOWN if rule.drop or rule.only is not None else values.get(name, _UNKNOWN)


def _readings(pair: Pair) -> Iterator[tuple[Signature, dict[str, Rule], dict[str, Any]]]:
    """PyTorch's signature, the rules, and the port's parameters with their defaults."""
    entry = pair.api.entry
    for case in all_cases(entry):
        for target in filter(None, (case.target, case.method_target)):
            name = f".{pair.api.short_name}" if target.name == "same" else target.name
            if pair.is_written_as(name):
                yield case.signature, case.rules, _defaults(target.signature or case.signature)
    known = (text for name, text in recorded().items() if pair.is_written_as(name))
    if (text := next(known, None)) or pair.real:
        own = parse_signature(text.partition("(")[2][:-1]) if text else None
        yield entry.signature, {}, _defaults(own) if own else {}


def differences(pair: Pair) -> Iterator[tuple[list[str], list[Wrong]]]:
    """For each way to read the call: the port's parameters in order, and those that are wrong."""
    for signature, rules, has in _readings(pair):
        if pair.real:
            has = {each.arg or "": _literal(each.value) for each in pair.real.keywords}
        names = list(has)[pair.is_method and not pair.real and "self" not in has :]
        names = [name for name in names if name != "self"]
        given, values = _given(pair.ours, names), _torch_values(pair, signature)
        has |= {} if pair.real else {name: _literal(node) for name, node in given.items()}
        found = []
        for name in dict.fromkeys((*values, *rules)):
            rule = rules.get(name, Rule())
            own = rule.name or (name if name in has else _RENAMED.get(name, name))
            wanted = _by_rule(rule, name, values)
            if wanted is not _UNKNOWN and (wanted is not None or rules.get(name)):
                if has.get(own, _UNKNOWN) is not _UNKNOWN and not _alike(has[own], wanted):
                    source = (
                        phrase("PyTorch's `{code}`", code=f"{name}={values[name]!r}")
                        if name in values
                        else ""
                    )
                    found.append(Wrong(own, has[own], own not in given, wanted, source, rule.why))
        yield names, found


def corrected(pair: Pair, names: list[str], wrong: list[Wrong]) -> tuple[ast.Call, str]:
    """The port's call with these set right, and the cause in words."""
    call, causes = copy.deepcopy(pair.ours), list(map(str, wrong))
    for each in wrong:
        value = ast.parse(repr(each.wanted), mode="eval").body
        if each.name in names[: len(call.args)]:
            call.args[names.index(each.name)] = value
            continue
        call.keywords = [k for k in call.keywords if k.arg != each.name] + [
            ast.keyword(each.name, value)
        ]
        written = len(pair.theirs.args) + len(pair.theirs.keywords)
        last = _literal(call.args[-1]) if call.args and written else _UNKNOWN
        is_misplaced = (
            type(last) is type(each.wanted) and type(last) is not int and last == each.wanted
        )
        if is_misplaced and len(call.args) <= len(names):
            causes.insert(
                0,
                phrase(
                    "The port's {last} goes to `{names}`",
                    last=repr(last),
                    names=names[len(call.args) - 1],
                ),
            )
            call.args.pop()
    return call, clauses(*causes)
