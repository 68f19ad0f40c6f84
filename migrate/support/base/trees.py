"""Nested tuples, lists and dicts, taken apart into their leaves and put together again."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

__all__: list[str] = []


def map_tree(function: Callable[..., Any], tree: Any, *others: Any) -> Any:
    """`function(leaf, *matching)` for each leaf. In `others`, one value may stand for a branch."""
    if not isinstance(tree, dict | list | tuple):
        return function(tree, *others)

    def branch(key: Any) -> Any:
        matching = (o[key] if isinstance(o, dict | list | tuple) else o for o in others)
        return map_tree(function, tree[key], *matching)

    if isinstance(tree, dict):
        return {key: branch(key) for key in tree}
    make = getattr(tree, "_make", type(tree))
    return make(map(branch, range(len(tree))))


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_tree(found.append, tree)
    return found


def rebuilt(tree: Any, values: Iterable[Any]) -> Any:
    """The same nesting, with these values as its leaves."""
    remaining: Iterator[Any] = iter(values)
    return map_tree(lambda _: next(remaining), tree)
