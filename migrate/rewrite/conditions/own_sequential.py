"""one of the project's own subclasses of Sequential"""

from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    return atom.kind == "instance" and atom.detail.inherits("torch.nn.Sequential")
