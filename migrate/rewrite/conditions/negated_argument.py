"""written as minus another argument"""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression
from ..when import Subject


def holds(subject: Subject) -> bool:
    others = (argument.original for argument in subject.bound.named.values() if argument.original)
    positive = _without_minus(subject.node)
    if positive is None or not tree.is_pure(positive):
        return False
    return any(map(positive.deep_equals, others))


def _without_minus(node: Expression | None) -> Expression | None:
    """`1 / n` for `-1 / n`."""
    if type(node) is cst.UnaryOperation and type(node.operator) is cst.Minus:
        return node.expression
    if type(node) is cst.BinaryOperation and type(node.operator) in (cst.Multiply, cst.Divide):
        return (left := _without_minus(node.left)) and node.with_changes(left=left)
    return None
