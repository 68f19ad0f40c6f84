"""a size that the code does not show to round down to zero, or to be a fraction"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    operators = {type(getattr(part, "operator", None)) for part in tree.descendants(subject.node)}
    if subject.node is None or operators.isdisjoint((cst.FloorDivide, cst.Divide)):
        return True
    sizes = subject.context.types.numbers.outcomes(subject.context.file, subject.node)
    return all(size is None or (type(size) is int and size > 0) for size in sizes)
