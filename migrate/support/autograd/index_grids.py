"""Attention masks that nested `vmap`s make from a function of indices, with no loop."""

import contextlib
import contextvars
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import mindspore as ms
from mindspore import Tensor

__all__ = ["indexing_by_grids"]

_IS_ON = contextvars.ContextVar("indexing_by_grids", default=False)
_SAMPLES = 8


@contextlib.contextmanager
def indexing_by_grids() -> Iterator[None]:
    token = _IS_ON.set(True)
    try:
        yield
    finally:
        _IS_ON.reset(token)


def on_grid(func: Callable[..., Any], levels: Sequence[Any], args: Sequence[Any]) -> Tensor | None:
    """One call on indices that broadcast. `levels` has the `in_dims`, from the outermost.

    None unless the result is what single calls give, at two corners and some other places.
    """
    mapped = [_only_mapped(dims, args) for dims in levels]
    if not _IS_ON.get() or -1 in mapped or len(set(mapped)) < len(mapped):
        return None
    shape, grids = tuple(args[at].size for at in mapped), list(args)
    for axis, at in enumerate(mapped):
        grids[at] = args[at].reshape([-1 if other == axis else 1 for other in range(len(shape))])
    try:
        whole = func(*grids).broadcast_to(shape).contiguous()
    except (AttributeError, IndexError, RuntimeError, TypeError, ValueError):
        return None
    chance = random.Random(0)
    places = [tuple(map(chance.randrange, shape)) for _ in range(_SAMPLES)]
    for place in {(0,) * len(shape), tuple(size - 1 for size in shape), *places}:
        single = {at: args[at][index] for at, index in zip(mapped, place)}
        found = func(*(single.get(at, given) for at, given in enumerate(args)))
        if found.ndim or found.item() != whole[place].item():
            return None
    return whole


def _only_mapped(dims: Any, args: Sequence[Any]) -> int:
    """The position of the one argument that a level maps, if it holds indices; or else -1."""
    if not isinstance(dims, tuple) or len(dims) != len(args) or dims.count(None) != len(dims) - 1:
        return -1
    given = args[at := next(at for at, dim in enumerate(dims) if dim is not None)]
    is_index = isinstance(given, Tensor) and given.dtype in (ms.int32, ms.int64)
    return at if is_index and dims[at] == 0 and given.ndim == 1 and given.size else -1
