"""A table entry as a comparison of the two APIs, argument by argument."""

import ast
from dataclasses import dataclass

from ..maps.entries import PLACEHOLDER, SUPPORT, VALUE_KINDS, Case, Condition, Entry, Rule, Target
from ..maps.meanings import action, meaning
from ..maps.signature import Parameter, Passing, Signature, parse_signature
from ..maps.support_index import support_index
from ..phrases import joined, labelled, phrase
from ..rewrite.when import condition_named
from .signatures import nearest_names, with_signature

_STARS = {Passing.REST: "*", Passing.KEYWORDS: "**"}
_KINDS = {"int": "an int", "none": "None", "record": "a tuple of known length"}


@dataclass(frozen=True)
class Row:
    """One argument. Either side is empty where that API has no such argument."""

    pytorch: str
    mindspore: str
    meaning: str
    change: str  # what the conversion does with it, and why


@dataclass(frozen=True)
class Spelling:
    """One way in which a call is written."""

    pytorch: str
    mindspore: str
    when: str
    rows: list[Row]


def spellings(entry: Entry) -> list[Spelling]:
    """One for each case, in order, and then one for the support package."""
    found = [_of_case(entry, case) for case in entry.cases]
    if entry.support:
        signature = _general_signature(entry)
        rows = [
            Row(_declared(parameter), _declared(parameter), meaning(entry, name), "")
            for name, parameter in signature.parameters.items()
            if name not in ("args", "kwargs")
        ]
        target = _called(entry, f"{SUPPORT}.{entry.support}", signature)
        when = phrase("in every other case") if entry.cases else ""
        found.append(Spelling(signature_of(entry), target, when, rows))
    return found


def signature_of(entry: Entry) -> str:
    return _called(entry, entry.name, _general_signature(entry))


def _general_signature(entry: Entry) -> Signature:
    """For overloads the table has only `*args, **kwargs`, and the support function says more."""
    index = support_index()
    if entry.signature.text == "*args, **kwargs" and entry.support in index.module_of:
        for node in ast.parse(index.texts[index.module_of[entry.support]]).body:
            if isinstance(node, ast.FunctionDef) and node.name == entry.support:
                for argument in ast.walk(node.args):
                    if isinstance(argument, ast.arg):
                        argument.annotation = None
                return parse_signature(ast.unparse(node.args))
    return entry.signature


def nearest(entry: Entry) -> list[str]:
    """MindSpore's own APIs for the purpose, where the conversion does not write them."""
    return [with_signature(name) for name in nearest_names(entry)]


def look_alikes(entry: Entry) -> list[tuple[str, str]]:
    return [(with_signature(name), why) for name, why in entry.look_alikes.items()]


def _called(entry: Entry, name: str, signature: Signature) -> str:
    is_called = entry.kind not in ("value", "attribute", "namespace")
    is_known = signature.parameters or entry.cases or entry.support
    return f"{name}({signature.text})" if is_called and is_known else name


def target_name(entry: Entry, target: Target) -> str:
    """A method is named by its class."""
    if target.name != "same" and target.name[0] != ".":
        return target.name
    owner = "Cell" if entry.name.startswith("torch.nn.Module.") else "Tensor"
    return owner + (f".{entry.name.rpartition('.')[2]}" if target.name == "same" else target.name)


def _of_case(entry: Entry, case: Case) -> Spelling:
    source = _called(entry, entry.name, case.signature)
    tests = (phrase("`{name}` is {kind}", name=n, kind=_condition(c)) for n, c in case.when.items())
    when = joined("{first}, {second}", tests)
    when = when and phrase("where {tests}", tests=when)
    target = case.target or case.method_target
    if case.unsupported:
        return Spelling(source, phrase("not converted"), when, [])
    if case.template or target is None:
        text = PLACEHOLDER.sub(r"\1", case.template or "")
        own = case.signature
    else:
        own = target.signature or case.signature
        text = _called(entry, target_name(entry, target), own)
    names = [*case.signature.parameters]
    names += [name for name in case.rules if name not in names]
    return Spelling(source, text, when, [_row(entry, case, own, name) for name in names])


def _row(entry: Entry, case: Case, target: Signature, name: str) -> Row:
    parameter, rule = case.signature.parameters.get(name), case.rules.get(name, Rule())
    other = target.parameters.get(rule.name or name)
    written = _declared(other) if other else rule.name or name
    written = "" if rule.drop or rule.only is not None else written
    change = labelled(action(case, name), rule.why)
    if parameter is None:
        return Row("", written, "", change)
    return Row(_declared(parameter), written, meaning(entry, name), change)


def _declared(parameter: Parameter) -> str:
    default = f"={parameter.default}" if parameter.default else ""
    return f"{_STARS.get(parameter.passing, '')}{parameter.name}{default}"


def kind_in_words(kind: str) -> str:
    is_value = kind in VALUE_KINDS
    return phrase(_KINDS.get(kind, f"a {kind}") if is_value else str(condition_named(kind).__doc__))


def _condition(condition: Condition) -> str:
    options = [*map(kind_in_words, condition.kinds), *(f"`{each}`" for each in condition.literals)]
    text = joined("{first} or {second}", options)
    return joined(
        "{first}, and {second}", (_condition(condition.also) if condition.also else "", text)
    )
