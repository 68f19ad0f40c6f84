"""written as a range, a permutation, or a tensor of a list of numbers, so that it has one axis"""

import libcst as cst

from ...analysis import values
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.KIND


def holds(subject: Subject) -> bool:
    maker, data = _made_from(subject)
    is_listed = maker == "torch.tensor" and data == values.of("list", values.INT)
    return is_listed or maker in ("torch.arange", "torch.randperm")


def is_plausible(subject: Subject) -> bool:
    return _made_from(subject) != ("torch.tensor", values.INT)


def _made_from(subject: Subject) -> tuple[str | None, values.Type]:
    context, node = subject.context, subject.node
    if type(node) is not cst.Call or not node.args:
        return None, values.NOTHING
    return context.external(node.func), context.type_of(node.args[0].value)
