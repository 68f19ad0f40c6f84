"""All that is known about a group of files that import each other."""

from functools import cached_property

from .aliases import Aliases
from .classes import Classes
from .compiled import compiled_functions
from .forward_pass import ForwardPasses
from .history import History
from .inference import Types
from .names import Names
from .placement import Placement
from .process_settings import ProcessSettings
from .reach import Reach
from .tape import Tape
from .writes import SharedViews, shared_views


class Project:
    def __init__(self, names: Names) -> None:
        self.names, self.files, self.table = names, names.files, names.table
        self.classes = Classes(self.names)
        self.types = Types(self.classes)
        self.reach = Reach(self.types)
        self.aliases = Aliases(self.types, self.reach)
        self.history = History(self.types)
        self.placement = Placement(self.types)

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

    @cached_property
    def settings(self) -> ProcessSettings:
        return ProcessSettings(self.types)
