"""a known positive integer, or written with no division, which may round down to zero"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    if subject.argument and subject.node is not None:
        value = context.types.numbers.constant(context.file, subject.node)
        if type(value) is int and value > 0:
            return True
    parts = tree.descendants(subject.node) if subject.node is not None else ()
    operators = (type(getattr(part, "operator", None)) for part in parts)
    return not any(operator in (cst.FloorDivide, cst.Divide) for operator in operators)
