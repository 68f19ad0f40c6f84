"""one of the project's own modules, and no Sequential"""

from ...analysis.classes import Class
from ...analysis.values import Atom
from ...maps.look_alikes import CELL_RESERVED


def accepts(atom: Atom) -> bool:
    return atom.kind == "instance" and not any(map(_runs_or_hides_children, atom.detail.family))


def _runs_or_hides_children(cls: Class) -> bool:
    names = (*cls.scope.bindings, *cls.assigned)
    return cls.inherits("torch.nn.Sequential") or not CELL_RESERVED.isdisjoint(names)
