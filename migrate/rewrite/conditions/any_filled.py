"""in a call of which some tensor is not empty"""

from ...analysis import values
from ..when import Subject


def holds(subject: Subject) -> bool:
    """As the factors of a product, whose inner axes are equal."""
    given = (a.original for a in subject.bound.named.values() if a.original is not None)
    options = (values.possible_tensors(subject.context.type_of(node)) for node in given)
    return any(found and all(facts.filled for facts in found) for found in options)
