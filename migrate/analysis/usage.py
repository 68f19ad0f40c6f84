"""What the uses of a variable show of its value."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from ..maps import look_alikes
from ..maps.entries import Entry
from . import dtypes, layers, tensor_calls, tree, values
from .classes import in_order
from .dtypes import Dtypes
from .remembering import remembered
from .scopes import Binding, SourceFile
from .torch_members import TENSOR_MEMBERS
from .tree import Node
from .values import NO_TENSOR, NOTHING, UNKNOWN, Atom, TensorFacts, Type

if TYPE_CHECKING:
    from .inference import Types

_FURTHEST = 8  # steps that are followed from a value to a layer
_CHOICES: tuple[type[cst.If | cst.IfExp | cst.Try], ...] = (cst.If, cst.IfExp, cst.Try)
# Only containers, strings and arrays have these. Code may hang any other name on a tensor.
_NOT_OF_TENSORS = (look_alikes.BUILTIN_MEMBERS | look_alikes.ARRAY_METHODS) - TENSOR_MEMBERS


class Usage:
    def __init__(self, types: Types) -> None:
        self.types = types
        self._written: dict[Binding, bool] = {}
        self._guards: dict[SourceFile, set[int]] = {}

    def refined(self, binding: Binding, found: Type) -> Type:
        if not binding.uses or not values.may_be_tensor(values.flattened(found)):
            return found
        file = binding.scope.file
        uses = [u.node for u in binding.uses if len(u.reaching) == 1 and u.scope is binding.scope]
        found = self._by_kind(file, uses, found)
        if any(not facts.filled or len(facts.dtypes) > 2 for facts in values.tensors(found)):
            for fed in (self._fed_by(file, use, _FURTHEST) for use in uses):
                found = _as_input(found, fed) if fed else found
        has_values = any(f.finite or f.unsigned for f in values.tensors(values.flattened(found)))
        return values.rewritten(found) if has_values and self.may_be_written(binding) else found

    def _by_kind(self, file: SourceFile, uses: list[cst.Name], found: Type) -> Type:
        """A doubtful value is a tensor if it is used as only a tensor can be, and the reverse."""
        doubtful = _doubtful(found)
        plain = [use for use in uses if not self._is_guarded(file, use)] if doubtful else []
        if any(self._is_tensor_use(file, use, is_guess=not found >= UNKNOWN) for use in plain):
            options = values.possible_tensors(doubtful) or [values.NO_FACTS]
            return found - doubtful | {Atom("tensor", f._replace(guessed=False)) for f in options}
        if plain == uses and any(_is_never_tensor_at(file, use) for use in uses):
            return found - doubtful | NO_TENSOR
        return found

    def _is_guarded(self, file: SourceFile, node: Node) -> bool:
        """Under a test such as `isinstance(x, Tensor)`, a use says nothing about the rest."""
        if (use := file.uses.get(id(node))) and use.narrowed:
            return True
        if (guards := self._guards.get(file)) is None:
            choices = (choice for kind in _CHOICES for choice in file.nodes[kind])
            guards = self._guards[file] = set(map(id, filter(_tests_type, choices)))
        choice = file.enclosing(node, _CHOICES) if guards else None
        while choice and id(choice) not in guards:
            choice = file.enclosing(choice, _CHOICES)
        return choice is not None

    def _is_tensor_use(self, file: SourceFile, node: Node, is_guess: bool) -> bool:
        parent = file.parent(node)
        if type(parent) is cst.Attribute:
            name, table = parent.attr.value, self.types.table
            is_own = name in self.types.members.own_names
            # Other libraries have these too, so they only confirm a guess.
            call, api = file.call_of(parent), table.tensor_member(name)
            is_own |= (
                not is_guess and name in ("size", "detach", "numpy") and not (call and call.args)
            )
            signature = api and api.entry.signature
            return bool(
                call
                and signature
                and (signature.rest or len(call.args) < len(signature.parameters))
                and not (table.module_member(name) or is_own)
                and (not look_alikes.is_shared(name, True) or tensor_calls.is_tensor_call(call))
            )
        return any(map(self._takes_tensor, self._callee_given(file, node)))

    def _callee_given(self, file: SourceFile, node: Node) -> Type:
        """What is called with this as its first argument."""
        call = file.call_given(node)
        if call is None or call.args[0].star or call.args[0].keyword:
            return NOTHING
        return self.types.of(file, call.func)

    def _takes_tensor(self, callee: Atom) -> bool:
        if callee.kind == "made":
            return callee.detail.kind == "layer" and callee.detail.returns in ("tensor", "features")
        api = self.types.table.find(callee.detail) if callee.kind == "external" else None
        parameters = api.entry.signature.positional if api else []
        return bool(parameters) and parameters[0].name == "input"

    def _fed_by(self, file: SourceFile, node: Node, steps: int) -> Dtypes | None:
        """The dtypes that it can have, if it surely goes on to a layer with weights.

        The steps between must give an empty result for an empty operand.
        """
        if not steps or self._is_guarded(file, node):
            return None
        given_to = self._callee_given(file, node)
        callee = list(in_order(given_to - values.NONE)) if given_to else []
        if callee and all(layers.makes_features(self.types, atom) for atom in callee):
            takes_floats = all(layers.takes_floats(self.types, atom) for atom in callee)
            return dtypes.WEIGHTS if takes_floats else dtypes.REAL
        if callee and self._meets_weight(file, node, callee):
            return dtypes.WEIGHTS
        parent = file.parent(node)
        if type(parent) is cst.Assign and (
            bound := file.bindings.get(id(parent.targets[0].target))
        ):
            onward = (use.node for use in bound.uses if use.scope is bound.scope and not bound.path)
            return next(filter(None, (self._fed_by(file, use, steps - 1) for use in onward)), None)
        result, keeps_dtype = self._step_from(file, node, callee)
        fed = self._fed_by(file, result, steps - 1) if result else None
        return fed if not fed or keeps_dtype else dtypes.ANY

    def _meets_weight(self, file: SourceFile, node: Node, callee: list[Atom]) -> bool:
        """As in `F.conv2d(x, self.weight)`, which is a layer written out."""
        apis = [
            self.types.table.find(name) if kind == "external" else None for kind, name in callee
        ]
        call = file.call_given(node)
        if not (call and apis and all(api and api.entry.one_dtype for api in apis)):
            return False
        others = (self.types.of(file, argument.value) for argument in call.args[1:2])
        return any(
            values.is_tensor(found)
            and all(f.parameter and f.dtypes == dtypes.WEIGHTS for f in values.tensors(found))
            for found in others
        )

    def _step_from(
        self, file: SourceFile, node: Node, callee: list[Atom]
    ) -> tuple[Node | None, bool]:
        """The expression that is empty if this one is, and whether it has the same dtype."""
        parent, table = file.parent(node), self.types.table
        if type(parent) is cst.BinaryOperation:
            return (None if type(parent.operator) is cst.MatrixMultiply else parent), False
        if type(parent) is cst.Attribute:
            call, api = file.call_of(parent), table.tensor_member(parent.attr.value)
            entries = [api.entry] if api and call else []
        else:
            call = file.call_given(node)
            apis = (table.find(detail) if kind == "external" else None for kind, detail in callee)
            entries = [api.entry for api in apis if api] + values.details(frozenset(callee), "made")
        if not entries or len(entries) < len(callee) or not all(map(_keeps_emptiness, entries)):
            return None, False
        return call, all(map(_keeps_dtype, entries))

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
            if type(call.func) is cst.Attribute and self.types.table.tensor_member(
                call.func.attr.value
            ):
                return False
            return not all(map(layers.is_layer, self.types.of(file, call.func) or UNKNOWN))
        if type(parent) is cst.Assign:
            bound = (file.bindings.get(id(target.target)) for target in parent.targets)
            return any(not (b and b.name) or self.may_be_written(b) for b in bound)
        if type(parent) is cst.AugAssign and parent.target is node:
            return True
        return type(parent) is cst.For


@remembered
def _doubtful(found: Type) -> Type:
    return frozenset(
        a for a in found if a.kind == "unknown" or a.kind == "tensor" and a.detail.guessed
    )


def _keeps_emptiness(entry: Entry) -> bool:
    """As views do, and all that works element by element, and so has an in-place form."""
    is_elementwise = "inplace" in entry.forms or "inplace" in entry.signature.parameters
    is_layer = entry.kind == "layer" and entry.bounded
    return entry.returns == "view" or entry.shares or is_elementwise or is_layer


def _keeps_dtype(entry: Entry) -> bool:
    is_activation = entry.returns == "tensor" and (
        "inplace" in entry.signature.parameters or entry.kind == "layer"
    )
    return is_activation or (entry.returns == "view" and not entry.dtype_from)


@remembered
def _as_input(found: Type, allowed: Dtypes) -> Type:
    """A layer's input has elements if its output has, and most take only their own float."""

    def as_input(facts: TensorFacts) -> TensorFacts:
        own = allowed if allowed == dtypes.WEIGHTS else facts.dtypes & allowed or facts.dtypes
        return facts._replace(dtypes=own, filled=facts.filled is not False)

    return found if values.kinds(found) & values.SEQUENCES else values.with_facts(found, as_input)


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


def _tests_type(choice: cst.If | cst.IfExp | cst.Try) -> bool:
    return isinstance(choice, cst.Try) or any(
        type(part) is cst.Name
        and part.value in ("isinstance", "type", "hasattr")
        or type(part) is cst.Attribute
        and part.attr.value == "is_tensor"
        for part in tree.descendants(choice.test)
    )
