"""New code from templates, and the imports that it needs."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import libcst as cst

from ..analysis import tree
from ..analysis.scopes import Binding, Origin, Scope
from ..analysis.tree import Expression, Node, Replacement
from ..findings import Code
from ..maps.entries import PLACEHOLDER, SUPPORT
from ..maps.table import is_replaced
from . import syntax
from .view import View

# What each root of a target stands for, and so how it is written when the user has taken its name.
MEANINGS = {
    "ms": "mindspore",
    "ops": "mindspore.ops",
    "nn": "mindspore.nn",
    "mint": "mindspore.mint",
    "init": "mindspore.common.initializer",
    "np": "numpy",
    "math": "math",
    SUPPORT: SUPPORT,
}
_SLOT = "_tomind_"


class Need(NamedTuple):
    """An emitted name, the import that it needs, and where it is used."""

    node: cst.Name
    module: str
    member: str | None
    at: Node


@functools.lru_cache(4096)
def _parsed(template: str) -> Expression:
    return cst.parse_expression(PLACEHOLDER.sub(rf"{_SLOT}\1", template))


@dataclass
class Emitter(View):
    needs: dict[int, Need] = field(default_factory=dict)

    @cached_property
    def meanings(self) -> dict[str, str]:
        return MEANINGS | self.table.imports

    def emit(self, template: str, slots: Mapping[str, Expression] | None = None) -> Expression:
        """An expression from a template such as `ops.abs($x)`, noting the imports it needs."""
        return tree.as_expression(self._filled(_parsed(template), None, slots or {}))

    def _filled(
        self, node: Node, parent: Node | None, slots: Mapping[str, Expression]
    ) -> Replacement:
        if type(node) is cst.Name:
            if node.value.startswith(_SLOT):
                value = slots[node.value.removeprefix(_SLOT)]
                return syntax.in_place_of(node, value, parent) if parent or node.lpar else value
            return self._root(node.value) if node.value in self.meanings else node
        filled = syntax.map_children(node, lambda child: self._filled(child, node, slots))
        if type(filled) is cst.Arg and filled.star == "*" and type(filled.value) is cst.Tuple:
            return [
                cst.Arg(item.value, star="*" if type(item) is cst.StarredElement else "")
                for item in filled.value.elements
            ]
        if type(filled) is cst.StarredElement and type(filled.value) is cst.Tuple:
            return [
                item.with_changes(comma=cst.MaybeSentinel.DEFAULT) for item in filled.value.elements
            ]
        if type(filled) is cst.Tuple and len(filled.elements) < len(tree.children(node)):
            *others, last = filled.elements
            last = last.with_changes(comma=cst.MaybeSentinel.DEFAULT)
            return filled.with_changes(elements=[*others, last])
        if type(filled) is cst.Subscript and type(filled.value) is cst.Tuple:
            return syntax.item_of_display(filled, filled.value)
        return filled

    def _root(self, root: str) -> Expression:
        meaning = self.meanings[root]
        if root in self._taken:
            package, *path = meaning.split(".")
            node: Expression = self.imported_name(package, package)
            for step in path:
                node = cst.Attribute(node, cst.Name(step))
            return node
        module, _, member = meaning.rpartition(".")
        if module and member == root:
            return self.imported_name(root, module, member)
        return self.imported_name(root, meaning)

    def imported_name(self, name: str, module: str, member: str | None = None) -> cst.Name:
        node = cst.Name(name)
        self.needs[id(node)] = Need(node, module, member, self.at)
        return node

    def support(self, name: str, *arguments: Expression) -> cst.Call:
        """A call of a support function."""
        return cst.Call(self.emit(f"{SUPPORT}.{name}"), [syntax.argument(a) for a in arguments])

    def unsupported(self, code: Code, api: str) -> cst.Call:
        return self.support("unsupported", syntax.string(code.label), syntax.string(api))

    @cached_property
    def _taken(self) -> set[str]:
        """The roots whose names mean something else somewhere in this file."""
        names = self.project.names
        meant = [
            (binding.name, names.follow(binding))
            for binding in self.file.bindings.values()
            if binding.name in self.meanings and not binding.scope.is_class
        ]
        meant += [
            (use.node.value, names.referents(self.file, use.node))
            for use in self.file.uses.values()
            if use.node.value in self.meanings and not use.reaching
        ]
        return {
            root
            for root, referents in meant
            for found in referents
            if not (isinstance(found, str) and (found == self.meanings[root] or is_replaced(found)))
        }

    def is_imported(self, name: str, meaning: str, scope: Scope | None) -> bool:
        """Whether the user already imports this under this name."""
        while scope and name not in scope.bindings:
            scope = scope.parent
        bindings: list[Binding] = scope.bindings[name] if scope else []
        return any(
            b.origin is Origin.IMPORT and self.project.names.follow(b) == [meaning]
            for b in bindings
        )
