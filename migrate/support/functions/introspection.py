"""Questions about a tensor that MindSpore answers under another name, or not at all."""

from typing import Any

import mindspore as ms
from mindspore import Tensor

from ..base.dispatch import method
from ..base.private import in_graph
from .dtype_info import channels_last, channels_last_3d, contiguous_format

__all__ = [
    "dim_order",
    "element_size",
    "is_contiguous",
    "is_nonzero",
    "is_same_size",
    "is_set_to",
    "is_signed",
    "size",
]


@method
def size(input: Tensor, dim: int | None = None) -> Any:
    return input.shape if dim is None else input.shape[dim]


@method
def element_size(input: Tensor) -> int:
    return int(input.itemsize)


@method
def is_signed(input: Tensor) -> bool:
    return input.dtype not in (ms.bool_, ms.uint8, ms.uint16, ms.uint32, ms.uint64)


@method
def is_nonzero(input: Tensor) -> bool:
    if input.size != 1:
        raise RuntimeError(f"the truth of a tensor of {input.size} elements is ambiguous")
    return bool(input.item())


@method
def is_same_size(input: Tensor, other: Tensor) -> bool:
    return bool(input.shape == other.shape)


@method
def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    first, second = ((each.data_ptr(), each.shape, each.stride()) for each in (input, tensor))
    return first == second


def _require_memory() -> None:
    if in_graph():
        raise RuntimeError("a graph chooses the order in memory itself")


@method
def is_contiguous(input: Tensor, memory_format: str = contiguous_format) -> bool:
    _require_memory()
    if memory_format not in (channels_last, channels_last_3d):
        return bool(input.is_contiguous())
    rank = 4 if memory_format == channels_last else 5
    return input.ndim == rank and bool(input.movedim(1, -1).is_contiguous())


@method
def dim_order(input: Tensor, *, ambiguity_check: Any = False) -> tuple[int, ...]:
    _require_memory()
    strides = input.stride()
    if ambiguity_check is True and (1 in input.shape or len(set(strides)) < input.ndim):
        raise RuntimeError("the tensor does not have a unique order of dimensions")
    return tuple(sorted(range(input.ndim), key=lambda dim: -strides[dim]))
