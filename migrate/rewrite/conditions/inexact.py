"""of a floating or complex dtype"""

from ...analysis import dtypes
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.dtypes.isdisjoint(dtypes.DISCRETE))
