"""in a call whose result is unpacked into several variables, so that too few pieces raise"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    parent = subject.context.file.parent(subject.call)
    target = parent.targets[0].target if type(parent) is cst.Assign else None
    items = target.elements if tree.is_any(target, tree.DISPLAYS) else ()
    return len(items) > 1 and all(type(item) is cst.Element for item in items)
