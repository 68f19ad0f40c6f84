"""a tensor of signed integers"""

from ...analysis import dtypes, values
from ..when import Subject


def holds(subject: Subject) -> bool:
    is_allowed = subject.each_tensor(lambda facts: facts.dtypes <= dtypes.SIGNED)
    return is_allowed and bool(values.tensors(subject.type))
