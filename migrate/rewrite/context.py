"""The state of one file's conversion: what has been emitted, and what must be reported."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import libcst as cst

from ..analysis.project import Project
from ..analysis.scopes import Binding, Origin, Scope, SourceFile
from ..analysis.switches import Cause
from ..analysis.tree import Node
from ..analysis.values import Type
from ..maps.entries import PLACEHOLDER, SUPPORT
from ..maps.table import is_replaced
from ..report.findings import NOTE, Code
from . import autocast, positions, syntax

# What each root of a target stands for, and so how it is written when the user has taken its name.
MEANINGS = {
    "ms": "mindspore",
    "ops": "mindspore.ops",
    "nn": "mindspore.nn",
    "mint": "mindspore.mint",
    "init": "mindspore.common.initializer",
    "np": "numpy",
    "math": "math",
    SUPPORT: SUPPORT,
}
_SLOT = "_tomind_"

_COMPLEX_MAKERS = (
    *("torch.cdouble", "torch.cfloat", "torch.complex", "torch.fft."),
    *("torch.polar", "torch.stft", "torch.view_as_complex"),
)


@dataclass(frozen=True)
class Options:
    grad: str = "auto"
    style: str = "auto"
    target: str | None = None  # the device whose missing APIs are flagged
    jit: bool = False  # write models so that they compile, and flag what will not
    maps: tuple[Path, ...] = ()
    strict: bool = False  # let an internal error raise, as tests want


class Remark(NamedTuple):
    """A finding that has no position yet."""

    node: Node
    code: Code
    api: str
    message: str
    advice: str


class Need(NamedTuple):
    """An emitted name, the import that it needs, and where it is used."""

    node: Node
    module: str
    member: str | None
    at: Node


@dataclass
class Context:
    project: Project
    file: SourceFile
    options: Options
    at: Node = None  # the original node that is being rewritten
    remarks: list[Remark] = field(default_factory=list)
    comments: dict[int, list[str]] = field(default_factory=dict)  # by original statement
    needs: dict[int, Need] = field(default_factory=dict)
    quoted: dict[int, tuple[Node, Node]] = field(default_factory=dict)  # a new string, and its code
    bare_names: dict[str, str] = field(default_factory=dict)
    # Each new statement, kept alive so that its id stays its own, and the one that it came from.
    origins: dict[int, tuple[Node, Node]] = field(default_factory=dict)
    reached: set[object] = field(default_factory=set)  # the cases and rules that were applied
    cases: dict[int, int] = field(default_factory=dict)  # by original node: its case's number
    import_sites: list[Node] = field(default_factory=list)  # the lines that imported PyTorch
    in_graph: set[object] = field(default_factory=set)  # the needs that were checked for --jit
    on_target: set[object] = field(default_factory=set)  # the needs and APIs checked for --target
    hoisted: dict[int, list[Node]] = field(default_factory=dict)  # to go above a statement
    starts_tape: bool = False
    needs_start_up: bool = False  # it relies on what importing the support package sets up
    # Converts a node once more, with no findings, for a second mention of it.
    rewrite_again: Callable[[Node], Node] = lambda node: node

    def __post_init__(self) -> None:
        self.table, self.types = self.project.table, self.project.types
        self.meanings = MEANINGS | self.table.imports

    def at_file(self, file: SourceFile) -> "Context":
        """For a look at another file. What is noted in it is not reported."""
        return Context(self.project, file, self.options)

    def type_of(self, node: Node) -> Type:
        found = self.types.of(self.file, node)
        return autocast.widened(found) if self.autocast else found

    @cached_property
    def autocast(self) -> Cause | None:
        return autocast.cause(self)

    def external(self, node: Node) -> str | None:
        return self.project.names.external(self.file, node)

    @cached_property
    def imports_torch(self) -> bool:
        return self.project.reach.imports_torch(self.file)

    @cached_property
    def makes_complex(self) -> bool:
        names = (self.external(node) or "" for node in self.file.nodes[cst.Attribute])
        return any(name.startswith(_COMPLEX_MAKERS) for name in names)

    def may_be_tensor(self, node: Node) -> bool:
        return self.project.reach.may_be_tensor(self.file, node)

    def blame(self, api: str, cause: Cause | None) -> bool:
        """Note the line elsewhere that decides how this one converts, if there is one."""
        if cause is not None:
            message = f"it uses the support package, since {self.place_of(cause)} {cause.what}"
            self.remark(Code.ELSEWHERE, api, message)
        return cause is not None

    def place_of(self, cause: Cause) -> str:
        key, known = id(cause.node), self.project.lines
        if key not in known:
            known[key] = positions.render(cause.file.module, {key})[1][key][0]
        return f"{cause.file.path}:{known[key]}"

    def remark(self, code: Code, api: str, message: str, advice: str = "", at: Node = None) -> None:
        """A message that needs a person reads `what differs; what to do`."""
        node = at or self.at
        differs, _, remedy = (message, "", "") if code.severity == NOTE else message.partition("; ")
        advice = "; ".join(filter(None, (remedy, advice)))
        self.remarks.append(Remark(node, code, api, differs, advice))
        if code.severity != NOTE:
            text = " ".join(f"# tomind: {code.label} {api}: {message}".split())
            comments = self.comments.setdefault(id(self.line_owner(node)), [])
            # In ASCII, which every source encoding can hold.
            if (text := re.sub("[^ -~]", "?", text)) not in comments:
                comments.append(text)

    def line_owner(self, node: Node) -> Node:
        statement = self.file.statement_of(node)
        while type(statement) is cst.If and type(self.file.parent(statement)) is cst.If:
            statement = self.file.parent(statement)  # an `elif`
        return statement

    def came_from(self, new: Node, old: Node) -> Node:
        self.origins[id(new)] = new, self.origins.get(id(old), (old, old))[1]
        return new

    def emit(self, template: str, slots: Mapping[str, Node] | None = None) -> Node:
        """An expression from a template such as `ops.abs($x)`, noting the imports it needs."""
        parsed = syntax.parse_expression(PLACEHOLDER.sub(rf"{_SLOT}\1", template))
        return self._filled(parsed, None, slots or {})

    def _filled(self, node: Node, parent: Node, slots: Mapping[str, Node]) -> Node:
        if type(node) is cst.Name:
            if node.value.startswith(_SLOT):
                value = slots[node.value.removeprefix(_SLOT)]
                return syntax.in_place_of(node, value, parent) if parent or node.lpar else value
            return self._root(node.value) if node.value in self.meanings else node
        filled = syntax.map_children(node, lambda child: self._filled(child, node, slots))
        if type(filled) is cst.Arg and filled.star == "*" and type(filled.value) is cst.Tuple:
            return [
                cst.Arg(item.value, star="*" if type(item) is cst.StarredElement else "")
                for item in filled.value.elements
            ]
        if type(filled) is cst.StarredElement and type(filled.value) is cst.Tuple:
            return [
                item.with_changes(comma=cst.MaybeSentinel.DEFAULT) for item in filled.value.elements
            ]
        if type(filled) is cst.Tuple and len(filled.elements) < len(node.elements):
            *others, last = filled.elements
            last = last.with_changes(comma=cst.MaybeSentinel.DEFAULT)
            return filled.with_changes(elements=[*others, last])
        if type(filled) is cst.Subscript and type(filled.value) is cst.Tuple:
            return syntax.item_of_display(filled)
        return filled

    def _root(self, root: str) -> Node:
        meaning = self.meanings[root]
        if root in self._taken:
            package, *path = meaning.split(".")
            node = self.imported_name(package, package)
            for step in path:
                node = cst.Attribute(node, cst.Name(step))
            return node
        module, _, member = meaning.rpartition(".")
        if module and member == root:
            return self.imported_name(root, module, member)
        return self.imported_name(root, meaning)

    def imported_name(self, name: str, module: str, member: str | None = None) -> Node:
        node = cst.Name(name)
        self.needs[id(node)] = Need(node, module, member, self.at)
        return node

    def support(self, name: str, *arguments: Node) -> Node:
        """A call of a support function."""
        return cst.Call(self.emit(f"{SUPPORT}.{name}"), [syntax.argument(a) for a in arguments])

    def unsupported(self, code: Code, api: str) -> Node:
        return self.support("unsupported", syntax.string(code.label), syntax.string(api))

    @cached_property
    def _taken(self) -> set[str]:
        """The roots whose names mean something else somewhere in this file."""
        names = self.project.names
        meant = [
            (binding.name, names.follow(binding))
            for binding in self.file.bindings.values()
            if binding.name in self.meanings and not binding.scope.is_class
        ]
        meant += [
            (use.node.value, names.referents(self.file, use.node))
            for use in self.file.uses.values()
            if use.node.value in self.meanings and not use.reaching
        ]
        return {
            root
            for root, referents in meant
            for found in referents
            if not (isinstance(found, str) and (found == self.meanings[root] or is_replaced(found)))
        }

    def is_imported(self, name: str, meaning: str, scope: Scope | None) -> bool:
        """Whether the user already imports this under this name."""
        while scope and name not in scope.bindings:
            scope = scope.parent
        bindings: list[Binding] = scope.bindings[name] if scope else []
        return any(
            b.origin is Origin.IMPORT and self.project.names.follow(b) == [meaning]
            for b in bindings
        )
