"""in a call whose result goes straight to a `save` or a `load_state_dict`"""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression
from ..context import Context
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.call is not None and is_handed_over(subject.context, subject.call)


def is_handed_over(context: Context, result: Expression) -> bool:
    file = context.file
    parent = file.parent(result)
    while type(parent) in (cst.DictElement, cst.Dict):
        parent = file.parent(parent)
    if type(parent) is not cst.Arg or type(call := file.parent(parent)) is not cst.Call:
        return False
    is_loaded = (tree.dotted(call.func) or "").endswith(".load_state_dict")
    return is_loaded or context.external(call.func) == "torch.save"
