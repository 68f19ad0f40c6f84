"""written as one to three pairs of integers, none negative"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    items = subject.node.elements if type(subject.node) in tree.DISPLAYS else ()
    return len(items) in (2, 4, 6) and all(type(item.value) is cst.Integer for item in items)
