"""float32, int64 or bool, or a number"""

from ..assumptions import USUAL, Assumption, has_usual_dtypes
from ..when import Subject

ASSUMED = Assumption.DTYPE


def holds(subject: Subject) -> bool:
    """Among these, a 0-d tensor widens no result, and a Python number is rounded as in PyTorch."""
    return subject.each_tensor(lambda facts: facts.dtypes <= USUAL)


def is_plausible(subject: Subject) -> bool:
    return has_usual_dtypes(subject.type)
