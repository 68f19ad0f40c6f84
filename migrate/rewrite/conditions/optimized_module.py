"""the module that one of MindSpore's own optimizers is made for"""

from ..steps import steps_of
from ..when import Subject


def holds(subject: Subject) -> bool:
    optimizers = steps_of(subject.context).optimizers.values()
    return any(bound.named["params"].original is subject.call for bound in optimizers)
