"""not written as 1"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.written not in ("1", "1.0")
