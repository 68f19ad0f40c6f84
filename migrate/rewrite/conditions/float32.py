"""float32, or in its model's precision"""

from ...analysis import dtypes
from ..assumptions import Assumption, may_have_dtype
from ..when import Subject

ASSUMED = Assumption.DTYPE


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.dtypes <= dtypes.FLOAT | dtypes.WEIGHTS)


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: may_have_dtype(facts, dtypes.FLOAT | dtypes.WEIGHTS))
