"""einops, whose own code reads the patterns. It is imported at the first use."""

import functools
from collections.abc import Sequence
from typing import Any

from mindspore import Tensor

from ..base.dtypes import category
from ..base.graphs import traced
from ..functions.arithmetic import add
from ..functions.contractions import einsum
from ..functions.extremes import amax, amin
from ..functions.joining import cat, stack
from ..functions.kernels import array
from ..functions.random_tensors import uniform_
from ..functions.reductions import all, any, mean, prod, sum
from ..functions.reshaping import expand, permute, reshape
from ..layers.layer import Layer

__all__ = [
    "EinMix",
    "Rearrange",
    "Reduce",
    "einops_asnumpy",
    "einops_einsum",
    "einops_reduce",
    "einops_repeat",
    "pack",
    "parse_shape",
    "rearrange",
    "unpack",
]

_OVER_AXES = {"min": amin, "max": amax, "sum": sum, "mean": mean}
_OVER_ONE_AXIS = {"any": any, "all": all, "prod": prod}


class _Operations:
    framework_name = "mindspore"
    reshape = staticmethod(reshape)
    transpose = staticmethod(permute)
    concat = staticmethod(cat)
    stack_on_zeroth_dimension = staticmethod(stack)
    to_numpy = staticmethod(array)
    einsum = staticmethod(einsum)

    def is_appropriate_type(self, value: Any) -> bool:
        return isinstance(value, Tensor)

    def is_float_type(self, tensor: Tensor) -> bool:
        return category(tensor.dtype) == 2

    def reduce(self, tensor: Tensor, operation: str, axes: tuple[int, ...]) -> Tensor:
        if operation in _OVER_AXES:
            return _OVER_AXES[operation](tensor, axes)
        return functools.reduce(_OVER_ONE_AXIS[operation], sorted(axes, reverse=True), tensor)

    def add_axes(self, tensor: Tensor, n_axes: int, pos2len: dict[int, int]) -> Tensor:
        old = iter(tensor.shape)
        shape = [1 if axis in pos2len else next(old) for axis in range(n_axes)]
        wide = [pos2len.get(axis, length) for axis, length in enumerate(shape)]
        return expand(reshape(tensor, shape), wide)


@functools.cache
def _with_backend() -> tuple[Any, type]:
    """einops finds the subclasses of its backend, for as long as they are kept."""
    import einops
    from einops._backends import AbstractBackend

    return einops, type("MindSporeBackend", (_Operations, AbstractBackend), {})


def _einops() -> Any:
    return _with_backend()[0]


def _lengths(given: dict[str, Any]) -> dict[str, int]:
    """einops keeps them in a cache, where a tensor would count by its identity."""
    return {axis: int(n) if isinstance(n, Tensor) else n for axis, n in given.items()}


@traced
def rearrange(tensor: Any, pattern: str, **axes_lengths: Any) -> Any:
    return _einops().rearrange(tensor, pattern, **_lengths(axes_lengths))


@traced
def einops_repeat(tensor: Any, pattern: str, **axes_lengths: Any) -> Any:
    return _einops().repeat(tensor, pattern, **_lengths(axes_lengths))


@traced
def einops_reduce(tensor: Any, pattern: str, reduction: Any, **axes_lengths: Any) -> Any:
    return _einops().reduce(tensor, pattern, reduction, **_lengths(axes_lengths))


@traced
def einops_einsum(*tensors_and_pattern: Any) -> Any:
    return _einops().einsum(*tensors_and_pattern)


@traced
def pack(tensors: Sequence[Any], pattern: str) -> Any:
    return _einops().pack(tensors, pattern)


@traced
def unpack(tensor: Any, packed_shapes: Any, pattern: str) -> Any:
    return _einops().unpack(tensor, packed_shapes, pattern)


def parse_shape(x: Any, pattern: str) -> dict[str, int]:
    return dict(_einops().parse_shape(x, pattern))


def einops_asnumpy(tensor: Any) -> Any:
    return _einops().asnumpy(tensor)


class Rearrange(Layer):
    def __init__(self, pattern: str, **axes_lengths: Any) -> None:
        super().__init__(pattern=pattern, axes_lengths=axes_lengths)

    def construct(self, input: Tensor) -> Tensor:
        return rearrange(input, self.pattern, **self.axes_lengths)


class Reduce(Layer):
    def __init__(self, pattern: str, reduction: str, **axes_lengths: Any) -> None:
        super().__init__(pattern=pattern, reduction=reduction, axes_lengths=axes_lengths)

    def construct(self, input: Tensor) -> Tensor:
        return einops_reduce(input, self.pattern, self.reduction, **self.axes_lengths)


class EinMix(Layer):
    def __init__(
        self, pattern: str, weight_shape: str, bias_shape: str | None = None, **axes_lengths: Any
    ) -> None:
        from einops.layers._einmix import _EinmixMixin

        settings = {"pattern": pattern, "weight_shape": weight_shape, "bias_shape": bias_shape}
        super().__init__(**settings, axes_lengths=axes_lengths)
        # This sets einsum_pattern, and calls the next two methods.
        _EinmixMixin.initialize_einmix(self, **settings, axes_lengths=axes_lengths)

    def _create_rearrange_layers(self, before: Any, sizes: Any, after: Any, new_sizes: Any) -> None:
        self.pre_rearrange = None if before is None else Rearrange(before, **sizes)
        self.post_rearrange = None if after is None else Rearrange(after, **new_sizes)

    def _create_parameters(self, shape: Any, bound: float, bias: Any, bias_bound: float) -> None:
        self.add_parameter("weight", shape, None)
        uniform_(self.weight.data, -bound, bound)
        self.add_parameter("bias", bias, None, bias is not None)
        if bias is not None:
            uniform_(self.bias.data, -bias_bound, bias_bound)

    def construct(self, input: Tensor) -> Tensor:
        if self.pre_rearrange is not None:
            input = self.pre_rearrange(input)
        mixed = einsum(self.einsum_pattern, input, self.weight)
        if self.bias is not None:
            mixed = add(mixed, self.bias)
        return mixed if self.post_rearrange is None else self.post_rearrange(mixed)
