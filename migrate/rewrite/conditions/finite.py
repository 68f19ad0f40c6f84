"""free of infinities"""

from ...analysis import dtypes
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.finite or facts.dtypes <= dtypes.DISCRETE)
