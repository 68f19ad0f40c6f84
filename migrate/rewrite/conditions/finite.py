"""free of infinities"""

from ...analysis import dtypes
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.FINITE


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.finite or facts.dtypes <= dtypes.DISCRETE)


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.finite is not False)
