"""`at(x)[index]` as plain calls, for code that is compiled: a graph cannot hold `at(x)`."""

from typing import Any

import mindspore as ms
from mindspore import Tensor

from .dtypes import cast
from .graphs import assigned_back, compiled_as, traced
from .indexing import at, put_unread, take_unread
from .private import in_graph

__all__ = ["get_item", "index", "set_item"]


@ms.jit_class
class _Index:
    def __getitem__(self, parts: Any) -> Any:
        return parts


index = _Index()  # `index[:, 0]` is the index itself


@traced
def _read(tensor: Tensor, *parts: Any) -> Tensor:
    if not any(isinstance(part, Tensor) for part in parts):
        return at(tensor)[parts]
    return take_unread(tensor, parts)


@assigned_back
def _write(tensor: Tensor, value: Any, *parts: Any) -> Tensor:
    return put_unread(tensor, parts, cast(value, tensor.dtype))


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
