"""Nested containers taken apart and put together again, with the program's own kinds of node."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

__all__ = [
    "TreeSpec",
    "register_pytree_node",
    "tree_all",
    "tree_any",
    "tree_flatten",
    "tree_leaves",
    "tree_map",
    "tree_map_only",
    "tree_structure",
    "tree_unflatten",
]

IsLeaf = Callable[[Any], bool] | None
_NAMED_TUPLE = "namedtuple"

# For each kind of node: its children and a context, and the node from those.
_nodes: dict[Any, tuple[Callable[[Any], Any], Callable[[list[Any], Any], Any]]] = {
    tuple: (lambda node: (node, None), lambda items, _: tuple(items)),
    list: (lambda node: (node, None), lambda items, _: items),
    deque: (lambda node: (node, node.maxlen), deque),
    _NAMED_TUPLE: (lambda node: (node, type(node)), lambda items, kind: kind(*items)),
    dict: (lambda node: (node.values(), list(node)), lambda items, keys: dict(zip(keys, items))),
    OrderedDict: (
        lambda node: (node.values(), list(node)),
        lambda items, keys: OrderedDict(zip(keys, items)),
    ),
    defaultdict: (
        lambda node: (node.values(), [node.default_factory, list(node)]),
        lambda items, context: defaultdict(context[0], zip(context[1], items)),
    ),
}


def register_pytree_node(cls: type, flatten_fn: Any, unflatten_fn: Any, **options: Any) -> None:
    _nodes[cls] = flatten_fn, unflatten_fn


@dataclass
class TreeSpec:
    type: Any = None
    context: Any = None
    children_specs: list["TreeSpec"] = field(default_factory=list)

    @property
    def num_leaves(self) -> int:
        return 1 if self.is_leaf() else sum(child.num_leaves for child in self.children_specs)

    @property
    def num_children(self) -> int:
        return len(self.children_specs)

    def is_leaf(self) -> bool:
        return self.type is None

    def unflatten(self, leaves: Iterable[Any]) -> Any:
        if len(leaves := list(leaves)) != self.num_leaves:
            raise ValueError(f"the tree holds {self.num_leaves} leaves, but got {len(leaves)}")
        return self._built(iter(leaves))

    def _built(self, leaves: Iterator[Any]) -> Any:
        if self.is_leaf():
            return next(leaves)
        items = [child._built(leaves) for child in self.children_specs]
        return _nodes[self.type][1](items, self.context)

    def flatten_up_to(self, tree: Any) -> list[Any]:
        if self.is_leaf():
            return [tree]
        if isinstance(tree, dict) and self.type in (dict, OrderedDict):
            tree = self.type((key, tree[key]) for key in (*self.context, *tree))
        items = list(_nodes[self.type][0](tree)[0]) if _kind(tree) == self.type else None
        if items is None or len(items) != self.num_children:
            raise ValueError(f"a {type(tree).__name__} does not have the structure of the tree")
        pairs = zip(self.children_specs, items)
        return [leaf for child, item in pairs for leaf in child.flatten_up_to(item)]


def _kind(node: Any) -> Any:
    is_named = isinstance(node, tuple) and hasattr(node, "_fields") and type(node) not in _nodes
    return _NAMED_TUPLE if is_named else type(node)


def tree_flatten(tree: Any, is_leaf: IsLeaf = None) -> tuple[list[Any], TreeSpec]:
    if (kind := _kind(tree)) not in _nodes or (is_leaf and is_leaf(tree)):
        return [tree], TreeSpec()
    items, context = _nodes[kind][0](tree)
    parts = [tree_flatten(item, is_leaf) for item in items]
    found = [leaf for leaves, _ in parts for leaf in leaves]
    return found, TreeSpec(kind, context, [spec for _, spec in parts])


def tree_unflatten(leaves: Iterable[Any], treespec: TreeSpec) -> Any:
    return treespec.unflatten(leaves)


def tree_leaves(tree: Any, is_leaf: IsLeaf = None) -> list[Any]:
    return tree_flatten(tree, is_leaf)[0]


def tree_structure(tree: Any, is_leaf: IsLeaf = None) -> TreeSpec:
    return tree_flatten(tree, is_leaf)[1]


def tree_map(func: Callable[..., Any], tree: Any, *rests: Any, is_leaf: IsLeaf = None) -> Any:
    leaves, spec = tree_flatten(tree, is_leaf)
    return spec.unflatten(map(func, leaves, *map(spec.flatten_up_to, rests)))


def tree_map_only(
    type_or_types_or_pred: Any, /, func: Callable[[Any], Any], tree: Any, is_leaf: IsLeaf = None
) -> Any:
    test = type_or_types_or_pred
    is_kind = isinstance(test, type) or not callable(test)

    def change(leaf: Any) -> Any:
        return func(leaf) if (isinstance(leaf, test) if is_kind else test(leaf)) else leaf

    return tree_map(change, tree, is_leaf=is_leaf)


def tree_all(pred: Callable[[Any], bool], tree: Any, is_leaf: IsLeaf = None) -> bool:
    return all(map(pred, tree_leaves(tree, is_leaf)))


def tree_any(pred: Callable[[Any], bool], tree: Any, is_leaf: IsLeaf = None) -> bool:
    return any(map(pred, tree_leaves(tree, is_leaf)))
