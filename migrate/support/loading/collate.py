"""Put samples together as a batch. MindSpore's own function drops gradients and widens dtypes."""

import copy
import functools
import re
from collections.abc import Callable, Mapping, MutableMapping, MutableSequence, Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import private

__all__ = [
    "default_collate",
    "default_collate_err_msg_format",
    "default_convert",
    "np_str_obj_array_pattern",
]

# PyTorch's own values: hand-written collate functions import these two.
np_str_obj_array_pattern = re.compile("[SaUO]")
default_collate_err_msg_format = (
    "default_collate: batch must contain tensors, numpy arrays, numbers, dicts or lists; found {}"
)


def default_collate(batch: Any) -> Any:
    first = batch[0]
    if isinstance(first, str | bytes):
        return batch
    if isinstance(first, Tensor):
        return _stacked_tensors(list(batch))
    if isinstance(first, np.ndarray | np.generic):
        if np_str_obj_array_pattern.search(first.dtype.str):
            raise TypeError(default_collate_err_msg_format.format(first.dtype))
        return _stacked_arrays([np.asarray(sample) for sample in batch])
    if isinstance(first, float):
        return Tensor(np.array(batch, np.float64))
    if isinstance(first, int):
        numbers = np.array(batch)
        return Tensor(numbers.astype(np.float32) if numbers.dtype.kind == "f" else numbers)
    if isinstance(first, Mapping):
        return _like(first, {key: default_collate([one[key] for one in batch]) for key in first})
    if isinstance(first, Sequence):
        if any(len(sample) != len(first) for sample in batch):
            raise RuntimeError("each element in list of batch should be of equal size")
        return _like(first, [default_collate(column) for column in zip(*batch)])
    raise TypeError(default_collate_err_msg_format.format(type(first)))


def default_convert(data: Any) -> Any:
    """NumPy values as tensors, with no batching."""
    if isinstance(data, np.ndarray | np.generic):
        return data if np_str_obj_array_pattern.search(data.dtype.str) else Tensor(np.array(data))
    if isinstance(data, Mapping):
        return _like(data, {key: default_convert(data[key]) for key in data})
    if isinstance(data, Sequence) and not isinstance(data, str | bytes):
        return _like(data, [default_convert(part) for part in data])
    return data


def _check_shapes(batch: list[Any]) -> None:
    for position, sample in enumerate(batch):
        if sample.shape != batch[0].shape:
            raise RuntimeError(
                f"stack expects each tensor to be equal size, but got {list(batch[0].shape)} "
                f"at entry 0 and {list(sample.shape)} at entry {position}"
            )


def _stacked_arrays(batch: list[np.ndarray]) -> Tensor:
    _check_shapes(batch)
    return private.as_input(Tensor(np.stack(batch)))


def _stacked_tensors(batch: list[Tensor]) -> Tensor:
    if any(sample.dtype != batch[0].dtype for sample in batch):
        common = functools.reduce(ops.add, (ops.zeros(1, sample.dtype) for sample in batch)).dtype
        batch = [sample.astype(common) for sample in batch]
    if batch[0].dtype == ms.bfloat16:
        return _stacked_tensors([sample.float() for sample in batch]).astype(ms.bfloat16)
    if batch[0].size and private.is_recording() and any(map(private.needs_grad, batch)):
        _check_shapes(batch)
        return ops.stack(batch)
    # NumPy is quicker for many small tensors, and safe in a worker process.
    return _stacked_arrays([sample.asnumpy() for sample in batch])


def _like(model: Any, contents: Any) -> Any:
    """The contents in the kind of container that the sample had; a plain tuple becomes a list."""
    rebuild: Callable[..., Any] = type(model)
    if isinstance(model, tuple):
        return rebuild(*contents) if hasattr(model, "_fields") else contents
    try:
        if not isinstance(model, MutableMapping | MutableSequence):
            return rebuild(contents)
        filled = copy.copy(model)
        for key, value in contents.items() if isinstance(contents, dict) else enumerate(contents):
            filled[key] = value
        return filled
    except TypeError:
        return contents
