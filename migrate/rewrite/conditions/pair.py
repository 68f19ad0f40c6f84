"""written as a tuple of two"""

import libcst as cst

from ..when import Subject


def holds(subject: Subject) -> bool:
    node = subject.node
    return type(node) is cst.Tuple and [type(item) for item in node.elements] == [cst.Element] * 2
