"""All that is known about a group of files that import each other."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any

import libcst as cst

from ..maps.table import Table
from .aliases import Aliases
from .classes import Classes
from .compiled import compiled_functions
from .forward_pass import ForwardPasses, keeps_graph
from .history import History
from .inference import Types
from .layout import Layout, is_dependency
from .names import Names
from .placement import Placement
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
        self.placement = Placement(self.types)
        self.lines: dict[int, int] = {}  # of the nodes that a note has named
        self.decided: dict[object, Any] = {}  # what the rewrite works out once for all files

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
    def compiled(self) -> set[int]:
        return compiled_functions(self.names, self.classes)

    @cached_property
    def has_torch(self) -> bool:
        imports = map(self.reach.imports_torch, self.files.values())
        return self.types.switches.unseen is not None or any(imports)

    def cause_of(self, switch: str) -> Cause | None:
        """The first line that sets one of the things that hold for the whole process."""
        if switch == "second_order":
            return self.types.switches.unseen or self._second_derivative
        return self.types.switches.set_by_apis.get(switch)

    def takes_second_derivative(self, file: SourceFile) -> bool:
        """Its slower kernels are not for every program that loads some part of a dependency."""
        if not is_dependency(file.path):
            return self._second_derivative is not None
        return any(keeps_graph(self.types, file, call) for call in file.nodes[cst.Call])

    @cached_property
    def _second_derivative(self) -> Cause | None:
        calls = self.types.switches.nodes(cst.Call)
        found = (place for place in calls if keeps_graph(self.types, *place))
        return next((Cause(*place, "takes a second derivative") for place in found), None)
