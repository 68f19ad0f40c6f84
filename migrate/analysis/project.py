"""All that is known about a group of files that import each other."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath

import libcst as cst

from ..maps.table import Table
from . import tree
from .aliases import Aliases
from .classes import Class, Classes
from .forward_pass import ForwardPasses, keeps_graph
from .history import History
from .inference import Types
from .layout import Layout
from .look_alikes import CELL_RESERVED
from .names import Names
from .reach import Reach
from .scopes import SourceFile
from .switches import Cause
from .tape import Tape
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
    def buffer_names(self) -> set[str | None]:
        accesses = self.types.members.accesses.get("register_buffer", ())
        calls = (file.call_of(access) for file, access in accesses)
        return {tree.text_of(call.args[0].value) for call in calls if call and call.args}

    def reserved_in(self, cls: Class) -> set[str]:
        """The names that a module class uses, and that Cell keeps for itself."""
        if not cls.serves_module:
            return set()
        used = (name for c in cls.family() for name in (*c.scope.bindings, *c.assigned))
        return set(CELL_RESERVED.intersection(used))

    @cached_property
    def reserved_names(self) -> set[str]:
        return {name for cls in self.classes for name in self.reserved_in(cls)}
