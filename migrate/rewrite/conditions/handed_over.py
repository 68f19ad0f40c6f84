"""in a call whose result goes straight to a `save` or a `load_state_dict`"""

import libcst as cst

from ...analysis import tree
from ..when import Subject


def holds(subject: Subject) -> bool:
    file = subject.context.file
    parent = file.parent(subject.call) if subject.call else None
    while type(parent) in (cst.DictElement, cst.Dict):
        parent = file.parent(parent)
    if type(parent) is not cst.Arg or type(call := file.parent(parent)) is not cst.Call:
        return False
    is_loaded = (tree.dotted(call.func) or "").endswith(".load_state_dict")
    return is_loaded or subject.context.external(call.func) == "torch.save"
