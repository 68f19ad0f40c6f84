"""written with no division, which may round down to zero"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    parts = tree.descendants(subject.node) if subject.node is not None else ()
    operators = (type(getattr(part, "operator", None)) for part in parts)
    return not any(operator in (cst.FloorDivide, cst.Divide) for operator in operators)
