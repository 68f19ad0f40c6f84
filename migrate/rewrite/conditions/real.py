"""not complex"""

from ...analysis import dtypes
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.dtypes <= dtypes.REAL)
