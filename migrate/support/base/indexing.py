"""Indexing with NumPy values, and item assignment that aliases and gradients follow."""

import operator
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from . import private, views, writes
from .adapters import adapted_on_cpu, is_on_cpu, lacks_view_gradients, tied
from .dtypes import cast
from .modes import no_grad

__all__ = ["at"]


class _Indexer:
    def __init__(self, tensor: Tensor) -> None:
        self.tensor = tensor

    def __getitem__(self, index: Any) -> Tensor:
        if unread := _unread_parts(self.tensor, index):
            return take_unread(self.tensor, unread)
        parts = index_parts(index)
        if views.is_basic(parts) and lacks_view_gradients(self.tensor):
            part = _sliced(self.tensor.float(), parts).bfloat16()
            return views.attach(part, views.Link(self.tensor, index=parts))
        if views.is_basic(parts):
            return _sliced(self.tensor, parts)
        if len(parts) == 1 and _is_row_index(self.tensor, parts[0]):
            return ops.gather(self.tensor, Tensor(parts[0] % len(self.tensor)), 0)
        return take_at(self.tensor, _positions(self.tensor, parts))

    def __setitem__(self, index: Any, value: Any) -> None:
        tensor, value = self.tensor, cast(value, self.tensor.dtype)
        if unread := _unread_parts(tensor, index, is_fill=value.size == 1):
            put_unread(tensor, unread, value)
            return
        parts = index_parts(index)
        linked = views.link_of(tensor) or any(True for _ in views.views_of(tensor))
        if views.is_basic(parts) and not linked and not writes.tracks(tensor, value):
            with no_grad():
                part = tensor.data[parts]
                writes.assign(part, broadcast_value(value, part.shape))
            if not part.size or views.share_memory(part, tensor):
                return
        positions = _positions(tensor, parts)
        if positions.size:
            writes.adopt(tensor, _put(tensor, positions, value))


@adapted_on_cpu
def _put(tensor: Tensor, positions: np.ndarray, value: Tensor) -> Tensor:
    flat = writes.clone(tensor).reshape(-1)
    flat[Tensor(positions.ravel())] = broadcast_value(value, positions.shape).reshape(-1)
    return flat.reshape(tensor.shape)


def at(container: Any) -> Any:
    """`at(x)[index]` reads, writes or updates a tensor; other containers pass through."""
    return _Indexer(container) if isinstance(container, Tensor) else container


def _unread_parts(tensor: Tensor, index: Any, is_fill: bool = False) -> tuple[Any, ...]:
    """An index whose tensors can stay on an accelerator. A mask that selects has to be read."""
    if is_on_cpu(tensor) or not tensor.size:
        return ()
    if is_fill and isinstance(index, Tensor) and index.dtype == ms.bool_:
        return (index,)
    parts = index if isinstance(index, tuple) else (index,)
    given = [part for part in parts if isinstance(part, Tensor)]
    is_plain = all(part.dtype in (ms.int32, ms.int64) and part.ndim and part.size for part in given)
    others = (part for part in parts if not isinstance(part, Tensor))
    if not (given and is_plain and views.is_basic(tuple(others))):
        return ()
    return tuple(part if isinstance(part, Tensor) else _part(part) for part in parts)


def take_unread(tensor: Tensor, parts: tuple[Any, ...]) -> Tensor:
    if len(parts) == 1 and parts[0].dtype in (ms.int32, ms.int64):
        return ops.gather(tensor, ops.where(parts[0] < 0, parts[0] + len(tensor), parts[0]), 0)
    positions = unread_positions(tensor, parts)
    return ops.gather(tensor.reshape(-1), positions.reshape(-1), 0).reshape(positions.shape)


def put_unread(tensor: Tensor, parts: tuple[Any, ...], value: Tensor) -> Tensor:
    mask = parts[0]
    if len(parts) == 1 and getattr(mask, "dtype", None) == ms.bool_ and value.size == 1:
        mask = mask.reshape(mask.shape + (1,) * (tensor.ndim - mask.ndim))
        writes.adopt(tensor, ops.where(mask, value.reshape(()), tensor.reshape(tensor.shape)))
    elif (positions := unread_positions(tensor, parts)).size:
        values = broadcast_value(value, positions.shape).reshape(-1)
        flat = ops.tensor_scatter_elements(tensor.reshape(-1), positions.reshape(-1), values)
        writes.adopt(tensor, flat.reshape(tensor.shape))
    return tensor


def unread_positions(tensor: Tensor, parts: tuple[Any, ...]) -> Tensor:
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


def _is_row_index(tensor: Tensor, index: Any) -> bool:
    """Whether whole rows can be gathered, with no position worked out for each element."""
    if getattr(index, "dtype", None) != np.int64 or tensor.dtype == ms.bfloat16:
        return False
    has_elements = bool(index.size and tensor.size and tensor.ndim)
    return has_elements and -len(tensor) <= index.min() and index.max() < len(tensor)


def _sliced(tensor: Tensor, parts: tuple[Any, ...]) -> Tensor:
    """On CPU, the gradient of a step is only safe along the last axis."""
    steps = [part.step if isinstance(part, slice) else None for part in parts]
    if not private.is_recording() or not any(steps):
        return tensor[parts]
    if private.in_graph():
        return take_at(tensor, _positions(tensor, parts))
    view = tensor[tuple(slice(p.start, p.stop) if s else p for p, s in zip(parts, steps))]
    kept = [(part, step) for part, step in zip(parts, steps) if type(part) is not int]
    skipped = 0
    for position, (part, step) in enumerate(kept):
        if part is ...:
            skipped = view.ndim - len(kept)
        elif step:
            axis = position + skipped
            view = mint.transpose(mint.transpose(view, axis, -1)[..., ::step], axis, -1)
    return view


def positions_of(tensor: Tensor, index: Any) -> np.ndarray:
    """Where each element of `tensor[index]` lies in the flattened tensor."""
    return _positions(tensor, index_parts(index))


def take_at(tensor: Tensor, positions: np.ndarray) -> Tensor:
    """The elements at these positions of the flattened tensor, in new memory."""
    if not positions.size:
        return nothing_of(tensor, positions.shape)
    if tensor.dtype == ms.bfloat16:  # Gather has no CPU kernel for it
        return take_at(tensor.float(), positions).bfloat16()
    flat = ops.gather(tensor.reshape(-1), Tensor(positions.ravel()), 0)
    return flat.reshape(positions.shape)


def nothing_of(tensor: Tensor, shape: tuple[int, ...]) -> Tensor:
    """An empty result that stays on the tape, as an empty selection does."""
    return tied(ops.zeros(shape, tensor.dtype), tensor)


def broadcast_value(value: Tensor, shape: tuple[int, ...]) -> Tensor:
    while value.ndim > len(shape) and value.shape[0] == 1:
        value = value.squeeze(0)
    return value if value.shape == shape or 0 in shape else ops.broadcast_to(value, shape)


def index_parts(index: Any) -> tuple[Any, ...]:
    nested = (slice, list, tuple, type(None), type(...))
    if isinstance(index, list) and any(
        isinstance(part, nested) or getattr(part, "ndim", 0) for part in index
    ):
        index = tuple(index)  # PyTorch reads such a list as one index for each axis
    parts = tuple(map(_part, index if isinstance(index, tuple) else (index,)))
    # PyTorch takes `x[..., ...]`.
    return tuple(p for n, p in enumerate(parts) if not (n and p is ... and parts[n - 1] is ...))


def _part(part: Any) -> Any:
    if isinstance(part, slice):
        bounds = (part.start, part.stop, part.step)
        return slice(*(None if bound is None else operator.index(bound) for bound in bounds))
    if part is None or part is ... or isinstance(part, int):
        return part
    if isinstance(part, Tensor):
        array = (part.bool() if part.dtype == ms.uint8 else part).asnumpy()
    else:
        array = np.asarray(part)
    if array.dtype == np.bool_:
        return array
    return array.astype(np.int64) if array.ndim else int(array)


def _positions(tensor: Tensor, parts: tuple[Any, ...]) -> np.ndarray:
    """Where each selected element lies in the flattened tensor."""
    # PyTorch applies plain integers first; NumPy would broadcast them with the index arrays.
    basic: list[Any] = []
    advanced: list[Any] = []
    for part in parts:
        if type(part) is int:
            basic.append(part)
        elif isinstance(part, np.ndarray | bool):
            mask_axes = np.ndim(part) if np.asarray(part).dtype == np.bool_ else 1
            basic += [slice(None)] * mask_axes
            advanced.append(part)
        else:
            basic.append(part)
            advanced.append(... if part is ... else slice(None))
    # Broadcast coordinates take no memory, so the cost is that of the selection alone.
    chosen = [
        np.asarray(np.broadcast_to(steps, tensor.shape)[tuple(basic)])[tuple(advanced)]
        for steps in np.indices(tensor.shape, sparse=True) or [np.array(0)]
    ]
    return np.asarray(
        np.ravel_multi_index(chosen, tensor.shape or (1,)) if chosen[0].size else chosen[0]
    )
