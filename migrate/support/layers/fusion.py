"""Fold a batch norm in evaluation mode into the layer before it."""

from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from .cells import Parameter, deepcopy, register_parameter

__all__ = ["fuse_bn_eval", "fuse_bn_weights"]


def fuse_bn_weights(
    weight: Tensor,
    bias: Tensor | None,
    mean: Tensor,
    variance: Tensor,
    eps: float,
    gain: Tensor | None,
    shift: Tensor | None,
    transpose: bool = False,
) -> tuple[ms.Parameter, ms.Parameter]:
    scale = ops.rsqrt(variance + eps) * (1 if gain is None else gain)
    shape = [1] * weight.ndim
    shape[int(transpose)] = -1
    offset = ((0 if bias is None else bias) - mean) * scale + (0 if shift is None else shift)
    return _parameter(weight * scale.reshape(shape), weight), _parameter(offset, weight)


def _parameter(value: Tensor, like: Tensor) -> Any:
    return Parameter(value.astype(like.dtype), getattr(like, "requires_grad", False))


def fuse_bn_eval(layer: Any, bn: Any, transpose: bool = False) -> Any:
    if layer.training or bn.training:
        raise AssertionError("Fusion only for eval!")
    fused = deepcopy(layer)
    statistics = bn.running_mean, bn.running_var, bn.eps, bn.weight, bn.bias
    found = fuse_bn_weights(layer.weight, layer.bias, *statistics, transpose)
    for name, parameter in zip(("weight", "bias"), found):
        vars(fused).pop(name, None)
        register_parameter(fused, name, parameter)
    if hasattr(fused, "has_bias"):  # MindSpore's own layers
        fused.has_bias = True
    return fused
