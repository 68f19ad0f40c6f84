"""a sequence of tensors of one dtype"""

from ...analysis import dtypes, values
from ..when import Subject


def holds(subject: Subject) -> bool:
    found = values.either(values.possible_tensors(subject.type) or [values.NO_FACTS]).dtypes
    if found == dtypes.FLOAT | dtypes.WEIGHTS:
        return True
    # `half` and `narrow` each stand for several dtypes.
    return len(found) == 1 and not found & (dtypes.HALF | dtypes.NARROW | dtypes.COMPLEX)
