"""The types of parameters: from annotations, callers, defaults, their role, and their use."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import libcst as cst

from . import look_alikes, tree, values
from .annotations import annotated
from .binder import parameters_of
from .classes import decorators_of
from .results import called_methods
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Node
from .values import GUESSED, NOTHING, UNKNOWN, Atom, Type, of, union

if TYPE_CHECKING:
    from .inference import Types


class Caller(NamedTuple):
    file: SourceFile
    call: Node
    skipped: int  # leading parameters that the call does not pass, such as `self`


class Parameters:
    def __init__(self, types: Types) -> None:
        self.types = types
        self.callers: dict[Scope, list[Caller]] = {}

    def find_callers(self) -> None:
        found: dict[Scope, list[Caller]] = defaultdict(list)
        for file in self.types.names.files.values():
            for call in file.nodes[cst.Call]:
                for atom in self.types.of(file, call.func):
                    for scope, skipped in _entered(atom):
                        found[scope].append(Caller(file, call, skipped))
        self.callers = found

    def arguments_for(self, binding: Binding) -> Iterator[tuple[SourceFile, Node]]:
        """What each caller passes; None where `*args` or `**kwargs` may hold it."""
        function = binding.scope.node
        positional = [*function.params.posonly_params, *function.params.params]
        position = next((i for i, p in enumerate(positional) if p is binding.node), None)
        for file, call, skipped in self.callers.get(binding.scope, ()):
            given = tree.positional_arguments(call)
            if position is not None and 0 <= position - skipped < len(given):
                yield file, given[position - skipped]
            elif (passed := tree.keyword_argument(call, binding.name)) is not None:
                yield file, passed
            elif any(argument.star for argument in call.args):
                yield file, None

    def type_of(self, binding: Binding) -> Type:
        file, parameter = binding.scope.file, binding.node
        if cls := self.types.classes.receiving(binding):
            is_class = "classmethod" in decorators_of(binding.scope.node)
            return of("class" if is_class else "instance", cls)
        by_role = self._by_role(binding)
        if parameter.star:
            return of("tuple" if parameter.star == "*" else "dict", by_role or UNKNOWN)
        passed = union(
            UNKNOWN if argument is None else self.types.of(caller, argument)
            for caller, argument in self.arguments_for(binding)
        )
        if binding.annotation is not None:
            stated = annotated(self.types.classes, file, binding.annotation)
            if stated != UNKNOWN:
                return stated | _confirmed(passed, stated)
        found = passed | (self.types.of(file, parameter.default) if parameter.default else NOTHING)
        if not found - values.NONE or self._escapes(binding.scope):
            found |= UNKNOWN
        if by_role and found >= UNKNOWN:
            found = found - UNKNOWN | by_role
        return self.by_usage(binding, found)

    def _by_role(self, binding: Binding) -> Type:
        cls, function = self.types.classes.of_method(binding.scope), binding.scope.node
        if cls is None or type(function) is cst.Lambda:
            return NOTHING
        if cls.inherits("torch.autograd.Function"):
            return values.OBJECT if parameters_of(function)[0] is binding.node else GUESSED
        return GUESSED if function.name.value == "forward" and cls.serves_module else NOTHING

    def _escapes(self, scope: Scope) -> bool:
        """Whether the function is passed around, so that some callers are not known."""
        binding = scope.file.bindings.get(id(scope.node))
        return binding is None or any(not scope.file.call_of(use.node) for use in binding.uses)

    def by_usage(self, binding: Binding, found: Type) -> Type:
        """A doubtful value is a tensor if it is used as only a tensor can be."""
        doubtful = {
            a for a in found if a.kind == "unknown" or a.kind == "tensor" and a.detail.guessed
        }
        if not doubtful or not any(
            self._is_tensor_use(use.scope.file, use.node, is_guess=not found >= UNKNOWN)
            for use in binding.uses
            if len(use.reaching) == 1 and use.scope is binding.scope
        ):
            return found
        facts = values.combined([frozenset(doubtful)])
        return found - doubtful | of("tensor", facts)

    def _is_tensor_use(self, file: SourceFile, node: Node, is_guess: bool) -> bool:
        if self._is_guarded(file, node):
            return False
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
        call = file.parent(parent)
        if type(parent) is not cst.Arg or type(call) is not cst.Call or parent.star:
            return False
        if call.args[0] is not parent or parent.keyword:
            return False
        return any(self._takes_tensor(atom) for atom in self.types.of(file, call.func))

    def _takes_tensor(self, callee: Atom) -> bool:
        if callee.kind == "made":
            return callee.detail.kind == "layer" and callee.detail.returns == "tensor"
        api = self.types.table.find(callee.detail) if callee.kind == "external" else None
        parameters = api.entry.signature.positional if api else []
        return bool(parameters) and parameters[0].name == "input"

    def _is_guarded(self, file: SourceFile, node: Node) -> bool:
        """Under a test such as `isinstance(x, Tensor)`, a use says nothing about the rest."""
        while (node := file.enclosing(node, (cst.If, cst.IfExp, cst.Try))) is not None:
            if type(node) is cst.Try or any(
                type(part) is cst.Name
                and part.value in ("isinstance", "type", "hasattr")
                or type(part) is cst.Attribute
                and part.attr.value == "is_tensor"
                for part in tree.descendants(node.test)
            ):
                return True
        return False


def _entered(callee: Atom) -> Iterator[tuple[Scope, int]]:
    kind, detail = callee
    if kind in ("function", "method"):
        yield detail, int(kind == "method")
    elif kind == "instance":
        yield from ((scope, 1) for scope in called_methods(detail))
    elif kind == "class":
        for binding in detail.defined("__init__"):
            if binding.origin is Origin.FUNCTION:
                yield binding.scope.file.scopes[id(binding.node)], 1


def _confirmed(passed: Type, stated: Type) -> Type:
    """What callers are known to pass, which an annotation may leave out."""
    found = frozenset(atom for atom in passed if atom.kind != "unknown")
    if values.tensors(stated):
        sure = (
            Atom(k, d._replace(guessed=False)) if k == "tensor" else Atom(k, d) for k, d in found
        )
        return frozenset(sure)
    return found
