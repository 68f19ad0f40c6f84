"""Tensors and NumPy arrays on one memory, which is safe once operations run in order."""

import warnings

import mindspore as ms
import numpy as np
from mindspore import Tensor

from .dispatch import method
from .memory import HOST_ARRAY
from .startup import run_in_order

__all__ = ["from_numpy", "numpy"]

_is_in_order = run_in_order()


def from_numpy(ndarray: np.ndarray, written: bool = False) -> Tensor:
    """A tensor on the array's memory. `written` says that the program writes one of them."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"expected np.ndarray (got {type(ndarray).__name__})")
    if not _is_in_order:
        return _queued_copy(ndarray, written)
    if ndarray.flags.c_contiguous or not ndarray.flags.writeable or ndarray.dtype.kind not in "iuf":
        return ms.from_numpy(ndarray)
    is_forward = all(stride > 0 for stride in ndarray.strides)
    return ms.from_dlpack(ndarray.__dlpack__()) if is_forward else ms.from_numpy(ndarray)


def _queued_copy(array: np.ndarray, written: bool) -> Tensor:
    if written:
        warnings.warn(
            "while MindSpore queues its operations, from_numpy copies: a write to the tensor "
            "reaches the array, but a write to the array does not reach the tensor",
            stacklevel=3,
        )
    tensor = ms.from_numpy(array.copy())
    setattr(tensor, HOST_ARRAY, array)
    return tensor


class _Memory:
    """Shows NumPy the elements of a view, and keeps them alive."""

    def __init__(self, view: Tensor, dtype: np.dtype) -> None:
        self.view = view
        self.__array_interface__ = {
            "version": 3,
            "data": (view.data_ptr(), False),
            "shape": view.shape,
            "strides": tuple(step * dtype.itemsize for step in view.stride()),
            "typestr": dtype.str,
        }


@method
def numpy(input: Tensor, *, force: bool = False) -> np.ndarray:
    """An array on the tensor's memory. MindSpore's own gives a copy of a view."""
    array = input.asnumpy()
    if not _is_in_order or not input.size or array.ctypes.data == input.data_ptr():
        return array
    return np.asarray(_Memory(input, array.dtype))
