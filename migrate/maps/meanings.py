"""What each argument means in PyTorch, and what a case does with it."""

import fnmatch
import functools
from pathlib import Path

import yaml

from ..phrases import joined, phrase
from .entries import PLACEHOLDER, Case, Entry, Rule


@functools.cache
def all_meanings() -> dict[str, dict]:
    return yaml.load(Path(__file__).with_name("meanings.yaml").read_bytes(), yaml.CSafeLoader)


@functools.cache
def meaning(entry: Entry, name: str) -> str:
    found = all_meanings()["anywhere"].get(name, "")
    for places, own in all_meanings()["of"].items():
        if name in own and any(
            place == Path(entry.file).stem or fnmatch.fnmatchcase(entry.name, place)
            for place in places.split()
        ):
            found = own[name]
    return found and phrase(found)


@functools.cache
def action(case: Case, name: str) -> str:
    """Empty if the argument is passed on as it is."""
    rule, target = case.rules.get(name, Rule()), case.target or case.method_target
    if rule.drop:
        return phrase("left out")
    if rule.only is not None:
        values = joined("{first} or {second}", (f"`{value}`" for value in rule.only))
        return phrase("left out, and must be {values}", values=values)
    if rule.value is not None:
        return phrase("set to `{value}`", value=PLACEHOLDER.sub(r"\1", rule.value))
    if rule.values is not None:
        changed = ((old, new) for old, new in rule.values.items() if old != new)
        pairs = [phrase("`{old}` becomes `{new}`", old=old, new=new) for old, new in changed]
        shown = pairs if len(pairs) <= 4 else [*pairs[:2], pairs[-1], phrase("and so on")]
        return joined("{first}, {second}", shown)
    own = case.signature.parameters.get(name)
    other = target and target.signature and target.signature.parameters.get(rule.name or name)
    if own and other and own.default and own.default != other.default:
        return phrase("PyTorch's default is written out")
    return phrase("renamed") if rule.name else ""
