"""Type promotion, and Python or NumPy values as operands of a tensor."""

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from .graphs import compiled_as
from .recording import unchanged

__all__ = ["operand", "promote_types", "result_type"]

_SIGNED = [ms.int8, ms.int16, ms.int32, ms.int64]
_FLOATS = [ms.float16, ms.bfloat16, ms.float32, ms.float64]
_COMPLEX = [ms.complex64, ms.complex128]
_WIDENING = [ms.bool_, ms.uint8, *_SIGNED, *_FLOATS, *_COMPLEX]
_NEITHER_FITS = {
    frozenset((ms.uint8, ms.int8)): ms.int16,
    frozenset((ms.float16, ms.bfloat16)): ms.float32,
    frozenset((ms.float64, ms.complex64)): ms.complex128,
}
OF_PYTHON = {bool: ms.bool_, int: ms.int64, float: ms.float32, complex: ms.complex64}
_IN_NUMPY = {
    dtype: np.dtype(str(dtype).lower()).type
    for dtype in (*_WIDENING, ms.uint16, ms.uint32, ms.uint64)
    if dtype != ms.bfloat16
}


def category(dtype: ms.Type) -> int:
    """0 for bool, 1 for integers, 2 for floats, 3 for complex numbers."""
    return 3 if dtype in _COMPLEX else 2 if dtype in _FLOATS else int(dtype != ms.bool_)


def numpy_type(dtype: ms.Type) -> Any:
    """`ms.dtype_to_nptype` logs a warning on every call, but NumPy has no bfloat16 of its own."""
    return _IN_NUMPY.get(dtype) or ms.dtype_to_nptype(dtype)


def as_dtype(dtype: Any) -> ms.Type | None:
    """Python's own number types serve as dtypes too, at their widest."""
    if isinstance(dtype, type):
        return {**OF_PYTHON, float: ms.float64, complex: ms.complex128}[dtype]
    return dtype


def promote_types(type1: ms.Type, type2: ms.Type) -> ms.Type:
    if type1 == type2:
        return type1
    return _NEITHER_FITS.get(frozenset((type1, type2))) or max(type1, type2, key=_WIDENING.index)


def result_type(*operands: Any) -> ms.Type:
    """0-d tensors, and then numbers, widen the result only into a higher category."""
    ranks: tuple[list[ms.Type], ...] = ([], [], [])
    for value in map(operand, operands):
        if isinstance(value, Tensor):
            ranks[value.ndim == 0].append(value.dtype)
        else:
            ranks[2].append(OF_PYTHON[type(value)])
    result, *weaker = (functools.reduce(promote_types, rank) for rank in ranks if rank)
    for dtype in weaker:
        if category(dtype) > category(result):
            result = promote_types(result, ms.complex64) if category(result) == 2 else dtype
    return result


@compiled_as(unchanged)  # the compiler reads NumPy's values itself
def operand(value: Any) -> Any:
    """A NumPy value as MindSpore's operators need it; anything else as it is."""
    if isinstance(value, np.generic):
        return value.item()
    return Tensor(value.copy()) if isinstance(value, np.ndarray) else value


def cast(value: Any, dtype: ms.Type | None) -> Tensor:
    """A tensor or a number as a tensor of this dtype, with no copy where it already is one."""
    value, dtype = operand(value), as_dtype(dtype)
    if isinstance(value, Tensor):
        if dtype is None or value.dtype == dtype:
            return value
        # MindSpore would pass a gradient into, or out of, integers and bools.
        is_discrete = min(category(dtype), category(value.dtype)) < 2
        return (ops.stop_gradient(value) if is_discrete else value).astype(dtype)
    dtype = dtype or OF_PYTHON[type(value)]
    if dtype == ms.bfloat16:
        return Tensor(float(value), ms.float32).astype(dtype)
    return Tensor(np.array(value).astype(numpy_type(dtype)))


def promoted(*operands: Any) -> list[Tensor]:
    """Tensors and numbers as tensors of their common dtype."""
    dtype = result_type(*operands)
    return [cast(value, dtype) for value in operands]


def floating(tensor: Tensor) -> Tensor:
    """Integers and bools as float32, which is how functions such as exp take them."""
    return tensor if category(tensor.dtype) >= 2 else tensor.astype(ms.float32)
