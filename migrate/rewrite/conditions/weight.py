"""a whole parameter or its `.data`, in a call whose result is not used"""

import libcst as cst

from ...analysis import values
from ...analysis.members import WEIGHTS
from ..when import Subject


def holds(subject: Subject) -> bool:
    context, node = subject.context, subject.node
    if subject.argument is None or type(context.file.parent(subject.call)) is not cst.Expr:
        return False
    whole = node.value if type(node) is cst.Attribute and node.attr.value == "data" else node
    found = context.type_of(whole) - values.NONE
    if found == values.GUESSED and type(whole) is cst.Attribute and whole.attr.value in WEIGHTS:
        return True  # of a layer whose class is not seen
    return values.is_tensor(found) and all(facts.parameter for facts in values.tensors(found))
