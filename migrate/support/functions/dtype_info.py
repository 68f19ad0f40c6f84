"""The default dtype, the limits of each dtype, and constants that describe a tensor's layout."""

import math
from typing import Any

import mindspore as ms
import numpy as np

from ..base.dtypes import OF_PYTHON, as_dtype, category, numpy_type

__all__ = [
    "Size",
    "can_cast",
    "channels_last",
    "channels_last_3d",
    "contiguous_format",
    "finfo",
    "get_default_dtype",
    "iinfo",
    "preserve_format",
    "set_default_dtype",
    "strided",
]


class _Layout(str):
    """Unlike plain text, it can be compared with a layout that was not converted."""


strided = _Layout("strided")
contiguous_format = "contiguous_format"
preserve_format = "preserve_format"
channels_last = "channels_last"
channels_last_3d = "channels_last_3d"

# Bits in all, bits of the fraction, the smallest normal exponent, and the largest number.
_FLOAT_FORMATS = {
    ms.float8_e4m3fn: (8, 3, -6, 448.0),
    ms.float8_e5m2: (8, 2, -14, 57344.0),
    ms.float16: (16, 10, -14, 65504.0),
    ms.bfloat16: (16, 7, -126, (2 - 2**-7) * 2.0**127),
    ms.float32: (32, 23, -126, (2 - 2**-23) * 2.0**127),
    ms.float64: (64, 52, -1022, (2 - 2**-52) * 2.0**1023),
}


def get_default_dtype() -> ms.Type:
    return OF_PYTHON[float]


def set_default_dtype(d: ms.Type) -> None:
    """For the factories and layers of ms_support. MindSpore itself has no such setting."""
    if category(d) != 2:
        raise TypeError("only floating-point types are supported as the default type")
    OF_PYTHON[float] = d


def dtype_of_number(kind: type) -> ms.Type:
    """The dtype that a factory gives to a Python number of this type."""
    if issubclass(kind, float):
        return OF_PYTHON[float]
    if issubclass(kind, complex):
        return ms.complex128 if OF_PYTHON[float] == ms.float64 else ms.complex64
    return ms.bool_ if kind is bool else ms.int64


def can_cast(from_: ms.Type, to: ms.Type) -> bool:
    return category(from_) <= category(to)


class finfo:
    """The limits of a floating-point dtype, as Python numbers."""

    def __init__(self, type: Any = None) -> None:
        dtype = as_dtype(type) or OF_PYTHON[float]
        if category(dtype) == 3:
            dtype = dtype.to_real()
        if dtype not in _FLOAT_FORMATS:
            raise TypeError(f"finfo needs a floating-point dtype; use iinfo for {dtype}")
        self.bits, fraction, exponent, self.max = _FLOAT_FORMATS[dtype]
        self.min = -self.max
        self.eps = 2.0**-fraction
        self.tiny = self.smallest_normal = 2.0**exponent
        self.resolution = 10.0 ** -int(fraction * math.log10(2))
        self.dtype = repr(dtype).rpartition(".")[2]


class iinfo:
    """The limits of an integer dtype, as Python numbers."""

    def __init__(self, type: Any) -> None:
        dtype = as_dtype(type)
        if category(dtype) != 1:
            raise TypeError(f"iinfo needs an integer dtype; use finfo for {dtype}")
        limits = np.iinfo(numpy_type(dtype))
        self.bits, self.min, self.max = limits.bits, int(limits.min), int(limits.max)
        self.dtype = limits.dtype.name


class Size(tuple[int, ...]):
    """A shape. Unlike a plain tuple, the old constructors never take it for data."""

    def __new__(cls, sizes: Any = ()) -> "Size":
        return super().__new__(cls, map(int, sizes))

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Size(found) if isinstance(index, slice) else found

    def __repr__(self) -> str:
        return f"torch.Size({list(self)})"

    def numel(self) -> int:
        return math.prod(self)

    def as_torch_call(self) -> tuple[str, tuple[Any, ...]]:
        return "Size", (tuple(self),)
