"""The arguments of a call, and their binding to a signature."""

from dataclasses import dataclass, field, replace

import libcst as cst

from ..analysis import tree
from ..analysis.tree import Expression
from ..maps.entries import Entry
from ..maps.signature import Passing, Signature
from . import syntax

PLACEMENT = ("device", "layout", "memory_format", "pin_memory", "non_blocking")
ON_RESULT = ("out", "requires_grad")
_OTHER_SPELLINGS = {
    "axis": "dim",
    "keepdims": "keepdim",
    "x": "input",
    "a": "input",
    "x1": "input",
    "x2": "other",
}


@dataclass(frozen=True, eq=False)
class Argument:
    original: Expression | None  # before conversion, whose type is known; None if made up
    value: Expression
    keyword: str | None = None
    written: cst.Arg | None = None  # which holds the layout; None for a receiver

    @property
    def star(self) -> str:
        return self.written.star if self.written else ""

    @property
    def literal(self) -> str | None:
        return tree.literal(self.original)

    def as_written(self) -> cst.Arg:
        return syntax.argument(self.value, self.keyword, self.written)


@dataclass
class Bound:
    named: dict[str, Argument] = field(default_factory=dict)
    rest: list[Argument] = field(default_factory=list)
    keywords: list[Argument] = field(default_factory=list)


def arguments_of(original: cst.Call, updated: cst.Call) -> list[Argument]:
    return [
        Argument(old.value, new.value, new.keyword.value if new.keyword else None, new)
        for old, new in zip(original.args, updated.args)
    ]


def split_common(
    entry: Entry, arguments: list[Argument]
) -> tuple[list[Argument], dict[str, Argument]]:
    """Apart from the entry's own arguments, the keywords that every function takes."""
    if entry.is_class and not entry.name.endswith("Tensor"):
        return arguments, {}
    own = {name for case in entry.cases for name in case.signature.parameters}
    own |= entry.signature.parameters.keys()
    is_open = entry.signature.keywords and not entry.cases
    kept, common = [], {}
    for argument in arguments:
        name = argument.keyword
        if name is None or name in own:
            kept.append(argument)
        elif name in ON_RESULT + PLACEMENT and not (is_open and name == "device"):
            common[name] = argument
        elif _OTHER_SPELLINGS.get(name) in own:
            kept.append(replace(argument, keyword=_OTHER_SPELLINGS[name]))
        else:
            kept.append(argument)
    return kept, common


def bind(signature: Signature, arguments: list[Argument]) -> Bound | None:
    """None if the call does not fit, or if a `*` hides whether it does."""
    bound, slots = Bound(), iter(signature.positional)
    for argument in arguments:
        if argument.star == "**":
            return None
        if argument.keyword is not None:
            parameter = signature.parameters.get(argument.keyword)
            if parameter and parameter.passing is Passing.REST and not bound.rest:
                bound.rest.append(replace(argument, keyword=None))  # as in `zeros(size=(2, 3))`
            elif parameter and not parameter.is_variadic and argument.keyword not in bound.named:
                bound.named[argument.keyword] = argument
            elif signature.keywords and not parameter:
                bound.keywords.append(argument)
            else:
                return None
        elif slot := next(slots, None):
            if argument.star:
                return None
            bound.named[slot.name] = argument
        elif signature.rest:
            bound.rest.append(argument)
        else:
            return None
    for parameter in signature.parameters.values():
        if not (parameter.default or parameter.is_variadic or parameter.name in bound.named):
            return None
    return bound


def as_tuple(rest: list[Argument]) -> Expression:
    elements = [
        (cst.StarredElement if item.star else cst.Element)(syntax.fitted(item.value, None))
        for item in rest
    ]
    return cst.Tuple(elements)
