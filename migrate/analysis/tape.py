"""The lines that need MindSpore's tape, and the files that may share a process with each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import libcst as cst

from ..phrases import phrase
from . import tree, values
from .forward_pass import ForwardPasses, is_backward, needs_tape
from .history import holds_tensors, is_seen_tracked
from .layout import is_dependency
from .members import WEIGHTS
from .reach import Reach
from .scopes import Origin, SourceFile
from .switches import Cause
from .tree import Node, Statement

_READS = ("requires_grad", "grad_fn", "is_leaf")
_LISTS_OF_WEIGHTS = ("parameters", "named_parameters", "params")


class Tape:
    def __init__(self, passes: ForwardPasses, reach: Reach, is_forced: bool) -> None:
        self.types, self.history, self.reach = passes.types, passes.history, reach
        self.files = list(self.types.names.files.values())
        # By node. A read needs the tape for its own answer; the others change what a pass does.
        self.reads = {id(cause.node): cause for cause in self._reads()}
        self.inputs = {id(cause.node): cause for cause in self._inputs()}
        self.calls = {
            id(call): Cause(file, call, phrase("needs it"))
            for file in self.files
            for call in file.nodes[cst.Call]
            if id(call) in passes.obstacles
            or (is_forced and is_backward(self.types, file, call))
            or needs_tape(self.types, file, call)
        }
        self._every = [*self.calls.values(), *self.inputs.values(), *self.reads.values()]

    def cause_for(self, file: SourceFile) -> Cause | None:
        """Why the tape is on in some process that runs this file."""
        return self._causes.get(file)

    def input_for(self, file: SourceFile) -> Cause | None:
        return self._inputs_nearby.get(file)

    def early_work(self, file: SourceFile) -> Node | None:
        """What importing the file computes, that needs the tape before any import starts it."""
        if is_dependency(file.path) or file not in self._causes or file in self._started_by_imports:
            return None
        return self._first_work(file)

    @cached_property
    def _causes(self) -> dict[SourceFile, Cause]:
        return self._in_one_process([*self._every, *self.types.switches.beside_dependency.values()])

    @cached_property
    def _inputs_nearby(self) -> dict[SourceFile, Cause]:
        return self._in_one_process(self.inputs.values())

    def _in_one_process(self, causes: Iterable[Cause]) -> dict[SourceFile, Cause]:
        """The files that import a cause, and then all that those import."""
        found = _by_file(causes)
        if not found:
            return {}
        imported = {file: [other for _, other in self._imports(file)] for file in self.files}
        return _spread(_spread(found, _reversed(imported)), imported)

    @cached_property
    def _started_by_imports(self) -> dict[SourceFile, Cause]:
        opening = {file: list(self._opening_imports(file)) for file in self._causes}
        return _spread(_by_file(self._every), _reversed(opening))

    def _opening_imports(self, file: SourceFile) -> Iterator[SourceFile]:
        work = self._first_work(file)
        for line, other in self._imports(file):
            if file.parent(line) is file.module and (
                work is None or file.spans[id(line)] < file.spans[id(file.statement_of(work))]
            ):
                yield other

    def _imports(self, file: SourceFile) -> Iterator[tuple[Statement | None, SourceFile]]:
        names = self.types.names
        for node in file.imports:
            for path in names.layout.imported_by(file.path, _on_one_line(node).encode()):
                if path is not None and path in names.files:
                    yield file.statement_of(node), names.files[path]

    def _first_work(self, file: SourceFile) -> Node | None:
        at_import = (
            node
            for kind in (cst.Call, cst.BinaryOperation, cst.Subscript, cst.Attribute)
            for node in file.nodes[kind]
            if not file.enclosing(node, (cst.FunctionDef, cst.Lambda, cst.Decorator))
        )
        found = [node for node in at_import if self._may_record(file, node)]
        return min(found, key=lambda node: file.spans[id(file.statement_of(node))], default=None)

    def _may_record(self, file: SourceFile, node: Node) -> bool:
        result = self.types.of(file, node)
        if values.tensors(result) and not all(f.parameter for f in values.tensors(result)):
            if is_seen_tracked(self.types, file, node):
                return True
        if type(node) is not cst.Call:
            return False
        callee = self.types.of(file, node.func)
        if any(cls.is_module for cls in values.details(callee, "class")):
            return True
        is_for_effect = type(file.parent(node)) is cst.Expr
        is_own = values.kinds(callee) & {"function", "method", "instance"}
        return bool(is_own) and (
            is_for_effect or holds_tensors(result) or "instance" in values.kinds(result)
        )

    def _members(self, *names: str) -> Iterator[tuple[SourceFile, cst.Attribute]]:
        """The uses of these members on what may be a tensor, and is no weight."""
        for name in names:
            for file, access in self.types.members.accesses.get(name, ()):
                owner = self.types.of(file, access.value)
                if (
                    values.may_be_tensor(owner)
                    and not self.types.names.referents(file, access)
                    and not self._is_weight(file, access.value)
                ):
                    yield file, access

    def _reads(self) -> Iterator[Cause]:
        for file, access in self._members(*_READS):
            if file.is_target(access) or file.call_of(access):
                continue
            if not self.reach.may_be_tensor(file, access.value):
                continue
            history, owner = self.history, access.value
            if history.is_quiet(file, owner) or not history.is_untracked(file, owner):
                yield Cause(file, access, phrase("reads `{value}`", value=access.attr.value))

    def _inputs(self) -> Iterator[Cause]:
        """Where anything but a weight is made to get a gradient.

        For a value of unknown type, the support package starts the tape if it is a tensor.
        """
        for file, access in self._members("retain_grad"):
            yield Cause(file, access, phrase("retains a gradient"))
        for file, access in self._members("requires_grad_", "requires_grad"):
            call, stored = file.call_of(access), file.bindings.get(id(access))
            flag = stored.node if stored else call.args[0].value if call and call.args else None
            facts = values.tensors(self.types.of(file, access.value))
            if (call or stored) and tree.literal(flag) != "False":
                if any(not (known.parameter or known.guessed) for known in facts):
                    yield Cause(file, access, phrase("takes the gradient of an input"))
        for file in self.files:
            for call in file.nodes[cst.Call]:
                flag = tree.keyword_argument(call, "requires_grad")
                if flag is None or tree.literal(flag) == "False":
                    continue
                made = values.tensors(self.types.of(file, call))
                outer = file.parent(file.parent(call))
                is_wrapped = type(outer) is cst.Call and self._is_weight(file, outer)
                if not (all(known.parameter for known in made) or is_wrapped):
                    yield Cause(file, call, phrase("takes the gradient of an input"))

    def _is_weight(self, file: SourceFile, node: Node) -> bool:
        found = self.types.of(file, node)
        if values.is_tensor(found) and all(facts.parameter for facts in values.tensors(found)):
            return True
        if type(node) is cst.Attribute:
            return node.attr.value in WEIGHTS
        use = file.uses.get(id(node))
        if not (use and use.reaching):
            return False
        # As in `for p in group["params"]`, and `filter(lambda p: ..., net.parameters())`.
        sources = (
            binding.node
            if binding.origin is Origin.VALUE and binding.path
            else type(binding.scope.node) is cst.Lambda
            and file.enclosing(binding.scope.node, (cst.Call,))
            for binding in use.reaching
        )
        return all(source and _lists_weights(source) for source in sources)


def _on_one_line(node: tree.Import) -> str:
    aliases = () if isinstance(node.names, cst.ImportStar) else node.names
    listed = f"import {', '.join(tree.dotted(alias.name) or '' for alias in aliases)}"
    if isinstance(node, cst.Import):
        return listed
    return f"from {'.' * len(node.relative)}{tree.dotted(node.module) or ''} {listed}"


def _lists_weights(node: Node) -> bool:
    words = (
        part.attr.value if type(part) is cst.Attribute else tree.text_of(part)
        for part in tree.descendants(node)
    )
    return any(word in _LISTS_OF_WEIGHTS for word in words)


def _by_file(causes: Iterable[Cause]) -> dict[SourceFile, Cause]:
    found: dict[SourceFile, Cause] = {}
    for cause in causes:
        found.setdefault(cause.file, cause)
    return found


def _reversed(edges: Mapping[SourceFile, list[SourceFile]]) -> dict[SourceFile, list[SourceFile]]:
    found = defaultdict(list)
    for file, others in edges.items():
        for other in others:
            found[other].append(file)
    return found


def _spread(
    start: Mapping[SourceFile, Cause], edges: Mapping[SourceFile, list[SourceFile]]
) -> dict[SourceFile, Cause]:
    """Each file that the edges lead to gets the nearest cause."""
    found, todo = dict(start), list(start)
    for file in todo:
        for other in edges.get(file, ()):
            if other not in found:
                found[other] = found[file]
                todo.append(other)
    return found
