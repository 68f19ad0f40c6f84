"""What a line anywhere in the project sets for the whole process."""

from functools import cached_property

import libcst as cst

from ..phrases import phrase
from .forward_pass import keeps_graph
from .inference import Types
from .layout import is_dependency
from .scopes import SourceFile
from .switches import Cause


class ProcessSettings:
    def __init__(self, types: Types) -> None:
        self.types = types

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
        return next((Cause(*place, phrase("takes a second derivative")) for place in found), None)
