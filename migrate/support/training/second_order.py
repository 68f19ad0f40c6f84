"""Keeps the history of a gradient that will be differentiated again.

MindSpore's backward rules lose the history of the views that they make, so a second derivative
would lack terms. While a gradient is found, hooks on the tape's nodes give sums and means their
history back, and mark any other gradient that lost it: going back through that one raises.
"""

import contextlib
from collections.abc import Iterator, Sequence

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.dtypes import cast
from ..base.modes import enable_grad
from ..base.writes import clone

__all__: list[str] = []

Gradients = tuple[Tensor | None, ...]

_SUMS, _MEANS = ("SumExt", "ReduceSum"), ("MeanExt", "ReduceMean")
# These lose a factor, and keep the rest of the history, so the loss cannot be seen.
_PARTLY_LOST: tuple[str, ...] = ("MatMulExt", "BatchMatMulExt", "Dense", "ProdExt", "ReduceProd")
_PARTLY_LOST += ("ReduceMax", "ReduceMin")
# The most positions that a float of each width can number, and still be divided by a count.
_COUNTABLE = {ms.float32: 2**22, ms.float64: 2**51}
_marks: dict[str, Tensor] = {}


class _Mender:
    def __init__(self, name: str) -> None:
        self.name = name
        self.upstream: Tensor | None = None

    def before(self, upstream: Gradients) -> Gradients | None:
        """A sum only spreads its gradient out: send positions through it, to learn where to."""
        given = upstream[0]
        if self.name not in _SUMS + _MEANS or not _has_history(given):
            return None
        assert given is not None
        if given.size > _COUNTABLE.get(given.dtype, 1):
            return None
        self.upstream = given
        return (cast(np.arange(given.size).reshape(given.shape), given.dtype),)

    def after(self, found: Gradients, upstream: Gradients) -> Gradients:
        with enable_grad():
            if self.upstream is not None and found[0] is not None:
                return (self._spread(self.upstream, found[0]), *found[1:])
            return tuple(self._kept(g, upstream) if isinstance(g, Tensor) else None for g in found)

    def _spread(self, upstream: Tensor, positions: Tensor) -> Tensor:
        if not positions.size:
            return positions
        count = positions.size // upstream.size if self.name in _MEANS else 1
        picks = np.rint(positions.asnumpy() * count).astype(np.int64).ravel()
        spread = ops.gather(upstream.reshape(-1), Tensor(picks), 0).reshape(positions.shape)
        return spread / cast(count, spread.dtype)

    def _kept(self, gradient: Tensor, upstream: Gradients) -> Tensor:
        is_cut = any(map(_has_history, upstream)) and not _has_history(gradient)
        if self.name in _PARTLY_LOST or (is_cut and gradient.asnumpy().any()):
            if self.name not in _marks:
                _marks[self.name] = Tensor(0.0)
                private.set_needs_grad(_marks[self.name], True)
            return gradient + cast(_marks[self.name], gradient.dtype)
        return clone(gradient)  # a view would lose its history where two gradients are added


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


def check_history(outputs: Sequence[Tensor]) -> None:
    reached = private.reached_leaves(outputs) if _marks else ()
    if names := [name for name, mark in _marks.items() if private.node_id(mark) in reached]:
        raise NotImplementedError(
            f"MindSpore's second derivative of {', '.join(names)} lacks terms; "
            "write that step with other operations"
        )
