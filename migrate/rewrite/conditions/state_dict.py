"""written as a module's `state_dict()`"""

import libcst as cst

from ...analysis import layers
from ..when import Subject


def holds(subject: Subject) -> bool:
    node = subject.node
    if type(node) is not cst.Call or node.args or type(node.func) is not cst.Attribute:
        return False
    owners = subject.context.type_of(node.func.value)
    return (
        node.func.attr.value == "state_dict" and bool(owners) and all(map(layers.is_layer, owners))
    )
