"""The state of one file's conversion, which the rules share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from ..analysis import tree
from ..analysis.scopes import SourceFile
from ..analysis.switches import Cause
from ..analysis.tree import Expression, Node
from ..analysis.values import Type
from . import autocast
from .emitter import Emitter
from .printer import Printed
from .remarks import Remarks


@dataclass
class Context(Emitter, Remarks):
    quoted: dict[int, tuple[Node, Node]] = field(default_factory=dict)  # a new string, and its code
    bare_names: dict[str, str] = field(default_factory=dict)
    # Each new statement, kept alive so that its id stays its own, and the one that it came from.
    origins: dict[int, tuple[Node, Node]] = field(default_factory=dict)
    reached: set[object] = field(default_factory=set)  # the cases and rules that were applied
    cases: dict[int, int] = field(default_factory=dict)  # by original node: its case's number
    import_sites: list[Node] = field(default_factory=list)  # the lines that imported PyTorch
    in_graph: set[object] = field(default_factory=set)  # the needs that were checked for --jit
    on_target: set[object] = field(default_factory=set)  # the needs and APIs checked for --target
    hoisted: dict[int, list[tree.Line]] = field(default_factory=dict)  # to go above a statement
    printed: Printed = field(default_factory=dict)  # new statements that were measured
    starts_tape: bool = False
    needs_start_up: bool = False  # it relies on what importing the support package sets up
    # Converts a node once more, with no findings, for a second mention of it.
    rewrite_again: Callable[[Expression], Expression] = lambda node: node

    def at_file(self, file: SourceFile) -> "Context":
        """For a look at another file. What is noted in it is not reported."""
        return Context(self.project, file, self.options, self.decisions)

    def type_of(self, node: Node | None) -> Type:
        found = self.types.of(self.file, node)
        return autocast.widened(found) if self.autocast else found

    @cached_property
    def autocast(self) -> Cause | None:
        return autocast.cause(self)

    def came_from(self, new: tree.Kind, old: Node) -> tree.Kind:
        self.origins[id(new)] = new, self.origin_of(old)
        return new

    def origin_of(self, statement: Node) -> Node:
        return self.origins.get(id(statement), (statement, statement))[1]
