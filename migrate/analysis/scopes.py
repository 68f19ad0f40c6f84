"""Scopes, the bindings of names in them, and the uses that each binding reaches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import Any, NamedTuple, Protocol, cast

import libcst as cst

from .tree import (
    STATEMENTS,
    Expression,
    Function,
    Import,
    Kind,
    Line,
    Node,
    Statement,
    descendants,
    is_any,
    lines_of,
)

EACH = "each"  # a step in Binding.path: one item of an iterable
REST = "rest"  # the starred part of an unpacking


class Origin(Enum):
    IMPORT = auto()
    VALUE = auto()  # assignment, loop or unpacking: `node` is the value, `path` leads into it
    AUGMENTED = auto()
    PARAMETER = auto()
    FUNCTION = auto()
    CLASS = auto()
    OPAQUE = auto()
    MERGE = auto()  # where branches join


@dataclass(eq=False, slots=True)
class Scope:
    file: SourceFile
    node: cst.Module | cst.ClassDef | Function
    parent: Scope | None
    number: int = 0  # among those of its file
    parameters: Sequence[cst.Param] = ()
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    declared_outer: dict[str, bool] = field(default_factory=dict)  # True for `global`
    written_from_inside: dict[str, list[Binding]] = field(default_factory=dict)
    star_imports: list[Imported] = field(default_factory=list)
    results: list[Expression | None] = field(default_factory=list)  # None for a bare `return`
    yields: list[Node | None] = field(default_factory=list)

    @property
    def is_class(self) -> bool:
        return type(self.node) is cst.ClassDef

    def inner_nodes(self) -> Iterator[Node]:
        """Those of a definition's body."""
        return descendants(self.node.body if isinstance(self.node.body, Node) else None)


@dataclass(frozen=True)
class Imported:
    """`from <dots><module> import <member>`, or with no member the module itself."""

    level: int
    module: str
    member: str | None = None


class Guard(NamedTuple):
    """A call such as `isinstance(x, Tensor)`, and what it gave on the way to a use of `x`."""

    test: cst.Call | cst.BooleanOperation
    holds: bool


@dataclass(eq=False, slots=True)
class Binding:
    name: str
    origin: Origin
    scope: Scope
    node: Node | None = None
    target: Node | None = None
    order: int = 0
    path: tuple[int | str, ...] = ()
    annotation: Expression | None = None
    imported: Imported | None = None
    merged: tuple[Binding, ...] = ()
    guard: Guard | None = None  # on a MERGE of one binding
    uses: list[Use] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Use:
    node: cst.Name
    scope: Scope
    order: int
    reaching: Sequence[Binding] = ()
    narrowed: Binding | None = None  # the MERGE that reaches it, if a guard is on some path


class NodesByKind(Protocol):
    def __getitem__(self, kind: type[Kind], /) -> list[Kind]: ...


@dataclass(eq=False)
class SourceFile:
    path: PurePosixPath
    module: cst.Module
    has_comments: bool
    scope: Scope = field(init=False)
    parents: Mapping[int, Node] = field(default_factory=dict)
    uses: Mapping[int, Use] = field(default_factory=dict)
    bindings: dict[int, Binding] = field(default_factory=dict)  # by the node that binds
    scopes: dict[int, Scope] = field(default_factory=dict)
    spans: Mapping[int, tuple[int, int]] = field(default_factory=dict)  # of statements, in `order`
    nodes: NodesByKind = field(default_factory=lambda: defaultdict[type, list[Any]](list))

    @property
    def imports(self) -> list[Import]:
        return [*self.nodes[cst.Import], *self.nodes[cst.ImportFrom]]

    def parent(self, node: Node | None) -> Node | None:
        return self.parents.get(id(node))

    def enclosing(self, node: Node | None, kinds: Collection[type[Kind]]) -> Kind | None:
        """The nearest ancestor of one of these kinds."""
        while (node := self.parents.get(id(node))) is not None and type(node) not in kinds:
            pass
        return cast("Kind | None", node)

    def statement_of(self, node: Node | None) -> Statement | None:
        return node if is_any(node, STATEMENTS) else self.enclosing(node, STATEMENTS)

    def block_around(self, statement: Node | None) -> Sequence[Line]:
        """The statements among which it stands. An `elif` has none."""
        block = self.parent(statement)
        return (
            lines_of(block) if type(block) is cst.IndentedBlock or type(block) is cst.Module else ()
        )

    def scope_of(self, node: Node | None) -> Scope:
        """The scope in which the node is evaluated; a default or a decorator is outside."""
        while (parent := self.parents.get(id(node))) is not None:
            if (scope := self.scopes.get(id(parent))) and node is scope.node.body:
                return scope
            node = parent
        return self.scope

    def call_of(self, node: Node | None) -> cst.Call | None:
        """The call whose function this is."""
        parent = self.parents.get(id(node))
        return parent if type(parent) is cst.Call and parent.func is node else None

    def call_given(self, node: Node | None) -> cst.Call | None:
        """The call that has this as its first argument."""
        call = self.parents.get(id(self.parents.get(id(node))))
        return call if type(call) is cst.Call and call.args and call.args[0].value is node else None

    def is_target(self, node: Node | None) -> bool:
        """Whether the node is assigned to or deleted, and not read."""
        parent = self.parents.get(id(node))
        if type(parent) in (cst.Element, cst.StarredElement):
            return self.is_target(self.parent(parent))
        return type(parent) is cst.AsName or getattr(parent, "target", None) is node
