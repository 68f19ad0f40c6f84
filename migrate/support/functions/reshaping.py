"""Other shapes of the same elements. Each result is a view where PyTorch's is."""

import functools
import math
from typing import Any, cast

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base import views
from ..base.adapters import is_tracked, lacks_view_gradients
from ..base.dispatch import any_receiver, method
from ..base.dtypes import as_dtype
from ..base.graphs import AnyFunction, traced
from ..base.indexing import nothing_of, take_at
from ..base.private import in_graph
from ..base.shapes import axis, integers
from .complex_numbers import conj
from .creation import sizes
from .reductions import sum

__all__ = [
    "adjoint",
    "as_strided",
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "diagonal",
    "expand",
    "expand_as",
    "flatten",
    "meshgrid",
    "narrow",
    "permute",
    "reshape",
    "select",
    "squeeze",
    "sum_to_size",
    "tensor_unfold",
    "transpose",
    "unflatten",
    "unsqueeze",
    "view",
]


def numbered(input: Tensor) -> np.ndarray:
    """Each element's position in the flattened tensor, in the tensor's shape."""
    return np.arange(input.size).reshape(input.shape)


def along(input: Tensor, dim: Any, index: Any) -> tuple[Any, ...]:
    """An index that applies to one axis."""
    return (*[slice(None)] * axis(dim, input.ndim), index)


def listed(tensors: tuple[Any, ...]) -> tuple[Tensor, ...]:
    """The tensors from `f(a, b)` or `f([a, b])`."""
    return (
        tuple(tensors[0]) if len(tensors) == 1 and not isinstance(tensors[0], Tensor) else tensors
    )


def _linked_copy(input: Tensor, positions: np.ndarray) -> Tensor:
    """For the views that MindSpore cannot make: a copy to and from which writes are carried."""
    copy = take_at(input, positions)
    if not positions.size:
        return copy
    return views.attach(copy, views.Link(input, picks=positions))


def _even_in_bfloat16(view: AnyFunction) -> AnyFunction:
    """For a view whose gradient has no kernel for bfloat16 on CPU."""

    @functools.wraps(view)
    def call(input: Tensor, *args: Any, **kwargs: Any) -> Tensor:
        if not lacks_view_gradients(input):
            return view(input, *args, **kwargs)
        return _linked_copy(input, view(Tensor(numbered(input)), *args, **kwargs).asnumpy())

    return cast(AnyFunction, call)


@method
def view(input: Tensor, *shape: Any, size: Any = None, dtype: Any = None) -> Tensor:
    if len(shape) == 1 and isinstance(shape[0], ms.Type | type):
        dtype = shape[0]
    return input.view(sizes(shape, size) if dtype is None else as_dtype(dtype))


@method
def reshape(input: Tensor, *size: Any, shape: Any = None) -> Tensor:
    return input.reshape(sizes(size, shape))


@method
def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    start, stop, shape = axis(start_dim, input.ndim), axis(end_dim, input.ndim) + 1, input.shape
    if start >= stop:
        raise RuntimeError("flatten's start_dim cannot come after its end_dim")
    return input.reshape((*shape[:start], math.prod(shape[start:stop]), *shape[stop:]))


@method
def unflatten(input: Tensor, dim: int, sizes: Any) -> Tensor:
    dim, shape = axis(dim, input.ndim), input.shape
    parts = np.empty(shape[dim], bool).reshape(integers(sizes)).shape
    return input.reshape((*shape[:dim], *parts, *shape[dim + 1 :]))


@method
def squeeze(input: Tensor, *dims: Any, dim: Any = None) -> Tensor:
    if dim is None and dims in ((), (None,)):
        return input.squeeze()
    chosen = {axis(each, input.ndim) for each in sizes(dims, dim)}
    ones = tuple(each for each, size in enumerate(input.shape) if size == 1 and each in chosen)
    return input.squeeze(ones) if ones else input.view(input.shape)


@method
def unsqueeze(input: Tensor, dim: int) -> Tensor:
    return input.unsqueeze(int(dim))


@method
def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    if in_graph() and input.ndim:
        return input.swapaxes(int(dim0), int(dim1))
    return input.transpose(int(dim0), int(dim1))


@method
def adjoint(input: Tensor) -> Tensor:
    return conj(transpose(input, -2, -1) if input.ndim else input)


@method
def permute(input: Tensor, *order: Any, dims: Any = None) -> Tensor:
    return input.permute(sizes(order, dims))


@method
@_even_in_bfloat16
def expand(input: Tensor, *shape: Any, size: Any = None, implicit: bool = False) -> Tensor:
    expanded = input.expand(sizes(shape, size))
    return expanded if expanded.size else nothing_of(input, expanded.shape)


@method
def broadcast_to(input: Tensor, *shape: Any, size: Any = None) -> Tensor:
    return expand(input, *shape, size=size)


def broadcast_shapes(*shapes: Any) -> tuple[int, ...]:
    try:
        return np.broadcast_shapes(*map(integers, shapes))
    except ValueError as error:
        raise RuntimeError(str(error)) from None


@traced
def broadcast_tensors(*tensors: Tensor) -> tuple[Tensor, ...]:
    tensors = listed(tensors)
    shape = broadcast_shapes(*(tensor.shape for tensor in tensors))
    return tuple(expand(tensor, shape) for tensor in tensors)


@method
def sum_to_size(input: Tensor, *shape: Any, size: Any = None) -> Tensor:
    target = sizes(shape, size)
    if broadcast_shapes(target, input.shape) != input.shape:
        raise RuntimeError(f"the size {target} cannot be expanded to {input.shape}")
    padded = (1,) * (input.ndim - len(target)) + target
    summed = tuple(dim for dim, size in enumerate(padded) if size != input.shape[dim])
    if not summed:
        return input.reshape(target)
    return sum(input, summed).reshape(target)


@traced
def meshgrid(*tensors: Any, indexing: str | None = None) -> tuple[Tensor, ...]:
    if indexing not in (None, "ij", "xy"):
        raise RuntimeError(f"meshgrid's indexing must be 'ij' or 'xy', and is {indexing!r}")
    tensors = listed(tensors)
    if indexing == "xy" and len(tensors) > 1:
        second, first, *rest = meshgrid(tensors[1], tensors[0], *tensors[2:])
        return (first, second, *rest)
    lines = [
        tensor.reshape((tensor.size, *[1] * (len(tensors) - dim - 1)))
        for dim, tensor in enumerate(tensors)
    ]
    return broadcast_tensors(*lines)


def _atleast(tensors: tuple[Any, ...], *new_axes: int) -> Any:
    """`new_axes` says where a tensor of 0, 1 or 2 dimensions gains its next one."""

    def widened(tensor: Tensor) -> Tensor:
        for dim in new_axes[tensor.ndim :]:
            tensor = tensor.unsqueeze(dim)
        return tensor

    if len(tensors) == 1 and isinstance(tensors[0], Tensor):
        return widened(tensors[0])
    return tuple(map(widened, listed(tensors)))


def atleast_1d(*tensors: Any) -> Any:
    return _atleast(tensors, 0)


def atleast_2d(*tensors: Any) -> Any:
    return _atleast(tensors, 0, 0)


def atleast_3d(*tensors: Any) -> Any:
    return _atleast(tensors, 0, 0, 2)


@method
@_even_in_bfloat16
def narrow(input: Tensor, dim: int, start: Any, length: Any) -> Tensor:
    dim, (start, length) = axis(dim, input.ndim), integers(start, length)
    size = input.shape[dim]
    start += size if start < 0 else 0
    if not 0 <= start <= start + length <= size:
        raise RuntimeError(f"start ({start}) + length ({length}) exceeds dimension size ({size})")
    if not length or not input.size:
        return nothing_of(input, (*input.shape[:dim], length, *input.shape[dim + 1 :]))
    if input.is_complex():  # for which only a slice has a gradient on CPU
        return input[along(input, dim, slice(start, start + length))]
    return input.narrow(dim, start, length)


@method
def select(input: Tensor, dim: int, index: Any) -> Tensor:
    return narrow(input, dim, index, 1).squeeze(int(dim))


@method
@_even_in_bfloat16
def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    offset, dim1, dim2 = integers(offset, dim1, dim2)
    shape = np.broadcast_to(False, input.shape).diagonal(offset, dim1, dim2).shape
    if input.is_complex() and is_tracked(input):  # MindSpore's has no gradient
        return _linked_copy(input, numbered(input).diagonal(offset, dim1, dim2))
    return nothing_of(input, shape) if 0 in shape else input.diagonal(offset, dim1, dim2)


@any_receiver
@traced
def tensor_unfold(input: Any, dimension: int, size: int, step: int) -> Any:
    """`input.unfold(...)`: sliding windows along one axis."""
    if not isinstance(input, Tensor):
        return input.unfold(dimension, size, step)
    dim, (size, step) = axis(dimension, input.ndim), integers(size, step)
    if step <= 0:
        raise RuntimeError(f"unfold's step must be positive, and is {step}")
    if not input.ndim:
        return input.reshape(1)[:size]
    windows = np.lib.stride_tricks.sliding_window_view(numbered(input), size, dim)
    return _linked_copy(input, windows[along(input, dim, slice(None, None, step))])


def strided_positions(input: Tensor, size: Any, stride: Any, storage_offset: Any) -> np.ndarray:
    """Which of the input's elements these strides over its memory reach."""
    own = views.Layout.of(input)
    offset = own.offset if storage_offset is None else int(storage_offset)
    wanted = views.Layout(integers(size), integers(stride), offset).addresses()
    position_at = np.full(max(own.addresses().max(initial=0), wanted.max(initial=0)) + 1, -1)
    position_at[own.addresses()] = numbered(input)
    positions = np.asarray(position_at[wanted])
    if (positions < 0).any():
        raise RuntimeError("these strides reach memory outside of the tensor's own elements")
    return positions


@method
def as_strided(input: Tensor, size: Any, stride: Any, storage_offset: Any = None) -> Tensor:
    return _linked_copy(input, strided_positions(input, size, stride, storage_offset))


@method
def expand_as(input: Tensor, other: Tensor) -> Tensor:
    return expand(input, other.shape)
