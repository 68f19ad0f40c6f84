"""What is left of a type where a test such as `isinstance(x, Tensor)` has passed, or failed."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from . import tree, values
from .annotations import annotated
from .layers import is_layer
from .scopes import Guard, SourceFile
from .tree import Node
from .values import NO_TENSOR, NOTHING, UNKNOWN, Atom, Type

if TYPE_CHECKING:
    from .inference import Types

_ALIKE = {"record": "tuple", "bool": "int"}


def narrowed(types: Types, file: SourceFile, found: Type, guard: Guard) -> Type:
    tested = _tested(types, file, guard.test)
    if guard.holds:
        return found if values.is_open(tested) else _instances(found, tested)
    if not tested >= values.TENSOR:
        known = values.kinds(tested) & {"array", "list", "tuple", "dict", "str"}
        return frozenset(a for a in found if _ALIKE.get(a.kind, a.kind) not in known) or found
    others = frozenset(a for a in found if a.kind != "tensor" and a not in UNKNOWN)
    is_open = found >= UNKNOWN or any(facts.guessed for facts in values.tensors(found))
    return others | NO_TENSOR if is_open or not others else others


def _tested(types: Types, file: SourceFile, test: Node) -> Type:
    if type(test) is cst.BooleanOperation:
        return _tested(types, file, test.left) | _tested(types, file, test.right)
    test = cst.ensure_type(test, cst.Call)
    if tree.dotted(test.func) != "isinstance":
        api = types.table.find(types.names.external(file, test.func) or "")
        return values.TENSOR if api and api.entry.name == "torch.is_tensor" else UNKNOWN
    classes = test.args[-1].value
    options = [item.value for item in classes.elements] if type(classes) is cst.Tuple else [classes]
    return values.union(annotated(types.classes, file, option) for option in options)


def _instances(found: Type, tested: Type) -> Type:
    """For each class that was tested for: what the value is seen to be, or else the class."""
    kept = NOTHING
    for wanted in tested:
        seen = frozenset(filter(None, (_as_instance(atom, wanted) for atom in found)))
        is_open = values.is_open(found) or any(f.guessed for f in values.tensors(found))
        kept |= seen if seen and not is_open else seen | {wanted}
    return kept


def _as_instance(atom: Atom, wanted: Atom) -> Atom | None:
    if wanted.kind == "module":
        return atom if is_layer(atom) else None
    if wanted.kind == "made" and atom.kind == "instance":
        return atom if atom.detail.inherits(wanted.detail.name) else None
    if wanted.kind not in (atom.kind, _ALIKE.get(atom.kind)):
        return None
    if wanted.kind == "tensor":
        is_parameter = atom.detail.parameter or wanted.detail.parameter
        return Atom("tensor", atom.detail._replace(guessed=False, parameter=is_parameter))
    if wanted.kind == "made":
        return atom if atom.detail.name == wanted.detail.name else None
    return atom if wanted.kind != "instance" or wanted.detail in atom.detail.lineage else None
