"""written as a constant"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.written is not None
