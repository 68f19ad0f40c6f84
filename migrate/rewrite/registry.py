"""How rules register themselves, and how the engine finds them."""

import functools
import graphlib
import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..analysis.tree import Node
from .context import Context

# A rule gets the original node, and the node with its children converted. It returns the latter
# to pass, or else the replacement; for a statement that may be a list.
Rule = Callable[[Context, Node, Node], Node]


class _Registered(NamedTuple):
    kinds: tuple[type, ...]
    before: tuple[Rule, ...]
    wraps: bool


_registered: dict[Rule, _Registered] = {}


def rule(*kinds: type, before: Iterable[Rule] = (), wraps: bool = False) -> Callable[[Rule], Rule]:
    """The first rule that changes a node has it. Where two could, one says that it goes `before`.

    One that `wraps` runs in any case, on what the others made of the node.
    """

    def register(function: Rule) -> Rule:
        _registered[function] = _Registered(kinds, tuple(before), wraps)
        return function

    return register


def import_all(package: str) -> None:
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
        importlib.import_module(f"{package}.{module.name}")


@functools.cache
def rules_by_kind(wraps: bool) -> dict[type, list[Rule]]:
    import_all(f"{__package__}.rules")
    order: graphlib.TopologicalSorter[Rule] = graphlib.TopologicalSorter()
    for function, registered in _registered.items():
        order.add(function)
        for later in registered.before:
            order.add(later, function)
    found = defaultdict(list)
    for function in order.static_order():
        for kind in _registered[function].kinds if _registered[function].wraps == wraps else ():
            found[kind].append(function)
    return dict(found)
