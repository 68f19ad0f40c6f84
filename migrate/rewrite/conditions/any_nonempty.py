"""in a call of which some tensor is not empty"""

from ...analysis import values
from ..assumptions import Assumption
from ..when import Subject

ASSUMED = Assumption.ELEMENTS


def holds(subject: Subject) -> bool:
    """As the factors of a product, whose inner axes are equal."""
    given = (a.original for a in subject.bound.named.values() if a.original is not None)
    options = (values.possible_tensors(subject.context.type_of(node)) for node in given)
    return any(found and all(facts.filled for facts in found) for found in options)


def is_plausible(subject: Subject) -> bool:
    given = (a.original for a in subject.bound.named.values() if a.original is not None)
    options = (values.possible_tensors(subject.context.type_of(node)) for node in given)
    return all(facts.filled is not False for found in options for facts in found)
