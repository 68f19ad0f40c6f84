"""a sequence of tensors of one dtype"""

from ...analysis import dtypes, values
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.DTYPE


def holds(subject: Subject) -> bool:
    found = values.either(values.possible_tensors(subject.type) or [values.NO_FACTS]).dtypes
    if found == dtypes.FLOAT | dtypes.WEIGHTS:
        return True
    # `half` and `narrow` each stand for several dtypes.
    return len(found) == 1 and not found & (dtypes.HALF | dtypes.NARROW | dtypes.COMPLEX)


def is_plausible(subject: Subject) -> bool:
    shown = {facts.dtypes for facts in values.possible_tensors(subject.type)}
    known = [found for found in shown if not found >= dtypes.FLOAT | dtypes.DOUBLE]
    return frozenset().union(*known) <= dtypes.FLOAT | dtypes.WEIGHTS or len(known) == 1
