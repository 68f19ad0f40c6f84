"""Which values surely carry no gradient history, so that a closure may take them as constants."""

from collections.abc import Iterator
from functools import cached_property

import libcst as cst

from . import tree, values
from .inference import Types
from .remembering import remembered
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Node
from .values import Type

_CUTTING = ("detach", "data", "item", "numpy", "tolist", "shape", "size", "device", "dtype")
_HOLDERS = values.CONTAINERS | {"dict"}
_RUNNABLE = {"module", "made", "instance"}
_QUIET_MODES = ("torch.no_grad", "torch.inference_mode")


@remembered
def holds_tensors(value: Type) -> bool:
    for kind, detail in value:
        if kind in ("tensor", "unknown"):
            return True
        if kind in _HOLDERS and holds_tensors(detail):
            return True
        if kind == "record" and any(map(holds_tensors, detail[0])):
            return True
    return False


def _asks_for_grad(call: cst.Call) -> bool:
    flag = tree.keyword_argument(call, "requires_grad")
    return flag is not None and tree.literal(flag) != "False"


def is_seen_tracked(types: Types, file: SourceFile, node: Node, steps: int = 3) -> bool:
    """Whether the code shows that a value requires grad, or is computed from one that does."""
    found = types.of(file, node)
    if any(facts.parameter for facts in values.tensors(found)):
        return True
    if use := file.uses.get(id(node)):
        sources = (b.node for b in use.reaching if b.origin is Origin.VALUE and b.node and steps)
        return any(is_seen_tracked(types, file, source, steps - 1) for source in sources)
    if type(node) is cst.Attribute:
        name = node.attr.value
        is_passed_on = name not in _CUTTING and is_seen_tracked(types, file, node.value, steps)
        return name == "requires_grad_" or is_passed_on
    if type(node) is cst.Call:
        if _asks_for_grad(node) or values.kinds(types.of(file, node.func)) & _RUNNABLE:
            return True
    return any(is_seen_tracked(types, file, part, steps) for part in _expressions(node))


class History:
    def __init__(self, types: Types) -> None:
        self.types = types
        self._assumed: set[object] = set()

    @cached_property
    def _for_any_caller(self) -> "History":
        return _ForAnyCaller(self.types)

    def is_untracked(self, file: SourceFile, node: Node | None) -> bool:
        """Whether no gradient can reach a value, whoever calls the code."""
        return self.is_quiet(file, node) or self._for_any_caller._is_constant(file, node)

    def is_safe(self, binding: Binding) -> bool:
        """A constant, or a weight: either may come into a closure from outside."""
        found = self.types.of_binding(binding)
        is_weight = values.is_tensor(found) and all(f.parameter for f in values.tensors(found))
        return is_weight or not holds_tensors(found) or self._is_constant_binding(binding)

    def _is_constant_binding(self, binding: Binding) -> bool:
        if binding in self._assumed:
            return True
        self._assumed.add(binding)
        file, node = binding.scope.file, binding.node
        if type(node) is cst.Param:
            passed = list(self.types.parameters.arguments_for(binding))
            passed += [(file, node.default)] if node.default else []
            found = bool(passed) and all(
                a is not None and self._is_constant(f, a) for f, a in passed
            )
        elif type(node) is cst.AugAssign:
            found = self._is_constant(file, node.target) and self._is_constant(file, node.value)
        else:
            found = binding.origin is Origin.VALUE and node is not None
            found = found and self._is_constant(file, node) and self._stays_constant(binding)
        if not found:
            self._assumed.clear()  # what was assumed on the way may have leaned on this one
        return found

    def _stays_constant(self, binding: Binding) -> bool:
        """Whether all that is stored into it later is constant too."""
        file = binding.scope.file
        name = binding.target.attr.value if type(binding.target) is cst.Attribute else None
        name = binding.name if binding.target is None else name  # a registered buffer
        accesses = self.types.members.accesses.get(name or "", ())
        for where, node in [*accesses, *((file, use.node) for use in binding.uses)]:
            if not all(self._is_constant(where, value) for value in _stored_into(where, node)):
                return False
        return True

    def _is_constant(self, file: SourceFile, node: Node | None) -> bool:
        found = self.types.of(file, node)
        if any(
            entry.name.startswith("torch.utils.data") for entry in values.details(found, "made")
        ):
            return True
        if values.kinds(found) & _RUNNABLE:
            return (
                not holds_tensors(found)
                and not values.kinds(found) & {"module"}
                and self._is_data(found)
            )
        is_computed = type(node) in (cst.Call, cst.BinaryOperation)
        if not holds_tensors(found) or (is_computed and self.is_quiet(file, node)):
            return True
        if type(node) is cst.Name:
            referents = self.types.names.referents(file, node)
            return all(isinstance(r, Binding) and self._is_constant_binding(r) for r in referents)
        if type(node) is cst.Attribute:
            return self._is_constant_attribute(file, node)
        if type(node) is cst.Call:
            return self._is_constant_call(file, node)
        return all(self._is_constant(file, part) for part in _expressions(node))

    def _is_data(self, found: Type) -> bool:
        is_layer = any(entry.kind == "layer" for entry in values.details(found, "made"))
        return not is_layer and not any(cls.is_module for cls in values.details(found, "instance"))

    def _is_constant_attribute(self, file: SourceFile, node: cst.Attribute) -> bool:
        name, owner = node.attr.value, self.types.of(file, node.value)
        if name in _CUTTING and values.tensors(owner):
            return True
        if bindings := self.attribute_bindings(owner, name):
            return all(map(self._is_constant_binding, bindings))
        return bool(values.tensors(owner)) and self._is_constant(file, node.value)

    def attribute_bindings(self, owner: Type, name: str) -> list[Binding]:
        classes = (c for cls in values.details(owner, "instance") for c in cls.family)
        return [binding for cls in classes for binding in cls.assigned.get(name, ())]

    def _is_constant_call(self, file: SourceFile, call: cst.Call) -> bool:
        function, arguments = call.func, [argument.value for argument in call.args]
        callee = self.types.of(file, function)
        scopes = [*values.details(callee, "function"), *values.details(callee, "method")]
        if scopes and len(scopes) == len(callee):
            return all(map(self._returns_constant, scopes))
        if type(function) is cst.Attribute and not self.types.names.referents(file, function):
            owner = self.types.of(file, function.value)
            if values.kinds(callee) & _RUNNABLE or "instance" in values.kinds(owner):
                return False  # as in `self.model(x)`, it is what the attribute holds that runs
            if function.attr.value in _CUTTING:
                return True
            arguments.append(function.value)
        elif values.kinds(callee) != {"external"}:
            return False
        is_leaf = any(name.endswith(".Parameter") for name in values.details(callee, "external"))
        return not is_leaf and all(self._is_constant(file, argument) for argument in arguments)

    def _returns_constant(self, scope: Scope) -> bool:
        if scope in self._assumed:
            return True
        self._assumed.add(scope)
        results = (result for result in (*scope.results, *scope.yields) if result)
        found = all(self._is_constant(scope.file, result) for result in results)
        if not found:
            self._assumed.clear()
        return found

    def is_quiet(self, file: SourceFile, node: Node | None) -> bool:
        """Whether it stands under `no_grad`."""
        block = node
        while block := file.enclosing(block, (cst.With,)):
            modes = (item.item.func for item in block.items if type(item.item) is cst.Call)
            if any(self.types.names.external(file, mode) in _QUIET_MODES for mode in modes):
                return True
        return False


class _ForAnyCaller(History):
    """An input may require grad too: a caller's, or one that the code asks it of."""

    def _is_constant_binding(self, binding: Binding) -> bool:
        is_open = binding.origin is Origin.PARAMETER or type(binding.target) is cst.Attribute
        if (is_open and holds_tensors(self.types.of_binding(binding))) or any(
            self._may_track(use.scope.file, use.node) for use in binding.uses
        ):
            self._assumed.clear()
            return False
        return super()._is_constant_binding(binding)

    def _may_track(self, file: SourceFile, node: Node) -> bool:
        parent = file.parent(node)
        if type(parent) is cst.Arg:
            receiving = self.types.parameters.receiving(file, parent)
            return any(_is_switched(use.scope.file, use.node) for p in receiving for use in p.uses)
        return _is_switched(file, node)

    def _is_constant_call(self, file: SourceFile, call: cst.Call) -> bool:
        is_switch = type(call.func) is cst.Attribute and _is_switched(file, call.func.value)
        return not (_asks_for_grad(call) or is_switch) and super()._is_constant_call(file, call)


def _stored_into(file: SourceFile, node: Node) -> list[Node | None]:
    parent = file.parent(node)
    if stored := type(parent) is cst.Subscript and file.bindings.get(id(parent)):
        return [stored.node]
    if type(parent) is cst.Attribute and (call := file.call_of(parent)):
        name = parent.attr.value
        if name in ("append", "extend", "insert", "update") or name.endswith("_"):
            return [*_chained_arguments(file, call)]
    update = file.parent(parent)
    return [update.value] if type(update) is cst.AugAssign and update.target is parent else []


def _chained_arguments(file: SourceFile, call: cst.Call) -> Iterator[Node]:
    """With those of the writes that follow it, as in `x.mul_(a).add_(b)`."""
    yield from (argument.value for argument in call.args)
    member = file.parent(call)
    if type(member) is cst.Attribute and member.attr.value.endswith("_"):
        if outer := file.call_of(member):
            yield from _chained_arguments(file, outer)


def _is_switched(file: SourceFile, node: Node) -> bool:
    member = file.parent(node)
    name = member.attr.value if type(member) is cst.Attribute else None
    return name == "requires_grad_" or (name == "requires_grad" and file.is_target(member))


def _expressions(node: Node | None) -> list[Node]:
    """The nearest expressions below a node, through arguments, elements and the like."""
    found: list[Node] = []
    for child in tree.children(node) if node else ():
        found += [child] if isinstance(child, cst.BaseExpression) else _expressions(child)
    return found
