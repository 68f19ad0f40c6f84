"""How rules register themselves, and how the engine finds those that concern a node."""

import functools
import graphlib
import importlib
import inspect
import pkgutil
from collections.abc import Callable, Collection, Iterable
from typing import Any, NamedTuple, TypeVar

import libcst as cst

from ..analysis.tree import Replacement
from .context import Context
from .options import Options

# A rule gets the original node, and the node with its children converted. It returns the latter
# to pass, or else the replacement; for a statement that may be a list.
Function = Callable[[Context, Any, Any], Replacement]
Marked = TypeVar("Marked", bound=Function)


# A third of all nodes, which are worth passing over quickly if no rule asks for them.
_NUMEROUS = (
    *(cst.Arg, cst.AssignTarget, cst.Element, cst.Index, cst.Integer, cst.Float, cst.Param),
    *(cst.Parameters, cst.SubscriptElement, cst.Tuple, cst.List, cst.DictElement, cst.Annotation),
)


class Rule(NamedTuple):
    function: Function
    original: type
    updated: type
    before: tuple[Function, ...]
    wraps: bool
    named: Collection[str]
    under: tuple[type, ...]
    style: str | None
    jit: bool

    def concerns(self, kind: type, word: str | None, parent: type) -> bool:
        is_named = not self.named or word in self.named
        is_under = not self.under or parent in self.under
        return is_named and is_under and issubclass(kind, self.original)


_registered: dict[Function, Rule] = {}


def rule(
    *,
    before: Iterable[Function] = (),
    wraps: bool = False,
    named: Collection[str] = (),
    under: tuple[type, ...] = (),
    style: str | None = None,
    jit: bool = False,
) -> Callable[[Marked], Marked]:
    """It runs on the nodes that its annotations of `original` and `updated` allow.

    The first rule that changes a node has it. Where two could, one says that it goes `before`.
    One that `wraps` runs in any case, on what the others made of the node.

    The rest narrow it: to names, attributes and calls whose last word is among those `named`, to
    nodes directly `under` such a parent, to one `style`, or to `--jit`.
    """

    def register(function: Marked) -> Marked:
        kinds = inspect.get_annotations(function)
        original, updated = kinds["original"], kinds["updated"]
        updated = object if updated == Replacement else updated
        _registered[function] = Rule(
            function, original, updated, tuple(before), wraps, named, under, style, jit
        )
        return function

    return register


class Chosen(NamedTuple):
    rivals: list[Function]
    wrappers: list[Rule]


class Rules(dict[tuple[type, str | None, type], Chosen]):
    """By a node's kind, its word if that is one of `words`, and its parent's kind."""

    def __init__(self, rules: list[Rule]) -> None:
        self.rules = rules
        self.words = {word for each in rules for word in each.named}
        self.idle = {k for k in _NUMEROUS if not any(issubclass(k, r.original) for r in rules)}

    def __missing__(self, key: tuple[type, str | None, type]) -> Chosen:
        found = [each for each in self.rules if each.concerns(*key)]
        rivals = [each.function for each in found if not each.wraps]
        self[key] = Chosen(rivals, [each for each in found if each.wraps])
        return self[key]


def import_all(package: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")


@functools.cache
def rules_for(options: Options) -> Rules:
    import_all(f"{__package__}.rules")
    order: graphlib.TopologicalSorter[Function] = graphlib.TopologicalSorter()
    for function, registered in _registered.items():
        order.add(function)
        for later in registered.before:
            order.add(later, function)
    ordered = (_registered[function] for function in order.static_order())
    return Rules([r for r in ordered if r.style in (None, options.style) and r.jit <= options.jit])
