"""a module"""

from ...analysis import layers
from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    return layers.is_layer(atom)
