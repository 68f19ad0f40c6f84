"""not seen to be float16 or bfloat16"""

from ...analysis import dtypes
from ..when import Subject


def holds(subject: Subject) -> bool:
    """Only for a spelling that raises on bfloat16, as MindSpore's comparisons on CPU do too."""
    return subject.each_tensor(lambda facts: facts.dtypes != dtypes.HALF)
