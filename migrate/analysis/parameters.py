"""The types of parameters: from annotations, callers seen and unseen, defaults and their role."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import libcst as cst

from . import dtypes, layers, tree, values
from .annotations import annotated
from .classes import decorators_of
from .layout import is_dependency
from .remembering import remembered
from .results import called_methods
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Expression
from .values import GUESSED, NOTHING, UNKNOWN, Atom, Type, of, union

if TYPE_CHECKING:
    from .inference import Types


_BINDING = {"staticmethod", "classmethod"}


class Caller(NamedTuple):
    file: SourceFile
    call: cst.Call
    skipped: int  # leading parameters that the call does not pass, such as `self`


class Parameters:
    def __init__(self, types: Types) -> None:
        self.types = types
        self.callers: dict[Scope, list[Caller]] = {}
        self._callees: dict[int, list[Scope]] = {}  # by call

    def find_callers(self) -> None:
        found: dict[Scope, list[Caller]] = defaultdict(list)
        types = self.types
        # A container's `items` holds layers too. Any other member is no code of the project's.
        members = {"items"}.union(*({*c.scope.bindings, *c.assigned} for c in types.classes))
        for file, call in types.switches.nodes(cst.Call):
            method = tree.method_of(call)
            if method and not (method.attr.value in members or types.names.referents(file, method)):
                continue
            for atom in types.of(file, call.func):
                for scope, skipped in _entered(atom):
                    found[scope].append(Caller(file, call, skipped))
        self.callers = found
        for scope, callers in found.items():
            for caller in callers:
                self._callees.setdefault(id(caller.call), []).append(scope)

    def receiving(self, file: SourceFile, argument: cst.Arg) -> Iterator[Binding]:
        """The parameters of the project's functions that an argument goes to."""
        for scope in self._callees.get(id(file.parent(argument)), ()):
            for parameter in scope.parameters:
                binding = scope.file.bindings[id(parameter)]
                call = file.parent(argument)
                callers = [c for c in self.callers[scope] if c.call is call]
                if any(node is argument.value for _, node in self.arguments_for(binding, callers)):
                    yield binding

    def arguments_for(
        self, binding: Binding, callers: list[Caller] | None = None
    ) -> Iterator[tuple[SourceFile, Expression | None]]:
        """What each caller passes; None where `*args` or `**kwargs` may hold it."""
        function = binding.scope.node
        assert tree.is_any(function, tree.FUNCTIONS)
        positional = [*function.params.posonly_params, *function.params.params]
        position = next((i for i, p in enumerate(positional) if p is binding.node), None)
        for file, call, skipped in callers or self.callers.get(binding.scope) or ():
            given = tree.positional_arguments(call)
            if position is not None and 0 <= position - skipped < len(given):
                yield file, given[position - skipped]
            elif (passed := tree.keyword_argument(call, binding.name)) is not None:
                yield file, passed
            elif any(argument.star for argument in call.args):
                yield file, None

    def type_of(self, binding: Binding) -> Type:
        file, parameter = binding.scope.file, cst.ensure_type(binding.node, cst.Param)
        if cls := self.types.classes.receiving(binding):
            is_class = "classmethod" in decorators_of(binding.scope.node)
            return of("class", cls) if is_class else cls.instance
        by_role = self._by_role(binding)
        if parameter.star:
            return of("tuple" if parameter.star == "*" else "dict", by_role or UNKNOWN)
        passed = union(
            UNKNOWN if argument is None else self.types.of(caller, argument)
            for caller, argument in self.arguments_for(binding)
        )
        default = self.types.of(file, parameter.default) if parameter.default else NOTHING
        escapes = self.escapes(binding.scope)
        is_open = escapes or _is_public(binding.scope)
        if binding.annotation is not None:
            stated = annotated(self.types.classes, file, binding.annotation)
            if stated != UNKNOWN:
                seen = _confirmed(passed, stated)
                is_complete = seen and not is_open and values.is_tensor(passed | default)
                return self.types.usage.refined(binding, seen if is_complete else stated | seen)
        found = passed | default
        if escapes or not found - values.NONE:
            found |= UNKNOWN
        elif is_open:
            found |= _like(found)
        if by_role and found >= UNKNOWN:
            found = found - UNKNOWN | by_role
        return self.types.usage.refined(binding, found)

    def _by_role(self, binding: Binding) -> Type:
        cls, function = self.types.classes.of_method(binding.scope), binding.scope.node
        if self._is_applied(binding.scope):
            return values.MODULE
        if cls is None or type(function) is not cst.FunctionDef:
            return NOTHING
        if cls.inherits("torch.autograd.Function"):
            return values.OBJECT if binding.scope.parameters[0] is binding.node else GUESSED
        return GUESSED if function.name.value == "forward" and cls.serves_module else NOTHING

    def _is_applied(self, scope: Scope) -> bool:
        """Whether a module's `apply` is given the function, which then takes one argument."""
        binding = scope.file.bindings.get(id(scope.node))
        is_method = scope.parent is not None and scope.parent.is_class
        if binding is None or len(scope.parameters) != 1 + is_method:
            return False
        uses = [(scope.file, use.node) for use in binding.uses]
        for file, node in (*uses, *self.types.members.accesses.get(binding.name, ())):
            call = file.parent(file.parent(node))
            member = call.func if type(call) is cst.Call else None
            if type(member) is cst.Attribute and member.attr.value == "apply":
                if any(map(layers.is_layer, self.types.of(file, member.value))):
                    return True
        return False

    def escapes(self, scope: Scope) -> bool:
        """Whether the function is passed around, so that some callers are not known."""
        binding = scope.file.bindings.get(id(scope.node))
        if binding is None or any(not scope.file.call_of(use.node) for use in binding.uses):
            return True
        if is_dependency(scope.file.path) and _is_reachable(scope):
            return True
        if _is_public(scope):
            return False
        seen = {id(caller.call.func) for caller in self.callers.get(scope, ())}
        accesses = self.types.members.accesses.get(binding.name, ())
        return any(id(access) not in seen for _, access in accesses)


def _is_public(scope: Scope) -> bool:
    """Whether code that the converter cannot see may call it, or a decorator stands between."""
    function = scope.node
    if type(function) is not cst.FunctionDef or decorators_of(function) - _BINDING:
        return True
    name = function.name.value
    return _is_reachable(scope) and (not name.startswith("_") or name.endswith("__"))


def _is_reachable(scope: Scope) -> bool:
    return scope.parent is not None and (scope.parent.is_class or not scope.parent.parent)


@remembered
def _like(seen: Type) -> Type:
    """What an unseen caller may pass: the same kinds of thing, with no fact known of a tensor.

    An array and a tensor count as one kind.
    """
    found = values.with_facts(seen, lambda _: values.TensorFacts(guessed=True))
    found = frozenset(Atom(k, dtypes.ANY) if k == "dtype" else Atom(k, d) for k, d in found)
    return found | UNKNOWN if found >= values.ARRAY else found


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
