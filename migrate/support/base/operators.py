"""Augmented assignment, which MindSpore only rebinds, and operators that it lacks."""

import operator
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import Tensor

from .dtypes import operand
from .writes import update

__all__ = [
    "formattable",
    "iadd",
    "iand",
    "ifloordiv",
    "imod",
    "imul",
    "invert",
    "ior",
    "ipow",
    "isub",
    "itruediv",
    "ixor",
]


def _augmented(name: str) -> Callable[[Any, Any], Any]:
    plain, in_place = getattr(operator, f"__{name}__"), getattr(operator, f"__i{name}__")

    def apply(target: Any, value: Any) -> Any:
        if isinstance(target, Tensor):
            return update(target, plain, operand(value))
        return in_place(target, value)

    return apply


iadd = _augmented("add")
isub = _augmented("sub")
imul = _augmented("mul")
itruediv = _augmented("truediv")
ifloordiv = _augmented("floordiv")
imod = _augmented("mod")
ipow = _augmented("pow")
iand = _augmented("and")
ior = _augmented("or")
ixor = _augmented("xor")


def invert(value: Any) -> Any:
    """`~value`. MindSpore's is a logical not, on integers too."""
    if not isinstance(value, Tensor) or value.dtype == ms.bool_:
        return ~value
    return ((255 if value.dtype == ms.uint8 else -1) - value).astype(value.dtype)


def formattable(value: Any) -> Any:
    """A 0-d tensor as its number: MindSpore's takes no format such as `.2f`."""
    return value.item() if isinstance(value, Tensor) and value.ndim == 0 else value
