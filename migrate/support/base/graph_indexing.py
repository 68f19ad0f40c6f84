"""`at(x)[index]` as plain calls, for code that is compiled: a graph cannot hold `at(x)`."""

from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from .dtypes import cast
from .graphs import assigned_back, compiled_as, traced
from .indexing import at, broadcast_value, positions_of
from .private import in_graph
from .writes import adopt

__all__ = ["get_item", "index", "set_item"]


@ms.jit_class
class _Index:
    def __getitem__(self, parts: Any) -> Any:
        return parts


index = _Index()  # `index[:, 0]` is the index itself


def _positions(tensor: Tensor, parts: tuple[Any, ...]) -> Tensor:
    """Where each selected element lies in the flattened tensor, from indices that are not read."""
    if not any(isinstance(part, Tensor) for part in parts):
        return Tensor(np.array(positions_of(tensor, parts)))
    if any(getattr(part, "dtype", None) in (ms.bool_, ms.uint8) for part in parts):
        raise RuntimeError("the shape that a mask selects depends on its values; use `where`")
    # With each index counting up, NumPy shows which of its elements every position comes from.
    used = sum(part is not None and part is not ... for part in parts)
    shape, axis, stand_ins, chosen = list(tensor.shape), 0, [], {}
    for part in parts:
        if isinstance(part, Tensor):
            shape[axis] = part.size
            stand_ins.append(np.arange(part.size).reshape(part.shape))
            chosen[axis] = part.reshape(-1).astype(ms.int64)
        else:
            stand_ins.append(part)
        axis += tensor.ndim - used if part is ... else part is not None
    blank = ops.zeros(tuple(shape), ms.bool_)
    places = list(np.unravel_index(positions_of(blank, tuple(stand_ins)), shape))
    steps = [int(np.prod(tensor.shape[axis + 1 :])) for axis in range(tensor.ndim)]
    fixed = (places[n] * steps[n] * (n not in chosen) for n in range(tensor.ndim))
    found = Tensor(np.array(sum(fixed)))
    for axis, picks in chosen.items():
        wrapped = ops.where(picks < 0, picks + tensor.shape[axis], picks)
        found = found + ops.gather(wrapped, Tensor(np.array(places[axis])), 0) * steps[axis]
    return found


@traced
def _read(tensor: Tensor, *parts: Any) -> Tensor:
    if not any(isinstance(part, Tensor) for part in parts):
        return at(tensor)[parts]
    positions = _positions(tensor, parts)
    return ops.gather(tensor.reshape(-1), positions.reshape(-1), 0).reshape(positions.shape)


@assigned_back
def _write(tensor: Tensor, value: Any, *parts: Any) -> Tensor:
    value, mask = cast(value, tensor.dtype), parts[0]
    if len(parts) == 1 and getattr(mask, "dtype", None) == ms.bool_ and value.size == 1:
        mask = mask.reshape(mask.shape + (1,) * (tensor.ndim - mask.ndim))
        adopt(tensor, ops.where(mask, value.reshape(()), tensor))
    elif (positions := _positions(tensor, parts)).size:
        values = broadcast_value(value, positions.shape).reshape(-1)
        flat = ops.tensor_scatter_elements(tensor.reshape(-1), positions.reshape(-1), values)
        adopt(tensor, flat.reshape(tensor.shape))
    return tensor


def _get_in_graph(container: Any, key: Any) -> Any:
    if not isinstance(container, Tensor):
        return container[key]
    if isinstance(key, Tensor) and key.dtype == ms.bool_:
        return container[key]
    return _read(container, *key) if isinstance(key, tuple) else _read(container, key)


@compiled_as(_get_in_graph)
def get_item(container: Any, key: Any) -> Any:
    return _get_in_graph(container, key) if in_graph() else at(container)[key]


def _set_in_graph(container: Any, key: Any, value: Any) -> Any:
    if not isinstance(container, Tensor):
        container[key] = value
        return container
    if isinstance(key, tuple):
        return _write(container, value, *key)
    return _write(container, value, key)


@compiled_as(_set_in_graph)
def set_item(container: Any, key: Any, value: Any) -> Any:
    """Returns the container, which a graph changes only by making another."""
    if in_graph():
        return _set_in_graph(container, key, value)
    at(container)[key] = value
    return container
