"""Python's operators with PyTorch's meaning for tensors, and their own for anything else."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base.dtypes import operand
from ..base.graphs import assigned_back, traced
from ..base.indexing import at
from ..base.writes import update
from .arithmetic import abs, add, div, floor_divide, mul, pow, remainder, sub
from .comparison import (
    bitwise_and,
    bitwise_left_shift,
    bitwise_or,
    bitwise_right_shift,
    bitwise_xor,
    eq,
    ge,
    gt,
    le,
    lt,
    ne,
)
from .matrices import matmul

__all__ = [
    "absolute",
    "bit_and",
    "bit_or",
    "bit_xor",
    "divided",
    "floor_divided",
    "iadd",
    "iand",
    "ifloordiv",
    "imod",
    "imul",
    "ior",
    "ipow",
    "is_above",
    "is_at_least",
    "is_at_most",
    "is_below",
    "is_equal",
    "is_unequal",
    "isub",
    "itruediv",
    "ixor",
    "matrix_product",
    "minus",
    "modulo",
    "plus",
    "shifted_left",
    "shifted_right",
    "times",
    "to_power",
    "updating",
]

Operator = Callable[[Any, Any], Any]

_OPERANDS = (Tensor, int, float, complex, np.ndarray, np.generic)


def _binary(plain: Operator, on_tensors: Operator) -> Operator:
    def apply(left: Any, right: Any) -> Any:
        has_tensor = isinstance(left, Tensor) or isinstance(right, Tensor)
        if has_tensor and isinstance(left, _OPERANDS) and isinstance(right, _OPERANDS):
            return on_tensors(operand(left), operand(right))
        return plain(left, right)

    return traced(apply)


def _augmented(in_place: Operator, compute: Operator) -> Operator:
    def apply(target: Any, value: Any) -> Any:
        if isinstance(target, Tensor):
            return update(target, compute, operand(value))
        is_number = isinstance(target, int | float)
        return (
            compute(target, value)
            if is_number and isinstance(value, Tensor)
            else in_place(target, value)
        )

    apply.__name__ = in_place.__name__
    return assigned_back(apply)


@traced
def absolute(value: Any) -> Any:
    return abs(value) if isinstance(value, Tensor) else operator.abs(value)


plus = _binary(operator.add, add)
minus = _binary(operator.sub, sub)
times = _binary(operator.mul, mul)
divided = _binary(operator.truediv, div)
floor_divided = _binary(operator.floordiv, floor_divide)
modulo = _binary(operator.mod, remainder)
to_power = _binary(operator.pow, pow)
matrix_product = _binary(operator.matmul, matmul)
shifted_left = _binary(operator.lshift, bitwise_left_shift)
shifted_right = _binary(operator.rshift, bitwise_right_shift)
bit_and = _binary(operator.and_, bitwise_and)
bit_or = _binary(operator.or_, bitwise_or)
bit_xor = _binary(operator.xor, bitwise_xor)
is_equal = _binary(operator.eq, eq)
is_unequal = _binary(operator.ne, ne)
is_below = _binary(operator.lt, lt)
is_at_most = _binary(operator.le, le)
is_above = _binary(operator.gt, gt)
is_at_least = _binary(operator.ge, ge)

iadd = _augmented(operator.iadd, plus)
isub = _augmented(operator.isub, minus)
imul = _augmented(operator.imul, times)
itruediv = _augmented(operator.itruediv, divided)
ifloordiv = _augmented(operator.ifloordiv, floor_divided)
imod = _augmented(operator.imod, modulo)
ipow = _augmented(operator.ipow, to_power)
iand = _augmented(operator.iand, bitwise_and)
ior = _augmented(operator.ior, bitwise_or)
ixor = _augmented(operator.ixor, bitwise_xor)


class _Item:
    """A tensor between its lookup and the augmented assignment."""

    def __init__(self, tensor: Tensor, is_part: bool) -> None:
        self.tensor, self.is_part = tensor, is_part


def _updater(write: Operator, compute: Operator) -> Operator:
    # A part of a tensor is stored back by item assignment, which writes it.
    return lambda item, value: (compute if item.is_part else write)(item.tensor, value)


for _name, _write, _compute in (
    ("add", iadd, plus),
    ("sub", isub, minus),
    ("mul", imul, times),
    ("truediv", itruediv, divided),
    ("floordiv", ifloordiv, floor_divided),
    ("mod", imod, modulo),
    ("pow", ipow, to_power),
    ("and", iand, bitwise_and),
    ("or", ior, bitwise_or),
    ("xor", ixor, bitwise_xor),
):
    setattr(_Item, f"__i{_name}__", _updater(_write, _compute))


class updating:
    """`updating(x)[key] += y` writes into the tensor that `x` is, or that it holds there."""

    def __init__(self, container: Any) -> None:
        self.container = container

    def __getitem__(self, key: Any) -> Any:
        item = at(self.container)[key]
        return _Item(item, isinstance(self.container, Tensor)) if isinstance(item, Tensor) else item

    def __setitem__(self, key: Any, value: Any) -> None:
        at(self.container)[key] = value
