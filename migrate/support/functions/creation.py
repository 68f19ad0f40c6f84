"""Tensors made from data, constants and ranges."""

import functools
import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import as_dtype, cast, category, numpy_type, promote_types
from ..base.gradients import factory
from ..base.graphs import traced
from ..base.ordering import from_numpy
from ..base.shapes import integers
from ..base.writes import clone
from .dtype_info import dtype_of_number, get_default_dtype

__all__ = [
    "arange",
    "as_tensor",
    "asarray",
    "closed_range",
    "eye",
    "from_dlpack",
    "frombuffer",
    "full",
    "full_like",
    "linspace",
    "logspace",
    "new_full",
    "new_ones",
    "new_tensor",
    "new_zeros",
    "ones",
    "ones_like",
    "scalar_tensor",
    "tensor",
    "tril_indices",
    "triu_indices",
    "zeros",
    "zeros_like",
]

_NUMBERS = {bool, int, float, complex}


def from_array(array: Any, dtype: Any) -> Tensor:
    """A copy of a NumPy array as a tensor of this dtype."""
    dtype = as_dtype(dtype)
    if dtype == ms.bfloat16:
        return from_array(array, ms.float32).astype(dtype)
    return Tensor.from_numpy(np.array(array).astype(numpy_type(dtype), "C", copy=False))


def number(value: Any) -> Any:
    """A Python number from one, from a NumPy one, or from a tensor of one element."""
    return value.item() if isinstance(value, Tensor | np.ndarray | np.generic) else value


def sizes(given: tuple[Any, ...], keyword: Any) -> tuple[int, ...]:
    """The shape from `f(2, 3)`, `f((2, 3))` or `f(size=(2, 3))`."""
    return integers(*given) if keyword is None else integers(keyword)


def _unwrapped(data: Any, kinds: set[Any]) -> Any:
    """Nested data as NumPy takes it. `kinds` collects the types of its elements."""
    if isinstance(data, np.ndarray | np.generic | Tensor):
        kinds.add(data.dtype)
        return data.item() if isinstance(data, Tensor) else data
    if isinstance(data, int | float | complex):
        kinds.add(type(data))
        return data
    if isinstance(data, str | dict) or not hasattr(data, "__getitem__"):
        raise TypeError(f"cannot make a tensor from a {type(data).__name__}")
    if (found := set(map(type, data))) <= _NUMBERS:
        kinds |= found
        return list(data)
    return [_unwrapped(part, kinds) for part in data]


def _dtype_of(kind: Any) -> ms.Type:
    if isinstance(kind, np.dtype):
        return Tensor(np.zeros(1, kind)).dtype
    return dtype_of_number(kind) if isinstance(kind, type) else kind


@factory
def tensor(data: Any, *, dtype: Any = None) -> Tensor:
    if isinstance(data, Tensor):
        return clone(cast(ops.stop_gradient(data), dtype))
    kinds: set[Any] = set()
    data = _unwrapped(data, kinds)
    dtype = dtype or functools.reduce(promote_types, map(_dtype_of, kinds or {float}))
    return from_array(data, dtype)


@traced
def as_tensor(data: Any, dtype: Any = None, device: Any = None) -> Tensor:
    if isinstance(data, np.ndarray):
        data = from_numpy(data)
    return cast(data, dtype) if isinstance(data, Tensor) else tensor(data, dtype=dtype)


@factory
def asarray(obj: Any, *, dtype: Any = None, copy: bool | None = None) -> Tensor:
    if isinstance(obj, bytes | bytearray | memoryview):
        obj = frombuffer(obj, dtype=dtype or get_default_dtype())
    made = as_tensor(obj, dtype)
    return clone(made) if copy else made


@factory
def frombuffer(buffer: Any, *, dtype: ms.Type, count: int = -1, offset: int = 0) -> Tensor:
    return from_numpy(np.frombuffer(buffer, numpy_type(dtype), count, offset))


@traced
def from_dlpack(ext_tensor: Any, *, device: Any = None, copy: bool | None = None) -> Tensor:
    if hasattr(ext_tensor, "__dlpack__"):
        # Given the capsule of a NumPy array, ms.from_dlpack crashes the process.
        ext_tensor = from_numpy(np.from_dlpack(ext_tensor))
    made = ext_tensor if isinstance(ext_tensor, Tensor) else ms.from_dlpack(ext_tensor)
    return clone(made) if copy else made


@factory
def scalar_tensor(s: Any, *, dtype: Any = None) -> Tensor:
    return from_array(number(s), dtype or get_default_dtype())


@factory
def full(size: Any, fill_value: Any, *, dtype: Any = None) -> Tensor:
    value = number(fill_value)
    return from_array(np.broadcast_to(value, integers(size)), dtype or dtype_of_number(type(value)))


@factory
def zeros(*shape: Any, size: Any = None, dtype: Any = None) -> Tensor:
    return full(sizes(shape, size), 0.0, dtype=dtype)


@factory
def ones(*shape: Any, size: Any = None, dtype: Any = None) -> Tensor:
    return full(sizes(shape, size), 1.0, dtype=dtype)


@factory
def full_like(input: Tensor, fill_value: Any, *, dtype: Any = None) -> Tensor:
    return full(input.shape, fill_value, dtype=dtype or input.dtype)


@factory
def zeros_like(input: Tensor, *, dtype: Any = None) -> Tensor:
    return full_like(input, 0, dtype=dtype)


@factory
def ones_like(input: Tensor, *, dtype: Any = None) -> Tensor:
    return full_like(input, 1, dtype=dtype)


@method
@factory
def new_full(input: Tensor, size: Any, fill_value: Any, *, dtype: Any = None) -> Tensor:
    return full(size, fill_value, dtype=dtype or input.dtype)


@method
@factory
def new_zeros(input: Tensor, *shape: Any, size: Any = None, dtype: Any = None) -> Tensor:
    return new_full(input, sizes(shape, size), 0, dtype=dtype)


@method
@factory
def new_ones(input: Tensor, *shape: Any, size: Any = None, dtype: Any = None) -> Tensor:
    return new_full(input, sizes(shape, size), 1, dtype=dtype)


@method
@factory
def new_tensor(input: Tensor, data: Any, *, dtype: Any = None) -> Tensor:
    return tensor(data, dtype=dtype or input.dtype)


@factory
def eye(n: int, m: int | None = None, *, dtype: Any = None) -> Tensor:
    shape = integers(n, n if m is None else m)
    return from_array(np.eye(shape[0], shape[1], dtype=bool), dtype or get_default_dtype())


@factory
def arange(start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Any = None) -> Tensor:
    start, end, step = map(number, (0, start, step) if end is None else (start, end, step))
    if step == 0 or (end - start) * step < 0:
        raise RuntimeError(f"a step of {step} does not lead from {start} to {end}")
    dtype = as_dtype(dtype) or dtype_of_number(type(start + end + step))
    if dtype == ms.int64:  # only then does PyTorch count the steps after truncating
        start, end, step = int(start), int(end), int(step)
    count = math.ceil((end - start) / step)
    if category(dtype) < 2:
        start, step = int(start), int(step)
    return from_array(start + step * np.arange(count), dtype)


@factory
def closed_range(start: Any = 0, end: Any = None, step: Any = 1, *, dtype: Any = None) -> Tensor:
    """`torch.range`, which includes its end."""
    start, end, step = map(number, (start, end, step))
    count = int((end - start) / step + 1)
    return from_array(start + step * np.arange(count), dtype or get_default_dtype())


def _spaced(start: Any, end: Any, steps: Any, dtype: Any) -> tuple[np.ndarray, ms.Type]:
    values = np.linspace(number(start), number(end), number(steps))
    return values, as_dtype(dtype) or dtype_of_number(values.dtype.type)


@factory
def linspace(start: Any, end: Any, steps: int, *, dtype: Any = None) -> Tensor:
    if dtype is not None and category(as_dtype(dtype)) < 2:
        start, end = int(start), int(end)
    return from_array(*_spaced(start, end, steps, dtype))


@factory
def logspace(start: Any, end: Any, steps: int, base: float = 10.0, *, dtype: Any = None) -> Tensor:
    exponents, dtype = _spaced(start, end, steps, dtype)
    return from_array(number(base) ** exponents, dtype)


@factory
def tril_indices(row: int, col: int, offset: int = 0, *, dtype: Any = None) -> Tensor:
    return from_array(np.tril_indices(int(row), int(offset), int(col)), dtype or ms.int64)


@factory
def triu_indices(row: int, col: int, offset: int = 0, *, dtype: Any = None) -> Tensor:
    return from_array(np.triu_indices(int(row), int(offset), int(col)), dtype or ms.int64)
