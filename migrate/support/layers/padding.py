"""Padding by a constant, by reflection, by replication or by wrapping around."""

from typing import Any

import numpy as np
from mindspore import Tensor, nn, ops

from ..base.adapters import adapted_on_cpu
from ..base.dtypes import cast
from ..base.precision import autocasts
from ..base.shapes import integers, per_axis
from ..base.writes import clone
from .layer import (
    Layer,
    batched_like,
    kernel_takes,
    primitive,
    with_batch_axis,
)

__all__ = [
    "CircularPad1d",
    "CircularPad2d",
    "CircularPad3d",
    "ConstantPad1d",
    "ConstantPad2d",
    "ConstantPad3d",
    "ReflectionPad1d",
    "ReflectionPad2d",
    "ReflectionPad3d",
    "ReplicationPad1d",
    "ReplicationPad2d",
    "ReplicationPad3d",
    "ZeroPad1d",
    "ZeroPad2d",
    "ZeroPad3d",
    "constant_pad_nd",
    "pad",
]

_KERNEL_MODES = {"reflect": "reflect", "replicate": "edge"}


def _repeats_edges(input: Tensor, pad: Any, mode: str = "constant", value: Any = None) -> bool:
    return mode == "replicate" or (mode == "reflect" and len(pad) < 6)


@autocasts("single", "kept", when=_repeats_edges)
@adapted_on_cpu
def pad(input: Tensor, pad: Any, mode: str = "constant", value: Any = None) -> Tensor:
    if mode == "constant":
        return constant_pad_nd(input, pad, 0 if value is None else value)
    if mode not in ("reflect", "replicate", "circular"):
        raise NotImplementedError(f"Unrecognised padding mode {mode}")
    if value:
        raise RuntimeError(f"padding mode {mode!r} doesn't take a value")
    edges = _edges(input, pad)
    maps = with_batch_axis(input, len(edges))
    sources = [_sources(input.shape[dim], before, after, mode) for dim, before, after in edges]
    if mode in _KERNEL_MODES and _kernel_pads(input, pad, 2):
        kernel = primitive(ops.operations.PadV3, _KERNEL_MODES[mode])
        return batched_like(input, kernel(maps, integers(pad), None))
    for (dim, _, _), source in zip(edges, sources):
        input = ops.gather(input, Tensor(source), dim)
    return input


@adapted_on_cpu
def constant_pad_nd(input: Tensor, pad: Any, value: Any = 0) -> Tensor:
    edges = _edges(input, pad)
    if _kernel_pads(input, pad, 3):
        fill = cast(value, input.dtype).reshape(())
        return primitive(ops.operations.PadV3, "constant")(input, integers(pad), fill)
    output, joined = input, False
    for dim, before, after in edges:
        if min(before, after) < 0:
            length = output.shape[dim] + min(before, 0) + min(after, 0)
            output, joined = output.narrow(dim, max(-before, 0), length), False
        if max(before, after) > 0:
            parts = (
                _filler(output, dim, before, value),
                output,
                _filler(output, dim, after, value),
            )
            output, joined = ops.cat([part for part in parts if part is not None], dim), True
    return output if joined else clone(output)


def _kernel_pads(input: Tensor, pad: Any, most_axes: int) -> bool:
    """On CPU the kernel gives wrong values for some negative amounts."""
    counts = integers(pad)
    return kernel_takes(input) and 0 < len(counts) <= 2 * most_axes and min(counts) >= 0


def _filler(input: Tensor, dim: int, count: int, value: Any) -> Tensor | None:
    if count <= 0:
        return None
    shape = (*input.shape[:dim], count, *input.shape[dim + 1 :])
    if 0 in shape or not value:
        return ops.zeros(shape, input.dtype)
    return ops.broadcast_to(cast(value, input.dtype).reshape(()), shape)


def _edges(input: Tensor, pad: Any) -> list[tuple[int, int, int]]:
    """(axis, before, after), from the last axis on."""
    counts = integers(pad)
    if len(counts) % 2 or len(counts) > 2 * input.ndim:
        raise RuntimeError(f"padding needs two numbers for each of at most {input.ndim} axes")
    return list(zip(reversed(range(input.ndim)), counts[::2], counts[1::2]))


def _sources(size: int, before: int, after: int, mode: str) -> np.ndarray:
    """For each element of a padded axis, the element of the input that it repeats."""
    wanted = np.arange(-before, size + after)
    if mode == "replicate":
        return wanted.clip(0, size - 1)
    if max(before, after) > size - (mode == "reflect"):
        raise RuntimeError(f"{mode} padding of {before, after} is too wide for a size of {size}")
    if mode == "reflect":
        return size - 1 - abs(size - 1 - abs(wanted))
    first, stop = max(-before, 0), size + min(after, 0)
    return first + (wanted - first) % (stop - first)


class _Pad(Layer):
    _rank: int
    _mode: str

    def __init__(self, padding: Any) -> None:
        super().__init__(padding=per_axis(padding, 2 * self._rank))

    def construct(self, input: Tensor) -> Tensor:
        return pad(input, self.padding, self._mode)


class _ConstantPad(_Pad):
    def __init__(self, padding: Any, value: float) -> None:
        super().__init__(padding)
        self.keep_settings(value=value)

    def construct(self, input: Tensor) -> Tensor:
        return constant_pad_nd(input, self.padding, self.value)


class _ZeroPad(_ConstantPad):
    def __init__(self, padding: Any) -> None:
        super().__init__(padding, 0.0)


class ConstantPad1d(_ConstantPad):
    _rank = 1


class ConstantPad2d(_ConstantPad):
    _rank = 2


class ConstantPad3d(_ConstantPad):
    _rank = 3


class ZeroPad1d(_ZeroPad, ConstantPad1d):
    pass


class ZeroPad2d(_ZeroPad, ConstantPad2d):
    pass


class ZeroPad3d(_ZeroPad, ConstantPad3d):
    pass


class ReflectionPad1d(_Pad):
    _rank, _mode = 1, "reflect"


class ReflectionPad2d(_Pad, nn.ReflectionPad2d):
    _rank, _mode = 2, "reflect"


class ReflectionPad3d(_Pad):
    _rank, _mode = 3, "reflect"


class ReplicationPad1d(_Pad):
    _rank, _mode = 1, "replicate"


class ReplicationPad2d(_Pad, nn.ReplicationPad2d):
    _rank, _mode = 2, "replicate"


class ReplicationPad3d(_Pad):
    _rank, _mode = 3, "replicate"


class CircularPad1d(_Pad):
    _rank, _mode = 1, "circular"


class CircularPad2d(_Pad):
    _rank, _mode = 2, "circular"


class CircularPad3d(_Pad):
    _rank, _mode = 3, "circular"
