"""Convolutions and transposed convolutions over one, two or three axes, as functions."""

import dataclasses
from collections.abc import Callable
from typing import Any

from mindspore import Tensor, ops

from ..base.adapters import adapted_on_cpu
from ..base.precision import in_half, in_half_on_accelerator
from ..base.private import as_input
from ..base.shapes import per_axis
from ..functions.matrices import matmul
from .layer import batched_like, kernel_takes, per_channel, primitive, with_batch_axis
from .windows import Sizes, Window, add_at_table, flat_maps, read_table, sliding_table

__all__ = [
    "conv1d",
    "conv2d",
    "conv3d",
    "conv_transpose1d",
    "conv_transpose2d",
    "conv_transpose3d",
    "convolution",
]


def convolution_window(kernel: Sizes, stride: Any, padding: Any, dilation: Any) -> Window:
    """`padding` may be 'valid' or 'same'; the latter puts the odd element after the input."""
    named = isinstance(padding, str)
    window = Window.of(len(kernel), kernel, stride, 0 if named else padding, dilation)
    if not named or padding == "valid":
        return window
    if padding != "same":
        raise ValueError(f"Invalid padding string {padding!r}, should be 'valid' or 'same'")
    if max(window.stride) > 1:
        raise ValueError("padding='same' is not supported for strided convolutions")
    return dataclasses.replace(window, padding=tuple(((n - 1) // 2, n // 2) for n in window.spans))


@in_half_on_accelerator
@adapted_on_cpu
def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    transposed: bool,
    output_padding: Any,
    groups: int,
) -> Tensor:
    rank, groups = weight.ndim - 2, int(groups)
    maps = as_input(with_batch_axis(input, rank))
    channels = weight.shape[0] if transposed else weight.shape[1] * groups
    if maps.shape[1] != channels or weight.shape[0] % groups or weight.dtype != input.dtype:
        raise RuntimeError(
            f"with groups={groups}, a {weight.dtype} weight of shape {list(weight.shape)} does not "
            f"fit a {input.dtype} input of shape {list(input.shape)}"
        )
    window = convolution_window(weight.shape[2:], stride, padding, dilation)
    if transposed:
        sizes = transposed_sizes(window, maps.shape[2:], per_axis(output_padding, rank))
        output = _spread(maps, weight, window, groups, sizes)
    else:
        output = _correlate(maps, weight, window, groups)
    if bias is not None:
        # On CPU, BiasAdd has no gradient for a sequence of length 1.
        fused = rank == 2 and kernel_takes(output, twice=True)
        output = ops.bias_add(output, bias) if fused else output + per_channel(bias, output.ndim)
    return batched_like(input, output)


convolve = in_half(convolution)  # as layers call it


def transposed_sizes(window: Window, sizes: Sizes, extra: Sizes) -> Sizes:
    if any(not 0 <= n < max(s, d) for n, s, d in zip(extra, window.stride, window.dilation)):
        raise RuntimeError("output padding must be smaller than either stride or dilation")
    return tuple(
        (size - 1) * stride + span - sum(padding) + more
        for size, stride, span, padding, more in zip(
            sizes, window.stride, window.spans, window.padding, extra
        )
    )


def _kernel(kind: Any, window: Window, groups: int, *channels: int, **more: Any) -> Any:
    settings = {"pad": window.edges, "stride": window.stride, "dilation": window.dilation, **more}
    return primitive(kind, *channels, window.kernel, pad_mode="pad", group=groups, **settings)


def _correlate(maps: Tensor, weight: Tensor, window: Window, groups: int) -> Tensor:
    batch, outputs = maps.shape[0], weight.shape[0]
    if kernel_takes(maps, twice=maps.ndim < 5):
        if maps.ndim == 3:
            kernel = _kernel(ops.Conv2D, window.lifted(2), groups, outputs)
            return kernel(maps.unsqueeze(2), weight.unsqueeze(2)).squeeze(2)
        kind = ops.Conv2D if maps.ndim == 4 else ops.Conv3D
        return _kernel(kind, window, groups, outputs)(maps, weight)
    shape = (batch, outputs, *window.counts(maps.shape[2:]))
    if not maps.size:
        return ops.zeros(shape, maps.dtype)
    table = sliding_table(window, maps.shape[2:]).T
    columns = read_table(maps, table).reshape(batch, groups, -1, table.shape[1])
    return _product(weight.reshape(groups, outputs // groups, -1), columns).reshape(shape)


def _spread(maps: Tensor, weight: Tensor, window: Window, groups: int, sizes: Sizes) -> Tensor:
    batch, inputs, outputs = maps.shape[0], weight.shape[0], weight.shape[1] * groups
    if min(sizes) < 0:
        raise RuntimeError(f"the output size {sizes} of the transposed convolution is too small")
    if not maps.size or 0 in sizes:
        return ops.zeros((batch, outputs, *sizes), maps.dtype)
    # The kernels are gradients of a convolution, which must give the input's size back.
    if kernel_takes(maps, twice=maps.ndim < 5) and window.counts(sizes) == maps.shape[2:]:
        if maps.ndim == 3:
            lifted = (maps.unsqueeze(2), weight.unsqueeze(2), window.lifted(2))
            return _spread(*lifted, groups, (1, *sizes)).squeeze(2)
        if maps.ndim == 4:
            kernel = _kernel(ops.Conv2DTranspose, window, groups, inputs)
            return kernel(maps, weight, (batch, outputs, *sizes))
        if window.dilation[0] == 1:
            least = transposed_sizes(window, maps.shape[2:], (0, 0, 0))
            extra = tuple(size - fewest for size, fewest in zip(sizes, least))
            kernel = _kernel(
                ops.Conv3DTranspose, window, groups, inputs, outputs, output_padding=extra
            )
            return kernel(maps, weight)
    table = sliding_table(window, sizes, maps.shape[2:]).T
    filters = weight.reshape(groups, inputs // groups, -1).swapaxes(1, 2)
    columns = _product(filters, flat_maps(maps).reshape(batch, groups, inputs // groups, -1))
    return add_at_table(columns.reshape(batch, outputs, *table.shape), table, sizes)


def _product(filters: Tensor, columns: Tensor) -> Tensor:
    return matmul(ops.broadcast_to(filters, (len(columns), *filters.shape)), columns)


def _check_rank(weight: Tensor, rank: int) -> None:
    if weight.ndim != rank + 2:
        raise RuntimeError(f"expected a {rank + 2}D weight, got one of shape {list(weight.shape)}")


def _plain(rank: int) -> Callable[..., Tensor]:
    def conv(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Any = 1,
        padding: Any = 0,
        dilation: Any = 1,
        groups: int = 1,
    ) -> Tensor:
        _check_rank(weight, rank)
        return convolution(input, weight, bias, stride, padding, dilation, False, 0, groups)

    return in_half(conv)


def _transposed(rank: int) -> Callable[..., Tensor]:
    def conv_transpose(
        input: Tensor,
        weight: Tensor,
        bias: Tensor | None = None,
        stride: Any = 1,
        padding: Any = 0,
        output_padding: Any = 0,
        groups: int = 1,
        dilation: Any = 1,
    ) -> Tensor:
        _check_rank(weight, rank)
        return convolution(
            input, weight, bias, stride, padding, dilation, True, output_padding, groups
        )

    return in_half(conv_transpose)


conv1d = _plain(1)
conv2d = _plain(2)
conv3d = _plain(3)
conv_transpose1d = _transposed(1)
conv_transpose2d = _transposed(2)
conv_transpose3d = _transposed(3)
