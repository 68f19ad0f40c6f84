"""left out"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.argument is None
