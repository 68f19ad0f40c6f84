"""Keeps the history of a gradient that will be differentiated again.

MindSpore's backward rules lose the history of the views that they make, so a second derivative
would lack terms. While a gradient is found, hooks on the tape's nodes work out those of sums,
slices and repeats anew, and mark any other that lost it: going back through that one raises.
"""

import contextlib
import itertools
import math
import re
from collections.abc import Container, Iterator, Sequence

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint, ops

from ..base import private
from ..base.dtypes import cast
from ..base.modes import enable_grad
from ..base.writes import clone

__all__: list[str] = []

Gradients = tuple[Tensor | None, ...]

_MEANS = ("MeanExt", "ReduceMean")
# Each element of their gradient is zero, or one element of the gradient that came in.
_SPREADING = re.compile(r"SumExt|ReduceSum|MeanExt|ReduceMean|Slice|Trace|(Split|Chunk|Unstack)\w*")
# These lose a factor, and keep the rest of the history, so the loss cannot be seen.
_PARTLY_LOST: tuple[str, ...] = ("MatMulExt", "BatchMatMulExt", "Dense", "ProdExt", "ReduceProd")
_PARTLY_LOST += ("ReduceMax", "ReduceMin", "BatchNorm")
# The most positions that a float of each width can number, and still be divided by a count.
_COUNTABLE = {ms.float32: 2**22, ms.float64: 2**51}
_marks: dict[str, Tensor] = {}


class _Mender:
    def __init__(self, name: str) -> None:
        self.name = name
        self.upstream: list[Tensor] = []

    def _spreads_history(self, upstream: Gradients) -> bool:
        return bool(_SPREADING.fullmatch(self.name)) and any(map(_has_history, upstream))

    def before(self, upstream: Gradients) -> Gradients | None:
        """Send positions through a step that only spreads its gradient out, to learn where to."""
        if not self._spreads_history(upstream):
            return None
        given = [part for part in upstream if part is not None]
        if sum(part.size for part in given) > _COUNTABLE.get(given[0].dtype, 1):
            return None
        self.upstream, numbers = given, itertools.accumulate((g.size for g in given), initial=1)
        return tuple(g if g is None else _numbered(g, next(numbers)) for g in upstream)

    def after(self, found: Gradients, upstream: Gradients) -> Gradients:
        first, given = found[0], upstream[0]
        with enable_grad():
            if first is not None and self.upstream:
                return (self._spread(first), *found[1:])
            if (
                first is not None
                and given is not None
                and self.name == "Tile"
                and _has_history(given)
            ):
                return (_folded(given, first.shape), *found[1:])
            return tuple(self._kept(g, upstream) if isinstance(g, Tensor) else None for g in found)

    def _spread(self, positions: Tensor) -> Tensor:
        if not positions.size:
            return positions
        count = positions.size // self.upstream[0].size if self.name in _MEANS else 1
        picks = np.rint(positions.asnumpy() * count).astype(np.int64).ravel()
        parts = [part.reshape(-1) for part in self.upstream if part.size]
        choices = mint.cat([ops.zeros((1,), positions.dtype), *parts])
        spread = ops.gather(choices, Tensor(picks), 0).reshape(positions.shape)
        return spread / cast(count, spread.dtype)

    def _kept(self, gradient: Tensor, upstream: Gradients) -> Tensor:
        is_cut = any(map(_has_history, upstream)) and not _has_history(gradient)
        is_cut |= self._spreads_history(upstream)  # too large to be numbered
        if self.name in _PARTLY_LOST or (is_cut and gradient.asnumpy().any()):
            if self.name not in _marks:
                _marks[self.name] = Tensor(0.0)
                private.set_needs_grad(_marks[self.name], True)
            return gradient + cast(_marks[self.name], gradient.dtype)
        return clone(gradient)  # a view would lose its history where two gradients are added


def _numbered(like: Tensor, start: int) -> Tensor:
    return cast(np.arange(start, start + like.size).reshape(like.shape), like.dtype)


def _folded(tiled: Tensor, shape: tuple[int, ...]) -> Tensor:
    """The sum of the tiles of this shape, an axis at a time, since tensors have at most eight."""
    if not tiled.size:
        return ops.zeros(shape, tiled.dtype)
    sizes, tile = tiled.shape, (1,) * (tiled.ndim - len(shape)) + shape
    for axis, (size, own) in enumerate(zip(sizes, tile)):
        if size != own:
            tiled = tiled.reshape(math.prod(tile[:axis]), size // own, -1).sum(1)
    return clone(tiled.reshape(shape))


def _has_history(gradient: Tensor | None) -> bool:
    return isinstance(gradient, Tensor) and private.needs_grad(gradient)


@contextlib.contextmanager
def keeping_history(outputs: Sequence[Tensor]) -> Iterator[None]:
    """Around a backward pass from these outputs that creates a graph."""
    with contextlib.ExitStack() as hooks:
        for node in private.inner_nodes(outputs):
            mender = _Mender(node.name())
            hooks.callback(node.register_prehook(mender.before).remove)
            hooks.callback(node.register_hook(mender.after).remove)
        yield


def check_history(reached: Container[int | None]) -> None:
    """Before a backward pass to these leaf nodes."""
    if names := [name for name, mark in _marks.items() if private.node_id(mark) in reached]:
        raise NotImplementedError(
            f"MindSpore's second derivative of {', '.join(names)} lacks terms; "
            "write that step with other operations"
        )
