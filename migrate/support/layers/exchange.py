"""Turn one of MindSpore's own layers into the support layer, which has all of PyTorch's members."""

from collections.abc import Callable
from typing import Any

from mindspore import mint, nn

from ..base.graphs import compiled_as
from ..base.random import default_generator
from ..base.recording import unchanged
from ..base.shapes import per_axis
from . import activation_layers as activations
from . import padding, pooling_layers, shuffling
from .containers import ModuleList, Sequential
from .convolution_layers import Conv2d, Conv3d, ConvTranspose2d
from .dropout import Dropout
from .layer import become
from .linear import Flatten, Identity, Linear
from .normalization import GroupNorm
from .regression_losses import L1Loss, MSELoss
from .seeded_dropout import SeededDropout

__all__ = ["for_any_input", "full_layer"]


def _convolution(kind: Callable[..., nn.Cell]) -> Callable[[Any], nn.Cell]:
    def twin(layer: Any) -> nn.Cell:
        edges = layer.padding if isinstance(layer.padding, int) else layer.padding[::2]
        sizes = layer.in_channels, layer.out_channels, layer.kernel_size, layer.stride, edges
        options = {"dilation": layer.dilation, "groups": layer.group}
        if layer.pad_mode != "pad":
            return kind(*sizes[:-1], layer.pad_mode, **options)
        if not isinstance(edges, int) and (far := layer.padding[1::2]) != edges:
            options["output_padding"] = tuple(near - cut for near, cut in zip(edges, far))
        return kind(*sizes, **options)

    return twin


def _pooling(kind: Callable[..., nn.Cell], kernel_name: str) -> Callable[[Any], nn.Cell]:
    def twin(layer: Any) -> nn.Cell:
        settings = getattr(layer, kernel_name).attrs
        edge = settings.get("pads", settings.get("pad", (0,)))[-1]
        return kind(
            layer.kernel_size, layer.stride, edge, ceil_mode=settings.get("ceil_mode", False)
        )

    return twin


def _reduction(loss: Any) -> str:
    return "none" if not loss.reduce else "mean" if loss.average else "sum"


# For each class, a support layer with the same settings.
_TWINS: dict[type, Callable[[Any], nn.Cell]] = {
    nn.Conv2d: _convolution(Conv2d),
    nn.Conv3d: _convolution(Conv3d),
    nn.Conv2dTranspose: _convolution(ConvTranspose2d),
    mint.nn.Linear: lambda layer: Linear(*reversed(layer.weight.shape)),
    mint.nn.Flatten: lambda layer: Flatten(layer.start_dim, layer.end_dim),
    mint.nn.PReLU: lambda layer: activations.PReLU(layer.weight.size),
    mint.nn.GroupNorm: lambda layer: GroupNorm(layer.num_groups, layer.num_channels, layer.eps),
    nn.Dropout: lambda layer: Dropout(layer.p),
    SeededDropout: lambda layer: Dropout(layer.p),
    nn.Identity: lambda _: Identity(),
    nn.SequentialCell: lambda _: Sequential(),
    nn.CellList: lambda _: ModuleList(),
    nn.ReLU: lambda _: activations.ReLU(),
    nn.ReLU6: lambda _: activations.ReLU6(),
    nn.SiLU: lambda _: activations.SiLU(),
    nn.HSwish: lambda _: activations.Hardswish(),
    nn.HSigmoid: lambda _: activations.Hardsigmoid(),
    nn.Sigmoid: lambda _: activations.Sigmoid(),
    nn.Tanh: lambda _: activations.Tanh(),
    nn.Softsign: lambda _: activations.Softsign(),
    nn.LeakyReLU: lambda layer: activations.LeakyReLU(layer.alpha),
    nn.ELU: lambda _: activations.ELU(),
    nn.GELU: lambda layer: activations.GELU(layer.approximate),
    nn.GLU: lambda layer: activations.GLU(layer.dim),
    nn.LogSoftmax: lambda layer: activations.LogSoftmax(layer.log_softmax.axis),
    nn.MaxPool2d: _pooling(pooling_layers.MaxPool2d, "max_pool"),
    nn.AvgPool2d: _pooling(pooling_layers.AvgPool2d, "avg_pool"),
    nn.AdaptiveAvgPool2d: lambda layer: pooling_layers.AdaptiveAvgPool2d(
        tuple(None if n == -1 else n for n in per_axis(layer.adaptive_avgpool2d.output_size, 2))
    ),
    nn.AdaptiveMaxPool2d: lambda layer: pooling_layers.AdaptiveMaxPool2d(layer.output_size),
    nn.ReflectionPad2d: lambda layer: padding.ReflectionPad2d(
        tuple(edge for pair in layer.padding[::-1] for edge in pair)
    ),
    nn.ReplicationPad2d: lambda layer: padding.ReplicationPad2d(layer.padding),
    nn.PixelShuffle: lambda layer: shuffling.PixelShuffle(layer.upscale_factor),
    nn.PixelUnshuffle: lambda layer: shuffling.PixelUnshuffle(layer.downscale_factor),
    nn.MSELoss: lambda layer: MSELoss(reduction=_reduction(layer)),
    nn.L1Loss: lambda layer: L1Loss(reduction=_reduction(layer)),
}


def full_layer(layer: Any) -> Any:
    """The same object, with its weights, children and hooks. Anything else is left as it is."""
    if isinstance(layer, nn.SequentialCell):
        for child in layer:
            full_layer(child)
    make_twin = _TWINS.get(type(layer))
    if make_twin is None:
        return layer
    state = default_generator.get_state()
    twin = make_twin(layer)
    default_generator.set_state(state)  # the twin's own weights are not used
    become(layer, twin)
    return layer


@compiled_as(unchanged)
def for_any_input(layer: Any) -> Any:
    """`full_layer`, for a layer that is only called. A graph calls the layer as it is."""
    return full_layer(layer)
