"""What the uses of a variable show of its value."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from . import dtypes, layers, look_alikes, tree, values
from .classes import in_order
from .scopes import Binding, SourceFile
from .torch_members import TENSOR_MEMBERS
from .tree import Node
from .values import NO_TENSOR, NOTHING, UNKNOWN, Atom, TensorFacts, Type

if TYPE_CHECKING:
    from .inference import Types

_CHOICES = (cst.If, cst.IfExp, cst.Try)
# Only containers, strings and arrays have these. Code may hang any other name on a tensor.
_NOT_OF_TENSORS = (look_alikes.BUILTIN_MEMBERS | look_alikes.ARRAY_METHODS) - TENSOR_MEMBERS


class Usage:
    def __init__(self, types: Types) -> None:
        self.types = types
        self._written: dict[Binding, bool] = {}

    def refined(self, binding: Binding, found: Type) -> Type:
        if not values.may_be_tensor(values.flattened(found)):
            return found
        file = binding.scope.file
        uses = [u.node for u in binding.uses if len(u.reaching) == 1 and u.scope is binding.scope]
        found = self._by_kind(file, uses, found)
        if any(not facts.filled for facts in values.tensors(found)):
            for callee in (self._layers_given(file, use) for use in uses):
                found = self._as_input(found, callee) if callee else found
        has_values = any(f.finite or f.unsigned for f in values.tensors(values.flattened(found)))
        return values.rewritten(found) if has_values and self.may_be_written(binding) else found

    def _by_kind(self, file: SourceFile, uses: list[Node], found: Type) -> Type:
        """A doubtful value is a tensor if it is used as only a tensor can be, and the reverse."""
        doubtful = frozenset(
            a for a in found if a.kind == "unknown" or a.kind == "tensor" and a.detail.guessed
        )
        plain = [use for use in uses if not _is_guarded(file, use)] if doubtful else []
        if any(self._is_tensor_use(file, use, is_guess=not found >= UNKNOWN) for use in plain):
            options = values.possible_tensors(doubtful) or [values.NO_FACTS]
            return found - doubtful | values.of("tensor", values.either(options))
        if plain == uses and any(_is_never_tensor_at(file, use) for use in uses):
            return found - doubtful | NO_TENSOR
        return found

    def _is_tensor_use(self, file: SourceFile, node: Node, is_guess: bool) -> bool:
        parent = file.parent(node)
        if type(parent) is cst.Attribute:
            name, table = parent.attr.value, self.types.table
            is_own = name in self.types.members.own_names
            # Other libraries have these too, so they only confirm a guess.
            is_own |= not is_guess and name in ("size", "detach", "numpy")
            call, api = file.call_of(parent), table.tensor_member(name)
            signature = api and api.entry.signature
            return bool(
                call
                and signature
                and (signature.rest or len(call.args) < len(signature.parameters))
                and not (table.module_member(name) or is_own)
                and (not look_alikes.is_shared(name, True) or look_alikes.is_tensor_call(call))
            )
        return any(map(self._takes_tensor, self._callee_given(file, node)))

    def _callee_given(self, file: SourceFile, node: Node) -> Type:
        """What is called with this as its first argument."""
        argument = file.parent(node)
        call = file.parent(argument)
        if type(argument) is not cst.Arg or type(call) is not cst.Call or argument.star:
            return NOTHING
        is_first = call.args[0] is argument and not argument.keyword
        return self.types.of(file, call.func) if is_first else NOTHING

    def _takes_tensor(self, callee: Atom) -> bool:
        if callee.kind == "made":
            return callee.detail.kind == "layer" and callee.detail.returns in ("tensor", "features")
        api = self.types.table.find(callee.detail) if callee.kind == "external" else None
        parameters = api.entry.signature.positional if api else []
        return bool(parameters) and parameters[0].name == "input"

    def _layers_given(self, file: SourceFile, node: Node) -> list[Atom]:
        """All that the layer may be, if it surely takes the value and has weights."""
        callee = list(in_order(self._callee_given(file, node) - values.NONE))
        is_sure = callee and not _is_guarded(file, node)
        return (
            callee if is_sure and all(layers.makes_features(self.types, a) for a in callee) else []
        )

    def _as_input(self, found: Type, callee: list[Atom]) -> Type:
        """A layer's input has elements if its output has, and most take only their own float."""
        takes_floats = all(layers.takes_floats(self.types, atom) for atom in callee)

        def as_input(facts: TensorFacts) -> TensorFacts:
            allowed = dtypes.WEIGHTS if takes_floats else facts.dtypes - dtypes.COMPLEX
            return facts._replace(dtypes=allowed or facts.dtypes, filled=facts.filled is not False)

        return (
            values.with_facts(found, as_input)
            if not values.kinds(found) & values.SEQUENCES
            else found
        )

    def may_be_written(self, binding: Binding) -> bool:
        """Whether its elements may change, through it or through a name that it is handed to."""
        if binding not in self._written:
            self._written[binding] = False
            self._written[binding] = any(
                self._is_written_at(use.scope.file, use.node) for use in binding.uses
            )
        return self._written[binding]

    def _is_written_at(self, file: SourceFile, node: Node) -> bool:
        parent = file.parent(node)
        if type(parent) is cst.Subscript and parent.value is node:
            return file.is_target(parent) or self._is_written_at(file, parent)
        if type(parent) is cst.Attribute:
            api = self.types.table.tensor_member(parent.attr.value)
            if file.is_target(parent) or (api and api.mutates):
                return True
            shares = api and (api.entry.shares or api.entry.returns in ("view", "views", "same"))
            return bool(shares) and self._is_written_at(file, file.call_of(parent) or parent)
        if type(parent) is cst.Arg and type(call := file.parent(parent)) is cst.Call:
            if api := self.types.table.find(self.types.names.external(file, call.func) or ""):
                if api.mutates or (parent.keyword and parent.keyword.value == "out"):
                    return True
                return api.entry.returns in ("view", "views") and self._is_written_at(file, call)
            is_method = type(call.func) is cst.Attribute
            if is_method and self.types.table.tensor_member(call.func.attr.value):
                return False
            return not all(map(layers.is_layer, self.types.of(file, call.func) or UNKNOWN))
        if type(parent) is cst.Assign:
            bound = (file.bindings.get(id(target.target)) for target in parent.targets)
            return any(not (b and b.name) or self.may_be_written(b) for b in bound)
        if type(parent) is cst.AugAssign and parent.target is node:
            return True
        return type(parent) is cst.For


def _is_never_tensor_at(file: SourceFile, node: Node) -> bool:
    """One branch may take an array where the other takes a tensor."""
    name = getattr(getattr(file.parent(node), "attr", None), "value", None)
    is_optional = name in look_alikes.ARRAY_METHODS and file.enclosing(node, _CHOICES) is not None
    return rules_out_tensor(file, node) and not is_optional


def rules_out_tensor(file: SourceFile, node: Node) -> bool:
    """As `x.append(...)`, `x["key"]` and `**x` do."""
    parent = file.parent(node)
    if type(parent) is cst.Attribute:
        return parent.attr.value in _NOT_OF_TENSORS and not parent.attr.value.startswith("__")
    if type(parent) is cst.Subscript and parent.value is node:
        return type(tree.index_parts(parent)[0]) in (cst.SimpleString, cst.FormattedString)
    return getattr(parent, "star", None) == "**" or type(parent) is cst.StarredDictElement


def _is_guarded(file: SourceFile, node: Node) -> bool:
    """Under a test such as `isinstance(x, Tensor)`, a use says nothing about the rest."""
    if (use := file.uses.get(id(node))) and use.narrowed:
        return True
    while (node := file.enclosing(node, _CHOICES)) is not None:
        if type(node) is cst.Try or any(
            type(part) is cst.Name
            and part.value in ("isinstance", "type", "hasattr")
            or type(part) is cst.Attribute
            and part.attr.value == "is_tensor"
            for part in tree.descendants(node.test)
        ):
            return True
    return False
