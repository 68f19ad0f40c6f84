"""The facts of `tensor[index]`."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from . import dtypes, tree, values
from .scopes import SourceFile
from .tree import Node
from .values import Hazard, TensorFacts, Type

if TYPE_CHECKING:
    from .inference import Types

# An index of these types picks one position, or adds an axis, and gives a view.
BASIC = values.INT | values.INTEGRAL | values.NONE | values.OBJECT


def indexed(types: Types, file: SourceFile, facts: TensorFacts, parts: list[Node]) -> Type:
    if facts.guessed and any("str" in values.kinds(types.of(file, part)) for part in parts):
        return values.GUESSED  # it was a dict of inputs
    sizes = [facts, *(TensorFacts(filled=_leaves_elements(types, file, part)) for part in parts)]
    is_open = any(size.filled is None for size in sizes[1:])
    hazard = facts.hazard or (Hazard.SLICED if is_open else None)
    filled = values.either(sizes).filled
    return values.of("tensor", facts._replace(parameter=False, filled=filled, hazard=hazard))


def _leaves_elements(types: Types, file: SourceFile, part: Node) -> bool | None:
    if type(part) is cst.Slice:
        starts_at_zero = part.lower is None or tree.literal(part.lower) == "0"
        if part.upper is None:
            is_tail = (types.numbers.constant(file, part.lower) or 0) < 0
            return starts_at_zero or is_tail or None
        return starts_at_zero and types.numbers.least(file, part.upper) > 0 or None
    found = types.of(file, part)
    if found <= BASIC or (type(part) is cst.List and part.elements and _is_numbered(found)):
        return True
    if values.kinds(found) != {"tensor"}:
        return False  # it may be a mask
    index = values.either(values.tensors(found))
    return index.filled if index.dtypes <= dtypes.SIGNED else False


def _is_numbered(found: Type) -> bool:
    return values.item_of(found) == values.INT
