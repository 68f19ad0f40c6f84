"""of a floating or complex dtype"""

from ...analysis import dtypes
from ..assumptions import Assumption, may_have_dtype
from ..when import Subject

ASSUMED = Assumption.DTYPE


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.dtypes.isdisjoint(dtypes.DISCRETE))


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: may_have_dtype(facts, dtypes.FLOATS | dtypes.COMPLEX))
