"""positive wherever the code shows its value, or written with no division, which may give zero"""

import libcst as cst

from ...analysis import tree
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.SIZE


def holds(subject: Subject) -> bool:
    parts = tree.descendants(subject.node) if subject.node is not None else ()
    operators = (type(getattr(part, "operator", None)) for part in parts)
    if not any(operator in (cst.FloorDivide, cst.Divide) for operator in operators):
        return True
    return all(type(size) is int and size > 0 for size in _sizes(subject))


def is_plausible(subject: Subject) -> bool:
    return all(size is None or size > 0 for size in _sizes(subject))


def _sizes(subject: Subject) -> set[float | None]:
    return subject.context.types.numbers.outcomes(subject.context.file, subject.node)
