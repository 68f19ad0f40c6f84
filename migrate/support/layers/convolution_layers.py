"""Convolution layers with PyTorch's arguments, attributes and weight shapes."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from mindspore import Tensor, nn

from ..base.shapes import integers, per_axis
from .convolution import convolution_window, convolve, transposed_sizes
from .layer import Layer, LazyLayer
from .linear import fill_uniformly
from .padding import pad

__all__ = [
    "Conv1d",
    "Conv2d",
    "Conv3d",
    "ConvNd",
    "ConvTranspose1d",
    "ConvTranspose2d",
    "ConvTranspose3d",
    "ConvTransposeNd",
    "LazyConv1d",
    "LazyConv2d",
    "LazyConv3d",
    "LazyConvTranspose1d",
    "LazyConvTranspose2d",
    "LazyConvTranspose3d",
    "as_pair",
    "as_quadruple",
    "as_single",
    "as_triple",
    "ntuple",
    "reverse_repeat_tuple",
]

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


def ntuple(n: int, name: str = "parse") -> Callable[[Any], tuple[Any, ...]]:
    """A function that repeats a value `n` times, and leaves a sequence at its own length."""
    return lambda x: tuple(x) if isinstance(x, Iterable) else (x,) * n


as_single = ntuple(1)
as_pair = ntuple(2)
as_triple = ntuple(3)
as_quadruple = ntuple(4)


def reverse_repeat_tuple(t: Any, n: int) -> tuple[Any, ...]:
    return sum(((item,) * n for item in reversed(t)), ())


class ConvNd(Layer):
    """Holds the settings and weights. Sizes are tuples, with one integer for each axis."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any,
        padding: Any,
        dilation: Any,
        transposed: bool,
        output_padding: Any,
        groups: int,
        bias: bool,
        padding_mode: str,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        if groups <= 0 or in_channels % groups or out_channels % groups:
            raise ValueError("in_channels and out_channels must be divisible by a positive groups")
        if padding_mode not in _PADDING_MODES:
            raise ValueError(f"padding_mode must be one of {_PADDING_MODES}, not {padding_mode!r}")
        super().__init__(in_channels=in_channels, out_channels=out_channels)
        self.keep_settings(kernel_size=kernel_size, stride=stride, padding=padding)
        self.keep_settings(dilation=dilation, groups=groups, padding_mode=padding_mode)
        self.transposed, self.output_padding = transposed, output_padding
        if isinstance(padding, str):
            pairs = convolution_window(integers(kernel_size), stride, padding, dilation).padding
            self._reversed_padding_repeated_twice = sum(reversed(pairs), ())
        else:
            edges = per_axis(padding, len(kernel_size))
            self._reversed_padding_repeated_twice = reverse_repeat_tuple(edges, 2)
        self.add_parameter("weight", _weight_shape(self), dtype)
        self.add_parameter("bias", out_channels, dtype, bias)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        fill_uniformly(self, math.prod(self.weight.shape[1:]))


def _weight_shape(layer: Any) -> tuple[int, ...]:
    first, second = layer.out_channels, layer.in_channels
    if layer.transposed:
        first, second = second, first
    return integers(first, second // layer.groups, *layer.kernel_size)


class _Conv(ConvNd):
    _rank: int

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        sizes = ntuple(self._rank)
        padding = padding if isinstance(padding, str) else sizes(padding)
        window: tuple[Any, ...] = (sizes(kernel_size), sizes(stride), padding, sizes(dilation))
        rest: tuple[Any, ...] = (False, sizes(0), groups, bias, padding_mode, device, dtype)
        super().__init__(in_channels, out_channels, *window, *rest)

    def _conv_forward(self, input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        padding = self.padding
        if self.padding_mode != "zeros":
            input, padding = pad(input, self._reversed_padding_repeated_twice, self.padding_mode), 0
        return convolve(
            input, weight, bias, self.stride, padding, self.dilation, False, 0, self.groups
        )

    def construct(self, input: Tensor) -> Tensor:
        return self._conv_forward(input, self.weight, self.bias)


class Conv1d(_Conv):
    _rank = 1


class Conv2d(_Conv, nn.Conv2d):
    _rank = 2


class Conv3d(_Conv, nn.Conv3d):
    _rank = 3


class ConvTransposeNd(ConvNd):
    def _output_padding(
        self,
        input: Tensor,
        output_size: Any,
        stride: Any,
        padding: Any,
        kernel_size: Any,
        num_spatial_dims: int | None = None,
        dilation: Any = None,
    ) -> Any:
        """The output padding that gives `output_size`, or else the layer's own."""
        if output_size is None:
            return as_single(self.output_padding)
        rank, wanted = num_spatial_dims or len(kernel_size), integers(output_size)
        if len(wanted) not in (rank, input.ndim):
            raise ValueError(f"output_size must have {rank} or {input.ndim} elements")
        window = convolution_window(integers(kernel_size), stride, padding, dilation or 1)
        least = transposed_sizes(window, input.shape[-rank:], (0,) * rank)
        extra = [size - fewest for size, fewest in zip(wanted[-rank:], least)]
        if any(not 0 <= more < step for more, step in zip(extra, window.stride)):
            raise ValueError(f"an output size of {wanted} is not within a stride above {least}")
        return extra


class _ConvTranspose(ConvTransposeNd):
    _rank: int

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any,
        stride: Any = 1,
        padding: Any = 0,
        output_padding: Any = 0,
        groups: int = 1,
        bias: bool = True,
        dilation: Any = 1,
        padding_mode: str = "zeros",
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        if padding_mode != "zeros":
            raise ValueError("a transposed convolution supports only the padding mode 'zeros'")
        sizes = ntuple(self._rank)
        window: tuple[Any, ...] = (
            sizes(kernel_size),
            sizes(stride),
            sizes(padding),
            sizes(dilation),
        )
        rest: tuple[Any, ...] = (
            True,
            sizes(output_padding),
            groups,
            bias,
            padding_mode,
            device,
            dtype,
        )
        super().__init__(in_channels, out_channels, *window, *rest)

    def construct(self, input: Tensor, output_size: Any = None) -> Tensor:
        stride, padding, dilation = self.stride, self.padding, self.dilation
        extra = self._output_padding(
            input, output_size, stride, padding, self.kernel_size, self._rank, dilation
        )
        return convolve(
            input, self.weight, self.bias, stride, padding, dilation, True, extra, self.groups
        )


class ConvTranspose1d(_ConvTranspose):
    _rank = 1


class ConvTranspose2d(_ConvTranspose, nn.Conv2dTranspose):
    _rank = 2


class ConvTranspose3d(_ConvTranspose):
    _rank = 3


class _LazyConv(LazyLayer):
    """Takes the layer's arguments, without `in_channels`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(0, *args, **kwargs)  # type: ignore[call-arg]

    def shapes_for(self: Any, input: Tensor) -> dict[str, tuple[int, ...]]:
        self.in_channels = input.shape[-1 - self._rank]
        return {"weight": _weight_shape(self)}


class LazyConv1d(_LazyConv, Conv1d):
    pass


class LazyConv2d(_LazyConv, Conv2d):
    pass


class LazyConv3d(_LazyConv, Conv3d):
    pass


class LazyConvTranspose1d(_LazyConv, ConvTranspose1d):
    pass


class LazyConvTranspose2d(_LazyConv, ConvTranspose2d):
    pass


class LazyConvTranspose3d(_LazyConv, ConvTranspose3d):
    pass
