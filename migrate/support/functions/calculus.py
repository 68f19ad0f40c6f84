"""Finite differences and the trapezoid rule."""

from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.adapters import adapted_promoting, tied
from ..base.dispatch import method
from ..base.dtypes import cast, floating, promoted
from ..base.graphs import traced
from ..base.shapes import axis
from ..base.writes import clone
from .arithmetic import add, mul, sub
from .cumulative import cumsum
from .reductions import axes_of, sum
from .reshaping import narrow

__all__ = ["cumulative_trapezoid", "diff", "gradient", "trapezoid"]


def _neighbours(x: Tensor, along: int) -> tuple[Tensor, Tensor]:
    """All but the last element, and all but the first."""
    pairs = x.shape[along] - 1
    if pairs < 1 or not x.size:
        shape = (*x.shape[:along], max(pairs, 0), *x.shape[along + 1 :])
        return (tied(ops.zeros(shape, x.dtype), x),) * 2
    return narrow(x, along, 0, pairs), narrow(x, along, 1, pairs)


def _laid_along(values: Tensor, along: int, ndim: int) -> Tensor:
    return values.reshape(values.shape + (1,) * (ndim - along - 1))


@method
def diff(
    input: Tensor,
    n: int = 1,
    dim: int = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
) -> Tensor:
    along = axis(dim, input.ndim)
    if n == 0:
        return clone(input)
    if prepend is not None or append is not None:
        input = ops.cat(promoted(*(p for p in (prepend, input, append) if p is not None)), along)
    for _ in range(n):
        before, after = _neighbours(input, along)
        input = after != before if input.dtype == ms.bool_ else sub(after, before)
    return input


def _trapezoids(y: Tensor, x: Tensor | None, dx: Any, dim: int) -> tuple[Tensor, int]:
    """The area of each strip, and their axis counted from the end."""
    along = axis(dim, y.ndim)
    if x is None:
        y, widths = floating(y), 1 if dx is None else dx
    else:
        widths = diff(_laid_along(x, along, y.ndim) if x.ndim == 1 else x, dim=along - y.ndim)
    return mul(mul(add(*_neighbours(y, along)), widths), 0.5), along - y.ndim


@traced
def trapezoid(y: Tensor, x: Tensor | None = None, *, dx: Any = None, dim: int = -1) -> Tensor:
    if not y.shape[dim]:
        return sum(y, dim, dtype=y.dtype)
    return sum(*_trapezoids(y, x, dx, dim))


@traced
def cumulative_trapezoid(
    y: Tensor, x: Tensor | None = None, *, dx: Any = None, dim: int = -1
) -> Tensor:
    return cumsum(*_trapezoids(y, x, dx, dim))


@adapted_promoting
def _slopes(f: Tensor, spacing: Any, along: int, edge_order: int) -> Tensor:
    """The slope of the parabola through each point and its neighbours."""
    count = f.shape[along]
    if edge_order not in (1, 2) or count <= edge_order:
        raise RuntimeError("gradient needs an edge_order of 1 or 2, and more elements than that")
    if getattr(spacing, "ndim", 0):
        steps = diff(floating(spacing))
    else:
        steps = ops.ones(count - 1, f.dtype) * cast(spacing, f.dtype)
    steps, along = _laid_along(steps, along, f.ndim), along - f.ndim
    chords = diff(f, dim=along) / steps

    def end(values: Tensor, last: bool) -> Tensor:
        return values.narrow(values.ndim + along, values.shape[along] - 1 if last else 0, 1)

    first, final = end(chords, False), end(chords, True)
    if count == 2:
        return ops.cat([first, final], along)
    left, right = _neighbours(steps, 0)
    bends = diff(chords, dim=along) / (left + right)
    if edge_order == 2:
        first = first - end(bends, False) * end(steps, False)
        final = final + end(bends, True) * end(steps, True)
    return ops.cat([first, _neighbours(chords, f.ndim + along)[0] + bends * left, final], along)


@traced
def gradient(
    input: Tensor, *, spacing: Any = 1, dim: Any = None, edge_order: int = 1
) -> tuple[Tensor, ...]:
    axes = axes_of(input, dim)
    if not isinstance(spacing, list | tuple):
        spacing = [1 if spacing is None else spacing] * len(axes)
    pairs = zip(spacing, axes, strict=True)
    return tuple(_slopes(floating(input), steps, along, edge_order) for steps, along in pairs)
