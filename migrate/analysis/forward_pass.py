"""The statements that hold the whole forward pass of a `backward()`, where that can be proved."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import libcst as cst

from ..maps.entries import Entry
from ..phrases import phrase
from . import tree, values
from .classes import in_order
from .history import History
from .inference import Types
from .layout import is_dependency
from .results import called_methods
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Expression, Node

_NOT_MOVABLE = (cst.Return, cst.Yield, cst.Await, cst.Global, cst.Nonlocal, cst.Del, cst.AnnAssign)


@dataclass
class ForwardPass:
    call: cst.Call  # of backward()
    statements: list[tree.Line]  # the last is the one that calls backward()
    cells: list[Expression]  # the modules that they call


class Unproved(Exception):
    """Its message says why the tape is needed."""


def is_backward(types: Types, file: SourceFile, call: cst.Call) -> bool:
    member = call.func
    if type(member) is not cst.Attribute or member.attr.value != "backward":
        return False
    if types.names.referents(file, member):
        return False
    return types.members.receiver(types.of(file, member.value), "backward", call).tensor


def _entry(types: Types, file: SourceFile, call: cst.Call) -> Entry | None:
    name = types.names.external(file, call.func)
    api = types.table.find(name) if name else None
    return api.entry if api else None


def needs_tape(types: Types, file: SourceFile, call: cst.Call) -> bool:
    entry = _entry(types, file, call)
    return bool(entry and entry.sets in ("tape", "second_order"))


def keeps_graph(types: Types, file: SourceFile, call: cst.Call) -> bool:
    """Whether the call finds a gradient that may be differentiated in turn."""
    entry = _entry(types, file, call)
    if entry and entry.sets == "second_order":
        return True
    # Of any call, since `partial` or a wrapper may pass it on.
    flag = tree.keyword_argument(call, "create_graph")
    if is_dependency(file.path):  # a flag that it passes on is set by the project, and seen there
        return tree.literal(flag) == "True"
    if flag is not None:
        return tree.literal(flag) != "False"
    takes_flag = entry and "create_graph" in entry.signature.parameters
    if not (takes_flag or is_backward(types, file, call)):
        return False
    return len(tree.positional_arguments(call)) > 2 or any(a.star for a in call.args)


class ForwardPasses:
    def __init__(self, types: Types, history: History) -> None:
        self.types, self.history = types, history
        self.found: dict[int, ForwardPass] = {}  # by the call of backward
        self.obstacles: dict[int, str] = {}
        self.callees: set[Scope] = set()  # the functions that a forward pass is seen to run
        for file, member in types.members.accesses.get("backward", ()):
            if (call := file.call_of(member)) and is_backward(types, file, call):
                try:
                    self.found[id(call)] = self._prove(file, call)
                except Unproved as obstacle:
                    self.obstacles[id(call)] = str(obstacle)

    def _prove(self, file: SourceFile, call: cst.Call) -> ForwardPass:
        statement, scope = file.statement_of(call), file.scope_of(call)
        if call.args:
            raise Unproved(phrase("it has arguments"))
        is_line = type(statement) is cst.SimpleStatementLine and len(statement.body) == 1
        if not is_line or type(file.parent(call)) is not cst.Expr or scope.is_class:
            raise Unproved(phrase("it is not a statement of its own"))
        block = list(file.block_around(statement))
        block = block[: next(i for i, other in enumerate(block) if other is statement) + 1]
        start = checked = len(block)
        start -= 1
        while start < checked:
            checked -= 1
            start = min(start, self._earliest_needed(file, block, block[checked]))
        statements = block[start:]
        comments = (above.comment for line in statements[1:] for above in line.leading_lines)
        if any(comment and comment.value.startswith("# %%") for comment in comments):
            raise Unproved(phrase("the forward pass starts in an earlier cell"))
        nodes = [node for line in statements for node in tree.descendants(line)]
        if not all(self._is_movable(file, node, statements) for node in nodes):
            raise Unproved(
                phrase("the forward pass holds a statement that cannot move into a function")
            )
        self._check_callees(file, nodes)
        cells = self._cells(file, nodes, file.spans[id(statements[0])][0])
        if not cells:
            raise Unproved(phrase("no module is called by name before it"))
        return ForwardPass(call, statements, cells)

    def _earliest_needed(self, file: SourceFile, block: list[tree.Line], statement: Node) -> int:
        earliest = len(block)
        first, last = file.spans[id(block[0])][0], file.spans[id(statement)][1]
        for node in tree.descendants(statement):
            use = file.uses.get(id(node))
            for binding in self._bindings_read(file, node):
                if self.history.is_safe(binding):
                    continue
                is_local = use is not None and binding.scope.file is file
                if (
                    is_local
                    and binding.origin is Origin.PARAMETER
                    and first < binding.order <= last
                ):
                    continue  # of a lambda
                if not (is_local and first < binding.order <= last):
                    raise Unproved(
                        phrase(
                            "`{code}` may come from an earlier forward pass",
                            code=tree.code_of(node),
                        )
                    )
                owner = next(
                    i for i, s in enumerate(block) if binding.order <= file.spans[id(s)][1]
                )
                earliest = min(earliest, owner)
        return earliest

    def _bindings_read(self, file: SourceFile, node: Node) -> list[Binding]:
        if type(node) not in (cst.Name, cst.Attribute) or id(node) in file.bindings:
            return []
        if referents := self.types.names.referents(file, node):
            return [referent for referent in referents if isinstance(referent, Binding)]
        if type(node) is not cst.Attribute:
            return []
        return self.history.attribute_bindings(self.types.of(file, node.value), node.attr.value)

    def _is_movable(self, file: SourceFile, node: Node, statements: list[tree.Line]) -> bool:
        if type(node) in (cst.Break, cst.Continue):
            loop = file.enclosing(node, tree.LOOPS)
            return (
                file.spans[id(loop)][0] >= file.spans[id(statements[0])][0]
                and file.spans[id(loop)][1] <= file.spans[id(statements[-1])][1]
            )
        if type(node) is cst.Attribute and node.attr.value in ("backward", "step", "grad"):
            return file.statement_of(node) is statements[-1]
        is_scoped = type(node) is cst.Name and node.value in ("super", "locals", "vars")
        return not is_scoped and type(node) not in _NOT_MOVABLE

    def _check_callees(self, file: SourceFile, nodes: list[Node]) -> None:
        """What a function that is called reads from outside itself must be constant too."""
        todo = [
            scope for cls in self.types.classes if cls.is_module for scope in called_methods(cls)
        ]
        todo += self._called(file, nodes)
        seen: set[Scope] = set()
        while todo:
            if (scope := todo.pop()) in seen:
                continue
            seen.add(scope)
            self.callees.add(scope)
            inside = list(scope.inner_nodes())
            todo += self._called(scope.file, inside)
            for node in inside:
                for binding in self._bindings_read(scope.file, node):
                    is_own = type(node) is cst.Name and _is_within(binding.scope, scope)
                    if not is_own and not self.history.is_safe(binding):
                        raise Unproved(
                            phrase(
                                "`{code}` may keep an earlier forward pass", code=tree.code_of(node)
                            )
                        )

    def _called(self, file: SourceFile, nodes: list[Node]) -> Iterator[Scope]:
        for node in nodes:
            callee = self.types.of(file, node.func) if type(node) is cst.Call else values.NOTHING
            for kind, detail in in_order(callee):
                if kind in ("function", "method"):
                    yield detail
                elif kind == "instance":
                    yield from called_methods(detail)

    def _cells(self, file: SourceFile, nodes: list[Node], start: int) -> list[Expression]:
        found: dict[str, Expression] = {}
        for call in reversed([node for node in nodes if type(node) is cst.Call]):
            callee, name = self.types.of(file, call.func), tree.dotted(call.func)
            if name is None or not callee or not all(map(_has_weights, callee)):
                continue
            root = call.func
            while type(root) is cst.Attribute:
                root = root.value
            use = file.uses[id(root)]
            if all(b.order <= start or b.scope is not use.scope for b in use.reaching):
                found.setdefault(name, call.func)
        return list(found.values())


def _is_within(scope: Scope | None, outer: Scope) -> bool:
    while scope is not None and scope is not outer:
        scope = scope.parent
    return scope is outer


def _has_weights(callee: values.Atom) -> bool:
    kind, detail = callee
    if kind == "made":
        return bool(detail.kind == "layer" and not detail.name.endswith("Loss"))
    return kind == "module" or (kind == "instance" and detail.is_module)
