"""written as minus another argument"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    node = subject.node
    if type(node) is not cst.UnaryOperation or type(node.operator) is not cst.Minus:
        return False
    others = (argument.original for argument in subject.bound.named.values() if argument.original)
    return tree.is_pure(node.expression) and any(map(node.expression.deep_equals, others))
