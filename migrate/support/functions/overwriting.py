"""Methods that give a tensor new values or a new shape in place."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import views
from ..base.dispatch import method
from ..base.graphs import traced
from ..base.shapes import integers
from ..base.writes import assign, replace, update
from .creation import from_array, full_like, sizes, zeros
from .reshaping import as_strided, flatten, squeeze, transpose, unsqueeze
from .scattering import put_at

__all__ = [
    "apply_",
    "as_strided_",
    "copy_",
    "fill",
    "fill_",
    "fill_diagonal_",
    "map_",
    "resize_",
    "resize_as_",
    "set_",
    "squeeze_",
    "t_",
    "transpose_",
    "unsqueeze_",
    "zero_",
]


@method
def fill_(input: Tensor, value: Any) -> Tensor:
    return assign(input, value)


@traced
def fill(input: Tensor, value: Any) -> Tensor:
    return assign(full_like(input, 0), value)


@method
def zero_(input: Tensor) -> Tensor:
    return assign(input, 0)


@method
def copy_(input: Tensor, other: Any, non_blocking: bool = False) -> Tensor:
    return assign(input, other)


@method
def fill_diagonal_(input: Tensor, fill_value: Any, wrap: bool = False) -> Tensor:
    diagonal = np.zeros(input.shape, bool)
    np.fill_diagonal(diagonal, True, wrap)
    return update(input, put_at, np.flatnonzero(diagonal), fill_value)


@method
def apply_(input: Tensor, callable: Callable[[Any], Any]) -> Tensor:
    results = [callable(value) for value in flatten(input).tolist()]
    return assign(input, from_array(np.reshape(results, input.shape), input.dtype))


@method
def map_(input: Tensor, other: Tensor, callable: Callable[[Any, Any], Any]) -> Tensor:
    others = iter(flatten(other.broadcast_to(input.shape)).tolist())
    return apply_(input, lambda value: callable(value, next(others)))


def _reshaped(input: Tensor, change: Callable[..., Tensor], *args: Any, **kwargs: Any) -> Tensor:
    # The tape and the new view must refer to a stand-in, since `input` is about to change.
    return replace(input, change(input.view(input.shape), *args, **kwargs))


@method
def squeeze_(input: Tensor, *dims: Any, dim: Any = None) -> Tensor:
    return _reshaped(input, squeeze, *dims, dim=dim)


@method
def unsqueeze_(input: Tensor, dim: int) -> Tensor:
    return _reshaped(input, unsqueeze, dim)


@method
def transpose_(input: Tensor, dim0: int, dim1: int) -> Tensor:
    return _reshaped(input, transpose, dim0, dim1)


@method
def t_(input: Tensor) -> Tensor:
    return _reshaped(input, Tensor.t)


@method
def as_strided_(input: Tensor, size: Any, stride: Any, storage_offset: Any = None) -> Tensor:
    return _reshaped(input, as_strided, size, stride, storage_offset)


def _resized(input: Tensor, shape: tuple[int, ...]) -> Tensor:
    count = math.prod(shape)
    if not count or not input.size:
        return zeros(shape, dtype=input.dtype)
    # The elements are kept in the order in which they lie in memory.
    flat = flatten(input.permute(sorted(range(input.ndim), key=lambda dim: -input.stride(dim))))
    if count > flat.size:
        flat = ops.cat([flat, zeros(count - flat.size, dtype=input.dtype)])
    return flat[:count].reshape(shape)


@method
def resize_(input: Tensor, *shape: Any, size: Any = None) -> Tensor:
    shape = sizes(shape, size)
    return input if shape == input.shape else _reshaped(input, _resized, shape)


@method
def resize_as_(input: Tensor, the_template: Tensor) -> Tensor:
    return resize_(input, the_template.shape)


@method
def set_(
    input: Tensor, source: Any = None, storage_offset: int = 0, size: Any = None, stride: Any = ()
) -> Tensor:
    if source is None:
        return replace(input, zeros(0, dtype=input.dtype))
    if not isinstance(source, Tensor):
        raise TypeError("set_ takes a tensor; storages are not converted")
    shown = source.data
    if size is not None:
        stride = integers(stride) or views.Layout.of(zeros(size)).strides
        shown = as_strided(shown, size, stride, source.storage_offset() + storage_offset)
    return replace(input, shown)
