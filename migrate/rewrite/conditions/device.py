"""a device"""

from ...analysis.values import Atom


def accepts(atom: Atom) -> bool:
    return atom.kind == "device"
