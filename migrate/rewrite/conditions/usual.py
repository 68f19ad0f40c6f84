"""float32, int64 or bool, or a number"""

from ...analysis import dtypes
from ..assumptions import Assumption, may_have_dtype
from ..when import Subject

_USUAL = dtypes.FLOAT | dtypes.WEIGHTS | dtypes.INT | dtypes.BOOL
ASSUMED = Assumption.DTYPE


def holds(subject: Subject) -> bool:
    """Among these, a 0-d tensor widens no result, and a Python number is rounded as in PyTorch."""
    return subject.each_tensor(lambda facts: facts.dtypes <= _USUAL)


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: may_have_dtype(facts, _USUAL))
