"""A finding, and the codes that it can have."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from .phrases import clauses, phrase

NOTE, REVIEW, UNSUPPORTED = SEVERITIES = ("note", "review", "unsupported")
SEVERITY_WORDS = {
    NOTE: phrase("note"),
    REVIEW: phrase("review"),
    UNSUPPORTED: phrase("unsupported"),
}
COMMENT, BASELINE, OPTION = "comment", "baseline", "option"  # what can settle a finding


class Code(Enum):
    """Stable: a code keeps its meaning and is never reused."""

    UNREADABLE = "TM001", UNSUPPORTED, "The file is not valid Python 3, and was copied unchanged"
    INTERNAL = "TM002", UNSUPPORTED, "tomind failed on the file, which was copied unchanged"
    TOO_LARGE = "TM003", UNSUPPORTED, "The file is past a limit, and was copied unchanged"
    EDITED = "TM004", REVIEW, "The file was edited in the output, and was not overwritten"
    NOT_COPIED = "TM005", REVIEW, "The output lacks a file that it may need"
    IGNORED = "TM006", NOTE, "The path is in .gitignore, and is not in the output"
    LINKED = "TM007", NOTE, "Large data was linked, not copied"
    REQUIREMENT = "TM008", NOTE, "A requirement was changed for MindSpore"
    DEPENDENCY = "TM009", REVIEW, "A list of dependencies still names PyTorch"
    PACKAGE_NAME = "TM010", REVIEW, "The package imports itself by a name that its output lacks"
    LAUNCHED = "TM011", NOTE, "A command that starts several processes became msrun"
    NOT_LAUNCHED = "TM012", REVIEW, "A command that starts several processes needs an edit"
    ARGUMENT = "TM101", NOTE, "An argument has another meaning or default, and was rewritten"
    BEHAVIOUR = "TM102", NOTE, "The two APIs differ, and the rewrite makes up for it"
    PLACEMENT = "TM103", NOTE, "A placement argument was dropped"
    WRITE = "TM104", NOTE, "An in-place write goes through the support package"
    TRAINING = "TM105", NOTE, "A new Cell starts in eval mode, so training mode is set"
    RESERVED = "TM106", NOTE, "An attribute name that Cell reserves was changed"
    TAPE = "TM107", NOTE, "backward() runs on MindSpore's eager tape"
    DISPATCH = "TM108", NOTE, "The receiver's type is unknown, and is tested at run time"
    OPERATOR = "TM109", NOTE, "An operator or index differs, and was rewritten"
    CLOSURE = "TM110", NOTE, "backward() became value_and_grad over a closure"
    ELSEWHERE = "TM111", NOTE, "Another line sets something for the whole process"
    ASSUMED_KIND = "TM121", NOTE, "A value is assumed to be of the kind that MindSpore takes"
    ASSUMED_DTYPE = "TM122", NOTE, "A tensor is assumed to have a usual dtype"
    ASSUMED_ELEMENTS = "TM123", NOTE, "A tensor is assumed to have elements"
    ASSUMED_INPUT = "TM124", NOTE, "A layer is assumed to be given a batch of floats"
    OWN_NAMES = "TM125", NOTE, "MindSpore's own layer has other names for its weights"
    MAY_DIFFER = "TM201", REVIEW, "The converted call may behave differently"
    UNSURE = "TM202", REVIEW, "The receiver may be a tensor or a module, and was left as it is"
    LIBRARY = "TM203", REVIEW, "A package that is built on PyTorch is imported"
    TARGET = "TM204", REVIEW, "MindSpore may lack the API on the device that --target names"
    GRAPH = "TM210", REVIEW, "The line will not compile under ms.jit, or may differ there"
    EMPTY = "TM211", REVIEW, "The result is wrong if a tensor is empty"
    INFINITE = "TM212", REVIEW, "The result is wrong if a tensor holds an infinity"
    OTHER_DTYPE = "TM213", REVIEW, "The result is wrong unless a tensor is float32"
    UNUSED_WEIGHTS = "TM214", REVIEW, "A step moves the weights that its loss does not use"
    NO_ENTRY = "TM301", UNSUPPORTED, "The tables have no entry for the API"
    NO_COUNTERPART = "TM302", UNSUPPORTED, "The API cannot be converted"
    ARGUMENTS = "TM303", UNSUPPORTED, "The API cannot be converted with these arguments"
    NOT_FUNCTIONAL = "TM304", UNSUPPORTED, "backward() cannot be written with value_and_grad"

    def __init__(self, label: str, severity: str, title: str) -> None:
        self.label, self.severity, self.title = label, severity, phrase(title)


_ASSUMPTIONS = {code.label for code in Code if code.name.startswith("ASSUMED")}
# Notes that say how the output is built, and teach little about MindSpore; and those that do.
_ROUTINE = {code.label for code in (Code.PLACEMENT, Code.DISPATCH, Code.ELSEWHERE)}
_INSTRUCTIVE = {code.label for code in (Code.TRAINING, Code.WRITE, Code.OPERATOR, Code.RESERVED)}


class Problem(NamedTuple):
    """What needs a person."""

    why: str
    advice: str = ""

    @property
    def text(self) -> str:
        return clauses(self.why, self.advice)


@dataclass(frozen=True)
class Difference:
    """One way in which two APIs differ. A part that is not known is empty."""

    mindspore: str  # what MindSpore's API does
    pytorch: str = ""  # what PyTorch's does, or what its argument means
    argument: str = ""
    done: str = ""  # what the conversion did about it
    is_routine: bool = False  # nothing would go wrong unnoticed

    def as_fields(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in ("argument", "pytorch", "mindspore", "done")}


@dataclass(frozen=True, order=True)
class Finding:
    """Lines and columns count from 1. `path` is relative to the source and output roots."""

    path: str
    line: int
    column: int
    code: str
    severity: str
    api: str
    message: str
    advice: str
    out_line: int
    out_column: int
    case: int | None = field(default=None, compare=False)  # which of its entry's cases was written
    differences: tuple[Difference, ...] = field(default=(), compare=False)

    @property
    def text(self) -> str:
        return clauses(self.message, self.advice)

    @property
    def is_assumption(self) -> bool:
        return self.code in _ASSUMPTIONS

    @property
    def is_serious(self) -> bool:
        return self.severity != NOTE

    @property
    def interest(self) -> int:
        """Of a note: 2 if it shows how a port by hand would go wrong, and 0 if it is routine."""
        told = [each for each in self.differences if not each.is_routine]
        if self.code in _ROUTINE or (self.differences and not told):
            return 0
        return 2 if self.code in _INSTRUCTIVE or any(each.pytorch for each in told) else 1
