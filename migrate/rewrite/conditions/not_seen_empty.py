"""not seen to be empty at times"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    """Only for a spelling that raises on an empty tensor, and never gives a wrong answer."""
    return subject.each_tensor(lambda facts: facts.filled is not False)
