"""The type that a call returns."""

from __future__ import annotations

from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

import libcst as cst

from ..maps import look_alikes
from ..maps.entries import Entry
from . import layers, libraries, tensor_calls, tree, values
from .annotations import annotated
from .api_results import result_of
from .classes import Class, in_order
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Node
from .values import GUESSED, NOTHING, UNKNOWN, Atom, TensorFacts, Type, of, union

if TYPE_CHECKING:
    from .inference import Types

_DEEPEST_FRAME = 3
_INDEXING = ("numpy.repeat", "numpy.reshape", "numpy.take")  # only the first is data
_NUMBERS = values.INT | values.FLOAT | values.INTEGRAL | values.NUMPY_NUMBER


class Frame(NamedTuple):
    """One call of a function, whose tensor arguments are better known than those of all calls."""

    scope: Scope
    arguments: tuple[tuple[Binding, Type], ...]
    depth: int


class Results:
    def __init__(self, types: Types) -> None:
        self.types, self.table = types, types.table

    def of_function(self, scope: Scope) -> Type:
        return self.types.within(None, scope, self._returned, scope)

    def _given(self, scope: Scope, inputs: list[Type], skipped: int) -> Type:
        """What it returns for these positional arguments."""
        found, outer = self.of_function(scope), self.types.frame
        depth = outer.depth + 1 if outer else 1
        parameters = scope.parameters[skipped:]
        arguments = tuple(
            (scope.file.bindings[id(parameter)], given)
            for parameter, given in zip(takewhile(lambda p: not p.star, parameters), inputs)
            if values.kinds(given) == {"tensor"} and not given <= values.TENSOR | GUESSED
        )
        if not arguments or depth > _DEEPEST_FRAME:
            return found
        is_ragged = any(f.filled is False for _, given in arguments for f in values.tensors(given))
        is_known = all(f.filled and len(f.dtypes) == 1 for f in values.possible_tensors(found))
        if is_known and not is_ragged:
            return found
        return self.types.within(Frame(scope, arguments, depth), scope, self._returned, scope)

    def _returned(self, scope: Scope) -> Type:
        file, stated = scope.file, getattr(scope.node, "returns", None)
        declared = annotated(self.types.classes, file, stated.annotation) if stated else UNKNOWN
        if declared != UNKNOWN and not values.tensors(values.flattened(declared)):
            return declared
        if scope.yields:
            return of("iterator", union(self.types.of(file, item) for item in scope.yields))
        results = (self.types.of(file, item) if item else values.NONE for item in scope.results)
        found = union(results) if scope.results else values.NONE
        if declared == UNKNOWN:
            return found
        # The body tells the facts, which an annotation leaves out.
        is_alike = values.kinds(found) == values.kinds(declared) == {"tensor"}
        return (
            values.with_facts(found, lambda f: f._replace(guessed=False)) if is_alike else declared
        )

    def of_call(self, file: SourceFile, call: cst.Call) -> Type:
        callee = call.func
        if type(callee) is cst.Attribute and not self.types.names.referents(file, callee):
            owner = self.types.of(file, callee.value)
            name = callee.attr.value
            return union(self._of_method(file, call, name, atom) for atom in in_order(owner))
        return self._of_callee(file, call, self.types.of(file, callee))

    def _of_callee(self, file: SourceFile, call: cst.Call, callee: Type) -> Type:
        apis = map(self.table.find, values.details(callee, "external")) if callee >= UNKNOWN else ()
        if any(api and api.entry.kind == "layer" for api in apis):
            # What a caller gives in place of a layer's class makes a layer too.
            return self._of_callee(file, call, callee - UNKNOWN) | values.MODULE
        return union(self._of_callable(file, call, atom) for atom in in_order(callee))

    def _of_callable(self, file: SourceFile, call: cst.Call, callee: Atom) -> Type:
        kind, detail = callee
        if kind in ("function", "method"):
            return self._given(detail, self._positional(file, call), int(kind == "method"))
        if kind == "class":
            return detail.instance
        if kind == "external":
            return self._of_external(file, call, detail)
        if kind == "instance" or (kind == "made" and detail.kind == "layer"):
            return layers.output_of(
                self.types, callee, self._positional(file, call) or self._arguments(file, call)[:1]
            )
        if kind in ("foreign", "none"):
            return values.FOREIGN if kind == "foreign" else NOTHING
        takes_tensor = any(values.tensors(argument) for argument in self._arguments(file, call))
        if kind == "module" or (takes_tensor and self._is_child(file, call.func)):
            return layers.of_unseen_layer(self._arguments(file, call))
        return _handed_back(self._arguments(file, call)) if takes_tensor else UNKNOWN

    def _is_child(self, file: SourceFile, node: Node) -> bool:
        """As `self.downsample` is, which a module was given."""
        if type(node) is not cst.Attribute:
            return False
        cls = self.types.classes.of_self(file, node.value)
        return cls is not None and cls.is_module and not cls.defined(node.attr.value)

    def of_instance_call(self, cls: Class, inputs: list[Type]) -> Type:
        heirs = (other for other in cls.family if cls in other.lineage)
        if scopes := dict.fromkeys(scope for heir in heirs for scope in called_methods(heir)):
            return union(self._given(scope, inputs, 1) for scope in scopes)
        return self._of_inherited(cls.inherited_entries, inputs, UNKNOWN)

    def first_inputs(self, cls: Class) -> Type:
        """What is known of the first argument of a call, once that has returned."""
        found = NOTHING
        for scope in called_methods(cls):
            for parameter in scope.parameters[1:2]:
                found |= self.types.of_binding(scope.file.bindings[id(parameter)])
        if not found and any(
            e.returns == "features" and not e.looks_up for e in cls.inherited_entries
        ):
            return of("tensor", values.FEATURES)
        return found

    def _of_inherited(self, entries: list[Entry], inputs: list[Type], otherwise: Type) -> Type:
        found = [Atom("made", entry) for entry in entries if entry.kind == "layer"]
        return layers.output_of(self.types, found[0], inputs) if found else otherwise

    def _of_external(self, file: SourceFile, call: cst.Call, name: str) -> Type:
        api, rest = self.table.longest_match(name)
        if api and not rest:
            return result_of(self.types, file, call, api, NOTHING)
        if api and api.entry.is_class and rest[0].startswith("from_"):
            return of("made", api.entry)
        if name == "super" and (cls := self.types.classes.around(file, call)):
            return of("super", cls)
        arguments = self._arguments(file, call)
        if name == "getattr" and len(arguments) > 1:
            if attribute := tree.text_of(call.args[1].value):
                return self.types.members.type_of(arguments[0], attribute) | union(arguments[2:])
        if name == "functools.partial" and arguments:
            return arguments[0]
        if any(argument.star for argument in call.args) and name == "zip":
            return of("iterator", of("tuple", UNKNOWN))
        if bridge := self.table.bridges.get(name):
            may_get_tensor = any(map(values.may_be_tensor, arguments))
            if bridge.returns == "any" and may_get_tensor:
                return UNKNOWN
            if bridge.returns == "tensor" and union(arguments) <= _NUMBERS:
                return values.NUMPY_NUMBER
            if bridge.returns == "tensor" and may_get_tensor:
                is_sure = any(map(values.is_tensor, arguments[: 1 if name in _INDEXING else None]))
                return values.TENSOR if is_sure else values.ARRAY | UNKNOWN
        found = libraries.result_of(name, arguments[: len(tree.positional_arguments(call))])
        is_unseen = found == UNKNOWN and any(map(values.tensors, arguments))
        return _handed_back(arguments) if is_unseen else found

    def _of_method(self, file: SourceFile, call: cst.Call, name: str, owner: Atom) -> Type:
        kind, detail = owner
        alone = frozenset({owner})
        if look_alikes.lacks(kind, name, called=True):
            return NOTHING if kind == "none" else UNKNOWN
        if kind == "array":
            return libraries.array_member(name, called=True)
        if kind in ("str", "dict", "list", "tuple", "record"):
            return libraries.builtin_method(owner, name)
        if kind == "class" and name == "apply" and detail.inherits("torch.autograd.Function"):
            return GUESSED
        entries = [detail] if kind == "made" else []
        entries = detail.inherited_entries if kind in ("instance", "super") else entries
        if not (kind in ("instance", "super") and detail.defined(name, kind == "super")):
            for entry in entries:
                if f"{name}()" in entry.members:
                    return values.declared(entry.members[f"{name}()"], first=alone)
        receiver = self.types.members.receiver(alone, name, call)
        of_tensor = self.table.tensor_member(name) if receiver.tensor else None
        of_module = self.table.module_member(name) if receiver.module else None
        if of_tensor and kind == "tensor":
            found = result_of(self.types, file, call, of_tensor, alone)
            return values.guessed(found) if receiver.other else found
        if of_module and name == "forward":
            return self._of_inherited(entries, self._arguments(file, call), GUESSED)
        if of_module and of_module.entry.kind != "attribute" and not of_tensor:
            return values.declared(of_module.entry.returns, first=alone)
        is_shared = look_alikes.is_shared(name, called=True) and not tensor_calls.is_tensor_call(
            call
        )
        if of_tensor and not of_module and not is_shared:
            return values.guessed(result_of(self.types, file, call, of_tensor, GUESSED))
        if of_tensor and of_module:
            is_cast = name in ("float", "half", "double")
            return (
                values.guessed(result_of(self.types, file, call, of_tensor, GUESSED))
                if is_cast
                else alone
            )
        if of_tensor:
            return UNKNOWN
        return self._of_callee(file, call, self.types.members.type_of(alone, name))

    def _positional(self, file: SourceFile, call: cst.Call) -> list[Type]:
        return [self.types.of(file, node) for node in tree.positional_arguments(call)]

    def _arguments(self, file: SourceFile, call: cst.Call) -> list[Type]:
        found = []
        for argument in call.args:
            value = self.types.of(file, argument.value)
            found.append(values.item_of(value) if argument.star else value)
        return found


def called_methods(cls: Class) -> list[Scope]:
    """What runs when an instance is called."""
    bindings = cls.defined("__call__") or (cls.defined("forward") if cls.is_module else [])
    return [b.scope.file.scopes[id(b.node)] for b in bindings if b.origin is Origin.FUNCTION]


def _handed_back(arguments: list[Type]) -> Type:
    """A function that cannot be seen may give any tensor, and may well give one like its own."""
    alike = (TensorFacts(f.dtypes, f.filled, guessed=True) for f in values.tensors(arguments[0]))
    return GUESSED | {Atom("tensor", facts) for facts in alike}
