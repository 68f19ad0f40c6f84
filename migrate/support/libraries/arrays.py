"""Functions of NumPy, scikit-learn and the like, which know PyTorch's tensors and no others."""

import functools
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base.trees import leaves, map_tree

__all__ = ["keeping_tensors", "splitting_tensors", "taking_tensors"]

# Their other arguments are indices or counts.
_INDEXING = (
    *(np.array_split, np.delete, np.insert, np.repeat),
    *(np.reshape, np.searchsorted, np.split, np.take),
)


def as_array(value: Any) -> Any:
    if not isinstance(value, Tensor):
        return value
    return (value.float() if value.dtype == ms.bfloat16 else value).asnumpy()


def as_arrays(value: Any) -> Any:
    """What holds no tensor stays the object that it is."""
    has_tensor = any(isinstance(leaf, Tensor) for leaf in leaves(value))
    return map_tree(as_array, value) if has_tensor else value


def taking_tensors(function: Any) -> Any:
    """The function, given an array for each tensor."""

    @functools.wraps(function, updated=())
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*map(as_arrays, args), **{k: as_arrays(v) for k, v in kwargs.items()})

    return call


def keeping_tensors(function: Any) -> Any:
    """A NumPy function that gives a tensor if it is given one, as it does with PyTorch's."""

    def call(*args: Any, **kwargs: Any) -> Any:
        if not any(isinstance(value, Tensor) for value in args):
            return function(*args, **kwargs)
        result = function(*map(as_array, args), **kwargs)
        if not isinstance(args[0], Tensor) and function in _INDEXING:
            return result
        return list(map(_as_tensor, result)) if isinstance(result, list) else _as_tensor(result)

    return call


def _as_tensor(values: Any) -> Tensor:
    array = np.array(values)
    return Tensor(array.astype(np.uint8) if array.dtype == bool else array)


def splitting_tensors(function: Any) -> Any:
    """A function that picks rows from each of its arguments, and gives their parts in turn."""

    def call(*sets: Any, **options: Any) -> Any:
        rows = (np.arange(len(each)) if isinstance(each, Tensor) else each for each in sets)
        result = function(*rows, **{name: as_array(value) for name, value in options.items()})
        if not any(isinstance(each, Tensor) for each in sets):
            return result
        parts = result if isinstance(result, list) else [result]
        sources = (each for each in sets for _ in range(len(parts) // len(sets)))
        picked = [
            source[Tensor(part)] if isinstance(source, Tensor) else part
            for source, part in zip(sources, parts)
        ]
        return picked if parts is result else picked[0]

    return call
