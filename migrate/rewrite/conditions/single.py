"""float32, or in its model's precision"""

from ...analysis import dtypes
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.dtypes <= dtypes.FLOAT | dtypes.WEIGHTS)
