"""Whether anything else can see an in-place write, and which views must be linked for it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import get_args

import libcst as cst

from ..phrases import phrase
from . import layers, tree, values
from .flow import destinations
from .inference import Types
from .reach import Reach
from .scopes import EACH, Binding, Origin, SourceFile, Use
from .sharing import Sharing
from .switches import Cause
from .tree import Expression, Node

_KEEPING = ("append", "extend", "insert", "add", "update", "setdefault", "save_for_backward")
_Assignment = cst.Assign | cst.AnnAssign | cst.NamedExpr
_Iteration = cst.For | cst.CompFor
_ASSIGNMENTS: tuple[type[_Assignment], ...] = get_args(_Assignment)
_ITERATIONS: tuple[type[_Iteration], ...] = get_args(_Iteration)
_PASSING = (cst.Arg, cst.Element, cst.StarredElement, cst.DictElement)


@dataclass
class Family:
    """The variables of one function that may share memory with the target of a write."""

    bindings: set[Binding] = field(default_factory=set)
    comes_from_caller: bool = False
    is_shared_outside: bool = False


class Aliases:
    def __init__(self, types: Types, reach: Reach) -> None:
        self.types, self.reach, self.sharing = types, reach, Sharing(types)

    def is_private(
        self,
        file: SourceFile,
        target: Node | None,
        rebinds: str | None = None,
        trust_caller: bool = False,
    ) -> bool:
        """Whether only the variable `rebinds`, if any, could tell that `target` was written."""
        family = self.family(file, target)
        if family.is_shared_outside or (family.comes_from_caller and not trust_caller):
            return False
        own = {id(root) for root in self.sharing.roots(file, target)}
        statement = file.statement_of(target)
        start, end = file.spans[id(statement)]
        # `x += x.mean()` reads the old value on purpose; `x = x + relu(x)` sees the write.
        reads_first = file.is_target(target)
        for binding in family.bindings:
            for use in binding.uses:
                if id(use.node) in own and binding.name == rebinds or _reads_size(file, use.node):
                    continue
                if binding.name == rebinds:
                    if start < use.order <= end and not reads_first:
                        return False
                elif (
                    id(use.node) not in own
                    and use.order > start
                    or self._comes_round(file, statement, binding, use)
                ):
                    return False
        return True

    def _comes_round(
        self, file: SourceFile, statement: Node | None, binding: Binding, use: Use
    ) -> bool:
        """Whether a later turn of a loop reads the variable, with no new value in between."""
        loop = statement
        while (loop := file.enclosing(loop, tree.LOOPS)) is not None:
            start, end = file.spans[id(loop)]
            if start < use.order <= end and not start < binding.order < use.order:
                return True
        return False

    def family(self, file: SourceFile, target: Node | None) -> Family:
        family, scope = Family(), file.scope_of(target)
        statement = file.statement_of(target)
        written = file.spans[id(statement)][0]
        todo: list[Binding] = []

        def add_roots(node: Node | None) -> None:
            family.is_shared_outside |= type(node) is cst.NamedExpr
            family.is_shared_outside |= self.sharing.may_come_from_outside(file, node)
            for root in self.sharing.roots(file, node):
                use = file.uses.get(id(root))
                family.is_shared_outside |= use is None
                todo.extend(use.reaching if use else ())

        add_roots(target)
        while todo:
            if (binding := todo.pop()) in family.bindings:
                continue
            family.bindings.add(binding)
            if binding.origin is Origin.PARAMETER and binding.scope is scope:
                family.comes_from_caller = True
            elif binding.scope is not scope or binding.origin is Origin.OPAQUE:
                family.is_shared_outside = True
                continue
            elif type(binding.node) is cst.AugAssign:
                add_roots(binding.node.target)
            elif binding.origin is Origin.VALUE:
                add_roots(binding.node)
                family.is_shared_outside |= EACH in binding.path
                assignment = file.parent(file.parent(binding.target))
                if type(assignment) is cst.Assign and len(assignment.targets) > 1:
                    todo += self._bound_by(file, assignment, family)
            for use in binding.uses:
                if use.scope is not scope:
                    family.is_shared_outside = True
                elif not binding.order <= written < use.order or self._comes_round(
                    file, statement, binding, use
                ):
                    todo += self._receivers_of(file, use.node, family)
        return family

    def _receivers_of(self, file: SourceFile, node: Node, family: Family) -> list[Binding]:
        """The variables that this use hands its memory to."""
        while True:
            parent = file.parent(node)
            holder = file.parent(parent) if type(parent) in _PASSING else parent
            if type(holder) is cst.Attribute and (call := file.call_of(holder)):
                holder = call
            if tree.is_any(holder, _ASSIGNMENTS) and holder.value is node:
                return self._bound_by(file, holder, family)
            if (
                type(holder) is cst.AugAssign
                and holder.target is node
                and id(holder) in file.bindings
            ):
                return [file.bindings[id(holder)]]  # the same memory, under a new binding
            if tree.is_any(holder, _ITERATIONS) and holder.iter is node:
                return self._bound_by(file, holder, family)
            is_kept = (
                type(parent) is cst.Arg
                and type(holder) is cst.Call
                and type(holder.func) is cst.Attribute
                and holder.func.attr.value in _KEEPING
                and not values.tensors(self.types.of(file, holder.func.value))
                and not self.types.names.external(file, holder.func)
            )
            if is_kept or type(holder) is cst.Yield:
                family.is_shared_outside = True
            operands = () if is_kept else self.sharing.operands(file, holder)
            if holder is None or not any(part is node for part in operands):
                return []
            node = holder

    def _bound_by(
        self, file: SourceFile, holder: _Assignment | _Iteration, family: Family
    ) -> list[Binding]:
        targets = (
            [t.target for t in holder.targets]
            if isinstance(holder, cst.Assign)
            else [holder.target]
        )
        found = []
        for target in (part for whole in targets for part in _unpacked(whole)):
            if type(target) is cst.Name:
                found.append(file.bindings[id(target)])
            elif type(target) is not cst.Subscript or not values.is_tensor(
                self.types.of(file, target.value)
            ):
                family.is_shared_outside = True
        return found

    def is_harmless_in_place(self, file: SourceFile, construction: cst.Call) -> bool:
        """Whether nothing can see that this layer, made with `inplace=True`, writes its input."""
        places = destinations(self.types, file, construction)
        return all(_only_tests(*place) or self._is_harmless_at(*place) for place in places)

    def _is_harmless_at(self, file: SourceFile, layer: Node) -> bool:
        if call := file.call_of(layer):
            argument = call.args[0].value if call.args else None
            return argument is not None and self.is_private(file, argument, rebound_by(file, call))
        return self._follows_fresh_layer(file, layer)

    def _follows_fresh_layer(self, file: SourceFile, layer: Node) -> bool:
        for earlier in self._earlier_layers(file, layer):
            if self.sharing.is_fresh_construction(file, earlier):
                return True
        return False

    def _earlier_layers(self, file: SourceFile, layer: Node) -> Iterator[Node]:
        """Those that surely come before it in the same chain of layers."""
        item = file.parent(layer)
        holder = file.parent(item)
        if holder and _named_layer(holder):
            yield from filter(None, map(_named_layer, self._earlier_layers(file, holder)))
        elif type(holder) is cst.List or (
            type(holder) is cst.Call and self.sharing.is_sequential(file, holder)
        ):
            for other in getattr(holder, "elements", None) or getattr(holder, "args", ()):
                if other is item:
                    break
                yield other.value
        elif chain := _appended_to(holder):
            statement = file.statement_of(holder)
            while statement is not None and type(statement) not in (cst.FunctionDef, cst.ClassDef):
                for before in _statements_before(file, statement):
                    call = getattr(before.body[0], "value", None)
                    if type(call) is cst.Call and _appended_to(call) == chain:
                        yield call.args[-1].value
                    elif type(call) is cst.List and _assigns(before.body[0], chain):
                        yield from (element.value for element in call.elements)
                statement = file.enclosing(statement, tree.STATEMENTS)

    def tap_on(self, file: SourceFile, construction: cst.Call) -> Cause | None:
        """Code that may keep a layer's output, while this one, next in a chain, writes it."""
        places = destinations(self.types, file, construction)
        is_held_alone = all(
            where.call_of(node) or _only_tests(where, node) for where, node in places
        )
        return self.types.switches.set_by_apis.get("hooks") or (
            None if is_held_alone else self._tap
        )

    @cached_property
    def _tap(self) -> Cause | None:
        for file, call in self.types.switches.nodes(cst.Call):
            use = file.uses.get(id(call.func))
            is_item = type(call.func) is cst.Subscript or (
                use is not None and any(EACH in binding.path for binding in use.reaching)
            )
            if not (is_item and call.args) or self.sharing.makes_fresh(file, call.func):
                continue
            callee, argument = self.types.of(file, call.func), call.args[0].value
            may_be_layer = values.is_open(callee) or any(map(layers.is_layer, callee))
            if may_be_layer and self.reach.may_be_tensor(file, argument):
                if not self.is_private(file, argument, rebound_by(file, call), trust_caller=True):
                    return Cause(file, call, phrase("runs layers one by one, and keeps an input"))
        return None


def rebound_by(file: SourceFile, call: cst.Call) -> str | None:
    """The variable that takes the statement's value, as `x` does in `x = pool(relu(x))`."""
    statement = file.statement_of(call)
    small = statement.body[0] if type(statement) is cst.SimpleStatementLine else None
    if type(small) is cst.Assign and type(small.targets[0].target) is cst.Name:
        return small.targets[0].target.value
    return None


def _reads_size(file: SourceFile, node: Node) -> bool:
    parent = file.parent(node)
    return type(parent) is cst.Attribute and parent.attr.value in ("shape", "size", "dim", "device")


def _only_tests(file: SourceFile, node: Node) -> bool:
    parent = file.parent(node)
    return type(parent) is cst.Comparison or getattr(parent, "test", None) is node


def _unpacked(target: Node) -> Iterator[Node]:
    if tree.is_any(target, tree.DISPLAYS):
        for element in target.elements:
            yield from _unpacked(element.value)
    else:
        yield target


def _named_layer(node: Node) -> Expression | None:
    """The layer of a pair with its name."""
    if type(node) is not cst.Tuple or len(node.elements) != 2:
        return None
    name, layer = (element.value for element in node.elements)
    return None if type(name) is cst.Call else layer


def _appended_to(call: Node | None) -> str | None:
    member = tree.method_of(call, "append", "add_module")
    return tree.dotted(member.value) if member and type(call) is cst.Call and call.args else None


def _assigns(statement: Node, name: str) -> bool:
    target = statement.targets[0].target if type(statement) is cst.Assign else None
    return tree.dotted(target or getattr(statement, "target", None)) == name


def _statements_before(file: SourceFile, statement: Node) -> Iterator[cst.SimpleStatementLine]:
    for other in file.block_around(statement):
        if other is statement:
            return
        if type(other) is cst.SimpleStatementLine:
            yield other
