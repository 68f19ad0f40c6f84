"""Scopes, the bindings of names in them, and the uses that each binding reaches."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

import libcst as cst

from .tree import STATEMENTS, Node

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
    node: Node
    parent: Scope | None
    number: int = 0  # among those of its file
    bindings: dict[str, list[Binding]] = field(default_factory=dict)
    declared_outer: dict[str, bool] = field(default_factory=dict)  # True for `global`
    written_from_inside: dict[str, list[Binding]] = field(default_factory=dict)
    star_imports: list[Imported] = field(default_factory=list)
    results: list[Node] = field(default_factory=list)  # None for a bare `return`
    yields: list[Node] = field(default_factory=list)

    @property
    def is_class(self) -> bool:
        return type(self.node) is cst.ClassDef


@dataclass(frozen=True)
class Imported:
    """`from <dots><module> import <member>`, or with no member the module itself."""

    level: int
    module: str
    member: str | None = None


class Guard(NamedTuple):
    """A call such as `isinstance(x, Tensor)`, and what it gave on the way to a use of `x`."""

    test: Node
    holds: bool


@dataclass(eq=False, slots=True)
class Binding:
    name: str
    origin: Origin
    scope: Scope
    node: Node = None
    target: Node = None
    order: int = 0
    path: tuple[int | str, ...] = ()
    annotation: Node = None
    imported: Imported | None = None
    merged: tuple[Binding, ...] = ()
    guard: Guard | None = None  # on a MERGE of one binding
    uses: list[Use] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Use:
    node: Node
    scope: Scope
    order: int
    reaching: Sequence[Binding] = ()
    narrowed: Binding | None = None  # the MERGE that reaches it, if a guard is on some path


@dataclass(eq=False)
class SourceFile:
    path: PurePosixPath
    module: cst.Module
    has_comments: bool
    scope: Scope = field(init=False)
    parents: dict[int, Node] = field(default_factory=dict)
    uses: dict[int, Use] = field(default_factory=dict)
    bindings: dict[int, Binding] = field(default_factory=dict)  # by the node that binds
    scopes: dict[int, Scope] = field(default_factory=dict)
    spans: dict[int, tuple[int, int]] = field(default_factory=dict)  # of statements, in `order`
    nodes: dict[type, list[Node]] = field(default_factory=lambda: defaultdict(list))

    def parent(self, node: Node) -> Node:
        return self.parents.get(id(node))

    def enclosing(self, node: Node, kinds: frozenset[type] | tuple[type, ...]) -> Node:
        """The nearest ancestor of one of these kinds, or None."""
        while (node := self.parents.get(id(node))) is not None and type(node) not in kinds:
            pass
        return node

    def statement_of(self, node: Node) -> Node:
        return node if type(node) in STATEMENTS else self.enclosing(node, STATEMENTS)

    def scope_of(self, node: Node) -> Scope:
        """The scope in which the node is evaluated; a default or a decorator is outside."""
        while (parent := self.parents.get(id(node))) is not None:
            if id(parent) in self.scopes and (node is parent.body or parent is self.module):
                return self.scopes[id(parent)]
            node = parent
        return self.scope

    def call_of(self, node: Node) -> Node:
        """The call whose function this is, or None."""
        parent = self.parents.get(id(node))
        return parent if type(parent) is cst.Call and parent.func is node else None

    def is_target(self, node: Node) -> bool:
        """Whether the node is assigned to or deleted, and not read."""
        parent = self.parents.get(id(node))
        if type(parent) in (cst.Element, cst.StarredElement):
            return self.is_target(self.parent(parent))
        return type(parent) is cst.AsName or getattr(parent, "target", None) is node
