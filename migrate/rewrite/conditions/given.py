"""given"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.argument is not None
