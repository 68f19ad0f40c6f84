"""All that is known about a group of files that import each other."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import PurePosixPath

import libcst as cst

from ..maps.table import Table
from . import values
from .aliases import Aliases
from .classes import Classes
from .forward_pass import ForwardPasses, keeps_graph
from .history import History
from .inference import Types
from .layout import Layout
from .names import Names
from .reach import Reach
from .scopes import SourceFile
from .switches import Cause
from .tape import Tape
from .tree import DISPLAYS, Node
from .writes import SharedViews, shared_views


class Project:
    def __init__(
        self, files: Mapping[PurePosixPath, SourceFile], layout: Layout, table: Table
    ) -> None:
        self.files, self.table = files, table
        self.names = Names(files, layout, table)
        self.classes = Classes(self.names)
        self.types = Types(self.classes)
        self.reach = Reach(self.types)
        self.aliases = Aliases(self.types, self.reach)
        self.history = History(self.types)
        self.lines: dict[int, int] = {}  # of the nodes that a note has named

    @cached_property
    def views(self) -> SharedViews:
        return shared_views(self.aliases)

    @cached_property
    def forward_passes(self) -> ForwardPasses:
        return ForwardPasses(self.types, self.history)

    @cached_property
    def tape(self) -> Tape:
        return Tape(self.forward_passes, self.reach, is_forced=False)

    @cached_property
    def forced_tape(self) -> Tape:
        """Where every `backward()` runs on it."""
        return Tape(self.forward_passes, self.reach, is_forced=True)

    @cached_property
    def has_torch(self) -> bool:
        return any(map(self.reach.imports_torch, self.files.values()))

    def cause_of(self, switch: str) -> Cause | None:
        """The first line that sets one of the things that hold for the whole process."""
        if switch == "second_order":
            return self._second_derivative
        return self.types.switches.set_by_apis.get(switch)

    @cached_property
    def _second_derivative(self) -> Cause | None:
        calls = self.types.switches.nodes(cst.Call)
        found = (place for place in calls if keeps_graph(self.types, *place))
        return next((Cause(*place, "takes a second derivative") for place in found), None)

    @cached_property
    def kept_weight_views(self) -> dict[str | None, Cause]:
        """By the weight's attribute, a line that stores a view of it in an attribute."""
        found: dict[str | None, Cause] = {}
        for file, stored in self._stored_in_attributes():
            value = stored
            if type(value) is cst.Call and value.args and self._is_weight(file, value):
                value = value.args[0].value  # a Parameter shares the memory that it is given
            for root in self.aliases.sharing.roots(file, value):
                if root is not stored and self._is_weight(file, root):
                    name = root.attr.value if type(root) is cst.Attribute else None
                    found.setdefault(name, Cause(file, value, "keeps a view of a weight"))
        return found

    def _stored_in_attributes(self) -> Iterator[tuple[SourceFile, Node]]:
        for file, access in self.types.switches.nodes(cst.Attribute):
            if (binding := file.bindings.get(id(access))) and (value := binding.node):
                parts = [e.value for e in value.elements] if type(value) in DISPLAYS else [value]
                yield from ((file, part) for part in parts)

    def _is_weight(self, file: SourceFile, node: Node) -> bool:
        return any(facts.parameter for facts in values.tensors(self.types.of(file, node)))
