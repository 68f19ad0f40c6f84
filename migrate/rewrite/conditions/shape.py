"""a sequence of ints"""

from ...analysis import values
from ...analysis.values import Atom
from ..when import is_of_kind


def accepts(atom: Atom) -> bool:
    if atom.kind not in values.SEQUENCES:
        return False
    return all(is_of_kind("int", item) for item in values.item_of(frozenset({atom})))
