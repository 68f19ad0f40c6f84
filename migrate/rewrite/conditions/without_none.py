"""a list with no None in it"""

from ...analysis import values
from ..when import Subject


def holds(subject: Subject) -> bool:
    return values.kinds(subject.type) == {"list"} and "none" not in values.kinds(
        values.item_of(subject.type)
    )
