"""written as one to three pairs of integers that cannot be negative"""

import libcst as cst

from ...analysis import tree, values
from ..when import Subject


def holds(subject: Subject) -> bool:
    items = subject.node.elements if tree.is_any(subject.node, tree.DISPLAYS) else ()
    if len(items) not in (2, 4, 6) or any(type(item) is not cst.Element for item in items):
        return False
    context = subject.context
    is_whole = all(context.type_of(item.value) == values.INT for item in items)
    return is_whole and context.types.numbers.least(context.file, subject.node) >= 0
