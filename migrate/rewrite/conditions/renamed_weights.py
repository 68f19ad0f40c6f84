"""in a project that builds layers with MindSpore's names or shapes for their weights"""

from ...maps.entries import ASCEND
from .. import native_layers
from ..when import Subject


def holds(subject: Subject) -> bool:
    if subject.context.options.target == ASCEND:
        return True  # the batch norms of `mint` keep their statistics as parameters too
    layers = native_layers.renaming(subject.context)
    return any(entry.members.get(name) == "parameter" for entry in layers for name in entry.renames)
