"""Moves between devices: where each goes, and whether it has any say in where a program runs.

MindSpore moves data itself. What is left of a move is that a model's first one chooses the device.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import cached_property

import libcst as cst

from ..phrases import phrase
from . import layers, tree, values
from .inference import Types
from .scopes import EACH, Binding, Origin, SourceFile
from .switches import Cause
from .torch_members import MODULE_MEMBERS, TENSOR_MEMBERS
from .tree import Node

_DEPTH = 8
_DEVICE = re.compile(r"(cpu|cuda|mps|npu|xpu|meta)(:\d+)?")
_ACCELERATORS = ("cuda", "mps", "npu", "xpu")
_PLACES = {"device", "str", "int", "none"}
MOVES = ("cpu", "cuda", "to")


class Choice(Enum):
    """What it asks of MindSpore that a model is moved there."""

    NOTHING = auto()  # the process's own device, or one that was chosen when it was named
    DEFAULT = auto()  # the accelerator, which MindSpore takes unless it is told otherwise
    OTHER = auto()  # the CPU, a card by its number, or what cannot be seen


class Placement:
    def __init__(self, types: Types) -> None:
        self.types = types

    def is_place(self, file: SourceFile, node: Node, by_name: bool = False) -> bool:
        """Whether it is surely a device, and no dtype, tensor or unit of length."""
        found = self.types.of(file, node)
        kinds, is_named = values.kinds(found), _is_named_for_device(node)
        if type(node) is cst.IfExp:
            return all(self.is_place(file, part, by_name) for part in (node.body, node.orelse))
        if kinds - {"none"} == {"device"} or (is_named and kinds and kinds <= _PLACES):
            return True
        is_unseen = (
            kinds <= _PLACES | {"unknown", "foreign"} or found - values.NONE == values.GUESSED
        )
        if by_name and is_named and is_unseen:
            return True
        return all(_is_written_device(origin) for _, origin in self._origins(file, node))

    def has_no_effect(self, file: SourceFile, node: Node) -> bool:
        """Whether leaving out this argument of a move leaves out nothing else."""
        if type(node) is not cst.Call:
            is_plain = type(node) not in (cst.Await, cst.Yield, cst.NamedExpr, *tree.COMPREHENSIONS)
            return is_plain and all(self.has_no_effect(file, part) for part in tree.children(node))
        if tree.dotted(node.func) == "next" and len(node.args) == 1:
            weights = node.args[0].value  # as in `next(self.parameters()).device`
            member = weights.func if type(weights) is cst.Call and not weights.args else None
            is_fresh = type(member) is cst.Attribute and member.attr.value in MODULE_MEMBERS
            return is_fresh and tree.is_pure(member)
        api = self.types.table.find(self.types.names.external(file, node.func) or "")
        is_query = bool(api and api.entry.returns in ("device", "bool") and not api.mutates)
        return is_query and all(self.has_no_effect(file, item.value) for item in node.args)

    def choices(self, file: SourceFile, node: Node | None) -> set[Choice]:
        found: set[Choice] = set()
        for where, origin in self._origins(file, node):
            found |= {Choice.OTHER} if origin is None else self._choices(where, origin)
        return found

    def _choices(self, file: SourceFile, node: Node) -> set[Choice]:
        if tree.text_of(node) in _ACCELERATORS:
            return {Choice.DEFAULT}
        if type(node) is cst.IfExp and self._is_availability(file, node.test):
            return self._choices(file, node.body)  # with no accelerator, there is no choice
        if type(node) is cst.Attribute and node.attr.value == "device":
            is_tensors = values.kinds(self.types.of(file, node.value)) == {"tensor"}
            return {Choice.NOTHING if is_tensors else Choice.OTHER}
        if type(node) is cst.Call and self.types.names.external(file, node.func) == "torch.device":
            if node.args and self._is_accelerator(file, node.args[0].value):
                return {Choice.NOTHING}
        return {Choice.OTHER}

    def _is_accelerator(self, file: SourceFile, node: Node) -> bool:
        """Wherever the machine has one."""
        if type(node) is cst.IfExp and self._is_availability(file, node.test):
            node = node.body
        return (tree.text_of(node) or "").partition(":")[0] in _ACCELERATORS

    def _is_availability(self, file: SourceFile, test: Node) -> bool:
        calls = self._origins(file, test)
        names = (type(n) is cst.Call and self.types.names.external(f, n.func) for f, n in calls)
        apis = (self.types.table.find(name or "") for name in names)
        return all(api and api.entry.name == "torch.cuda.is_available" for api in apis)

    def _origins(
        self, file: SourceFile, node: Node | None, depth: int = _DEPTH
    ) -> Iterator[tuple[SourceFile, Node | None]]:
        """The expressions that a variable has its value from; None for one that cannot be seen."""
        bindings = self.types.numbers.sources(file, node)
        if not bindings:
            yield file, node
        for binding in bindings:
            for found in self.types.names.follow(binding):
                if depth and isinstance(found, Binding) and _is_plain_value(found):
                    yield from self._origins(found.scope.file, found.node, depth - 1)
                else:
                    yield file, None

    def is_data(self, file: SourceFile, node: Node, depth: int = _DEPTH) -> bool:
        """Whether a receiver is a tensor, or comes from a batch, and is not seen to be a model."""
        found = self.types.of(file, node)
        if any(map(layers.is_layer, found)) or not depth:
            return False
        if values.tensors(found):
            return True
        if type(node) is cst.Subscript:
            return self.is_data(file, node.value, depth - 1)
        if type(node) is cst.Call and tree.dotted(node.func) == "next":
            return True
        if type(node) is cst.Call and type(node.func) is cst.Attribute:
            return node.func.attr.value in MOVES and self.is_data(file, node.func.value, depth - 1)
        use = file.uses.get(id(node))
        bindings = use.reaching if use else ()
        return bool(bindings) and all(self._holds_data(each, depth - 1) for each in bindings)

    def _holds_data(self, binding: Binding, depth: int) -> bool:
        file = binding.scope.file
        if binding.origin is not Origin.VALUE or binding.node is None:
            return False
        if any(_is_used_as_model(use.scope.file, use.node) for use in binding.uses):
            return False
        return EACH in binding.path or self.is_data(file, binding.node, depth)

    @cached_property
    def other_choice(self) -> Cause | None:
        """The first move of what may be a model that may take the process off the accelerator."""
        for file, access in self.types.members.accesses.get("to", ()):
            call = file.call_of(access)
            if call is None or self.is_data(file, access.value):
                continue
            for argument in call.args:
                kinds = values.kinds(self.types.of(file, argument.value))
                if not kinds <= {"dtype", "bool"} and Choice.OTHER in self.choices(
                    file, argument.value
                ):
                    return Cause(file, call, phrase("may choose another device"))
        return None

    def may_be_intercepted(self, name: str) -> bool:
        """Whether something in the project has a method of this name, or makes its methods up."""
        assigned = (
            self.types.of_binding(binding)
            for file, access in self.types.members.accesses.get(name, ())
            if (binding := file.bindings.get(id(access)))
        )
        is_patched = any(values.kinds(each) & {"function", "method"} for each in assigned)
        own = self.types.members.own_names
        return is_patched or not own.isdisjoint((name, "__getattr__", "__getattribute__"))


def _is_plain_value(binding: Binding) -> bool:
    return binding.origin is Origin.VALUE and binding.node is not None and not binding.path


def _is_written_device(node: Node | None) -> bool:
    if type(node) is cst.IfExp:
        return _is_written_device(node.body) and _is_written_device(node.orelse)
    return bool(_DEVICE.fullmatch(tree.text_of(node) or ""))


def _is_named_for_device(node: Node) -> bool:
    name = node.attr.value if type(node) is cst.Attribute else tree.dotted(node) or ""
    return not {"device", "dev", "gpu", "rank"}.isdisjoint(name.lower().split("_"))


def _is_used_as_model(file: SourceFile, node: Node) -> bool:
    parent = file.parent(node)
    if type(parent) is not cst.Attribute:
        return file.call_of(node) is not None
    if parent.attr.value in MOVES and (move := file.call_of(parent)):
        return type(file.parent(move)) is cst.Expr  # only a model moves in place
    return parent.attr.value in MODULE_MEMBERS - TENSOR_MEMBERS
