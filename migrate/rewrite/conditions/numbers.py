"""a Python number, or nested sequences of them"""

from ...analysis import values
from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    if atom.kind in values.SEQUENCES:
        return all(map(accepts, values.item_of(frozenset({atom}))))
    return atom.kind in values.NUMBERS
