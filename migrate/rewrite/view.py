"""What a rule may ask about the file that it converts."""

from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import libcst as cst

from ..analysis.project import Project
from ..analysis.scopes import SourceFile
from ..analysis.switches import Cause
from ..analysis.tape import Tape
from ..analysis.tree import Expression, Node
from ..findings import Difference
from . import positions
from .options import Options

_COMPLEX_MAKERS = (
    *("torch.cdouble", "torch.cfloat", "torch.complex", "torch.fft."),
    *("torch.polar", "torch.stft", "torch.view_as_complex"),
)


Texts = tuple[str, str, str, tuple[Difference, ...]]


@dataclass
class Decisions:
    """What is worked out once for all the files of a group."""

    made: dict[object, Any] = field(default_factory=dict)
    texts: dict[Texts, Texts] = field(default_factory=dict)  # so that equal findings share theirs
    lines: dict[int, int] = field(default_factory=dict)  # of the nodes that a note has named


@dataclass
class View:
    project: Project
    file: SourceFile
    options: Options
    decisions: Decisions
    at: Node = field(init=False)  # the original node that is being rewritten

    def __post_init__(self) -> None:
        self.table, self.types, self.at = self.project.table, self.project.types, self.file.module
        self.external = partial(self.project.names.external, self.file)

    @cached_property
    def tape(self) -> Tape:
        return self.project.forced_tape if self.options.grad == "tape" else self.project.tape

    @cached_property
    def imports_torch(self) -> bool:
        return self.project.reach.imports_torch(self.file)

    @cached_property
    def makes_complex(self) -> bool:
        names = (self.external(node) or "" for node in self.file.nodes[cst.Attribute])
        return any(name.startswith(_COMPLEX_MAKERS) for name in names)

    def may_be_tensor(self, node: Expression) -> bool:
        return self.project.reach.may_be_tensor(self.file, node)

    def place_of(self, cause: Cause) -> str:
        key, known = id(cause.node), self.decisions.lines
        if key not in known:
            known[key] = positions.render(cause.file.module, {key})[1][key][0]
        return f"{cause.file.path}:{known[key]}"
