"""neither seen to be empty at times, nor a slice that may be"""

from ...analysis.values import Hazard
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.ELEMENTS


def holds(subject: Subject) -> bool:
    """Enough to be joined, where only the gradient of an empty slice raises."""
    return subject.each_tensor(
        lambda facts: facts.filled or (facts.filled is None and facts.hazard is not Hazard.SLICED)
    )


def is_plausible(subject: Subject) -> bool:
    return subject.each_tensor(lambda facts: facts.filled is not False)
