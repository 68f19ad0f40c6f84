"""not empty"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.filled)
