"""Which expressions may share memory with which."""

from __future__ import annotations

from collections.abc import Iterator

import libcst as cst

from ..maps.entries import Api, Entry
from . import layers, libraries, tree, values
from .inference import Types
from .results import called_methods
from .scopes import Origin, Scope, SourceFile
from .tree import Expression, Node

_SHARING_RESULTS = ("view", "views", "same", "any", "parameter")
_AROUND_VALUE: tuple[type[cst.Subscript | cst.NamedExpr | cst.BaseElement], ...] = (
    cst.Subscript,
    cst.NamedExpr,
    cst.StarredElement,
    cst.Element,
)
_OWN_MEMORY = values.NUMBERS | {"str", "none", "dtype", "device", "range"}


class Sharing:
    def __init__(self, types: Types) -> None:
        self.types, self.table = types, types.table
        self._fresh_functions: dict[Scope, bool] = {}

    def roots(self, file: SourceFile, node: Node | None) -> Iterator[Node]:
        """The names, and the attributes of objects, whose memory the value may share."""
        if type(node) is cst.Name:
            if id(node) in file.uses and not self._is_immutable(file, node):
                yield node
        elif type(node) is cst.Attribute and not self.tensor_api(file, node):
            if not self._is_immutable(file, node):
                yield node
        else:
            for operand in self.operands(file, node):
                yield from self.roots(file, operand)

    def operands(self, file: SourceFile, node: Node | None) -> list[Expression]:
        """The direct parts of an expression that its value may share memory with."""
        if tree.is_any(node, _AROUND_VALUE):
            return [node.value]
        if type(node) is cst.Attribute:
            api = self.tensor_api(file, node)
            return [node.value] if api and api.entry.returns in _SHARING_RESULTS else []
        if tree.is_any(node, tree.DISPLAYS) or type(node) is cst.Dict:
            return [element.value for element in node.elements]
        if type(node) is cst.IfExp:
            return [node.body, node.orelse]
        if type(node) is cst.BooleanOperation:
            return [node.left, node.right]
        if type(node) is cst.BinaryOperation and not values.may_be_tensor(
            self.types.of(file, node)
        ):
            return [node.left, node.right]
        if type(node) is cst.ListComp or type(node) is cst.GeneratorExp:
            return [node.elt]
        return self._call_operands(file, node) if type(node) is cst.Call else []

    def tensor_api(self, file: SourceFile, attribute: cst.Attribute) -> Api | None:
        api = self.table.tensor_member(attribute.attr.value)
        if api is None or self.types.names.referents(file, attribute):
            return None
        return api if values.may_be_tensor(self.types.of(file, attribute.value)) else None

    def _call_operands(self, file: SourceFile, call: cst.Call) -> list[Expression]:
        arguments = [argument.value for argument in call.args]
        member = tree.method_of(call)
        if member and (api := self.tensor_api(file, member)):
            return [member.value] if _shares(api, call) else []
        name = self.types.names.external(file, call.func)
        if name and (api := self.table.find(name)):
            return arguments[:1] if _shares(api, call) else []
        if self.makes_fresh(file, call.func) or self._is_immutable(file, call):
            return []
        if name and name.startswith("numpy.") and not libraries.may_give_view(name):
            return []
        if member is None:
            return arguments
        # A method of a container, such as `pop`, may hand out what it holds.
        held_by = values.kinds(self.types.of(file, member.value))
        if held_by == {"array"} or member.attr.value == "astype":
            return [member.value] if libraries.may_give_view(member.attr.value) else []
        return [*arguments, member.value] if held_by & {"list", "dict", "array"} else arguments

    def may_come_from_outside(self, file: SourceFile, node: Node | None) -> bool:
        """Whether a call within may hand out memory that something else keeps."""
        if type(node) is cst.Call and not self.types.names.external(file, node.func):
            is_api = type(node.func) is cst.Attribute and self.tensor_api(file, node.func)
            callee = self.types.of(file, node.func)
            is_opaque = values.is_open(callee) or not values.kinds(callee).isdisjoint(
                ("function", "method")
            )
            if not is_api and is_opaque and not self.makes_fresh(file, node.func):
                is_array = values.kinds(self.types.of(file, node)) == {"array"}
                return not is_array and not self._is_immutable(file, node)
        return any(self.may_come_from_outside(file, part) for part in self.operands(file, node))

    def makes_fresh(self, file: SourceFile, callee: Node) -> bool:
        """Whether calling this surely gives a tensor in new memory."""
        atoms = self.types.of(file, callee) - values.NONE
        if any(atom.kind == "made" and not _is_fresh_layer(atom.detail) for atom in atoms):
            made = self.constructions(file, callee)
            return bool(made) and all(self.is_fresh_construction(*found) for found in made)
        return bool(atoms) and all(map(self._is_fresh_callable, atoms))

    def _is_fresh_callable(self, atom: values.Atom) -> bool:
        if layers.is_container(atom):
            return any(map(self._is_fresh_callable, values.item_of(frozenset({atom}))))
        if atom.kind == "made":
            return _is_fresh_layer(atom.detail)
        if atom.kind in ("function", "method"):
            return self._returns_fresh(atom.detail)
        if atom.kind != "instance":
            return False
        if scopes := called_methods(atom.detail):
            return all(map(self._returns_fresh, scopes))
        return any(map(_is_fresh_layer, atom.detail.inherited_entries))

    def is_fresh_construction(self, file: SourceFile, node: Node | None) -> bool:
        """Whether this expression makes a layer whose output is in new memory."""
        atoms = self.types.of(file, node) - values.NONE
        if atoms and all(map(self._is_fresh_callable, atoms)):
            return True
        if type(node) is not cst.Call or not self.is_sequential(file, node):
            return False
        return any(
            not argument.star and self.is_fresh_construction(file, argument.value)
            for argument in node.args
        )

    def is_sequential(self, file: SourceFile, call: cst.Call) -> bool:
        api = self.table.find(self.types.names.external(file, call.func) or "")
        return bool(api and api.entry.name == "torch.nn.Sequential")

    def constructions(self, file: SourceFile, node: Node) -> list[tuple[SourceFile, Node | None]]:
        """The expressions that were assigned to `self.name`."""
        assigned = self.types.classes.assigned_to(file, node)
        return [(b.scope.file, b.node) for b in assigned if tree.literal(b.node) != "None"]

    def _returns_fresh(self, scope: Scope) -> bool:
        if scope not in self._fresh_functions:
            self._fresh_functions[scope] = False
            seen: set[int] = set()
            self._fresh_functions[scope] = not scope.yields and all(
                self._is_local(scope, result, seen) for result in scope.results if result
            )
        return self._fresh_functions[scope]

    def _is_local(self, scope: Scope, node: Node | None, seen: set[int]) -> bool:
        for root in self.roots(scope.file, node):
            if id(root) in seen:
                continue
            seen.add(id(root))
            if type(root) is not cst.Name:
                return False
            for binding in scope.file.uses[id(root)].reaching:
                if binding.scope is not scope or binding.origin is Origin.PARAMETER:
                    return False
                value = binding.node.target if type(binding.node) is cst.AugAssign else binding.node
                if not self._is_local(scope, value, seen):
                    return False
        return True

    def _is_immutable(self, file: SourceFile, node: Node) -> bool:
        found = self.types.of(file, node)
        return found == values.SHAPE or bool(found) and values.kinds(found) <= _OWN_MEMORY


def _shares(api: Api, call: cst.Call) -> bool:
    entry = api.entry
    if (
        api.mutates
        or entry.shares
        or entry.returns in _SHARING_RESULTS
        and not _has_typed_cases(entry)
    ):
        return True
    flag = tree.keyword_argument(call, "inplace")
    return flag is not None and tree.literal(flag) != "False"


def _has_typed_cases(entry: Entry) -> bool:
    """As `max` has, whose result is `any` only because its overloads differ."""
    stated = [case.returns for case in entry.cases if case.returns]
    return (
        entry.returns == "any" and bool(stated) and not any(r in _SHARING_RESULTS for r in stated)
    )


def _is_fresh_layer(entry: Entry) -> bool:
    may_write = "inplace" in entry.signature.parameters
    return entry.kind == "layer" and entry.returns not in _SHARING_RESULTS and not may_write
