"""a whole parameter or its `.data`, in a call whose result is not used"""

import libcst as cst

from ...analysis import values
from ..when import Subject


def holds(subject: Subject) -> bool:
    context, node = subject.context, subject.node
    if subject.argument is None or type(context.file.parent(subject.call)) is not cst.Expr:
        return False
    whole = node.value if type(node) is cst.Attribute and node.attr.value == "data" else node
    found = context.type_of(whole) - values.NONE
    return values.is_tensor(found) and all(facts.parameter for facts in values.tensors(found))
