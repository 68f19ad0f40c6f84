"""a Parameter"""

from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    return atom.kind == "tensor" and atom.detail.parameter
