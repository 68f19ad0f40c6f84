"""written as a list or a tuple of one item"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    node = subject.node
    return tree.is_any(node, tree.DISPLAYS) and [type(item) for item in node.elements] == [
        cst.Element
    ]
