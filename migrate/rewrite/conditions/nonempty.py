"""not empty"""

from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.ELEMENTS


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.filled)


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.filled is not False)
