"""surely a tensor"""

from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    return atom.kind == "tensor" and not atom.detail.guessed
