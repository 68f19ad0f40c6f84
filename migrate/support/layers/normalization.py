"""Normalisation that keeps no statistics: by layer, group, root mean square, neighbours or norm."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, mint, ops

from ..base.adapters import adapted
from ..base.dtypes import cast, floating, numpy_type
from ..base.precision import autocasts, in_single_on_accelerator
from ..base.private import as_input
from ..base.shapes import integers
from ..base.writes import assign_out, clone
from ..functions.bounds import clamp_min
from ..functions.kernels import from_array
from ..functions.vector_norms import vector_norm
from .batchnorm import channel_affine, standardized_rows, widened
from .layer import AffineLayer, Layer, fill, kernel_takes, primitive, scalar
from .padding import constant_pad_nd
from .pooling import avg_pool
from .windows import flat_maps

__all__ = [
    "GroupNorm",
    "LayerNorm",
    "LocalResponseNorm",
    "RMSNorm",
    "functional_normalize",
    "group_norm",
    "layer_norm",
    "local_response_norm",
    "rms_norm",
]


def _trailing_shape(input: Tensor, normalized_shape: Any) -> tuple[int, ...]:
    shape = integers(normalized_shape)
    if not shape or input.shape[-len(shape) :] != shape:
        raise RuntimeError(
            f"Given normalized_shape={list(shape)}, expected an input that ends in those sizes, "
            f"but got one of shape {list(input.shape)}"
        )
    return shape


@in_single_on_accelerator
@adapted
def layer_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    shape, dtype = _trailing_shape(input, normalized_shape), input.dtype
    if kernel_takes(input):
        first = input.ndim - len(shape)
        return primitive(ops.LayerNorm, first, first, float(eps))(
            as_input(input),
            from_array(np.ones(shape), dtype) if weight is None else cast(weight, dtype),
            from_array(np.zeros(shape), dtype) if bias is None else cast(bias, dtype),
        )[0]
    if not input.size:
        return clone(input)
    output = standardized_rows(input, math.prod(shape), eps)
    output = output if weight is None else output * cast(weight, dtype)
    return output if bias is None else output + cast(bias, dtype)


@in_single_on_accelerator
@adapted
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    groups = int(num_groups)
    if input.shape[1] % groups:
        raise RuntimeError(f"{input.shape[1]} channels cannot be split into {groups} groups")
    if not input.size:
        return clone(input)
    if kernel_takes(input):
        return ops.group_norm(input, groups, weight, bias, float(eps))
    output = standardized_rows(input, math.prod(input.shape[1:]) // groups, eps)
    return channel_affine(output, weight, bias)


@in_single_on_accelerator
@adapted
def rms_norm(
    input: Tensor, normalized_shape: Any, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    dims = tuple(range(-len(_trailing_shape(input, normalized_shape)), 0))
    if not input.size:
        return clone(input)
    values = widened(input)
    if eps is None:
        eps = float(np.finfo(numpy_type(values.dtype)).eps)
    output = values / ops.sqrt(ops.square(values).mean(dims, True) + scalar(eps, values))
    return cast(output if weight is None else output * weight, input.dtype)


@autocasts("single", "single", when=lambda input, *args, **kwargs: input.ndim > 3)
@in_single_on_accelerator
@adapted
def local_response_norm(
    input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> Tensor:
    if input.ndim < 3:
        raise ValueError(f"Expected 3D or higher dimensionality input (got {input.ndim}D)")
    if not input.size:
        return input
    squares = flat_maps(input * input).unsqueeze(1)
    squares = constant_pad_nd(squares, (0, 0, size // 2, (size - 1) // 2))
    means = floating(avg_pool(2, squares, (size, 1), 1)).reshape(input.shape)
    return input / (means * scalar(alpha, means) + scalar(k, means)) ** scalar(beta, means)


@in_single_on_accelerator
def functional_normalize(
    input: Tensor, p: Any = 2.0, dim: Any = 1, eps: float = 1e-12, out: Tensor | None = None
) -> Tensor:
    return assign_out(out, _normalized(input, 2.0 if p in ("fro", None) else p, dim, eps))


@adapted
def _normalized(input: Tensor, p: Any, dim: Any, eps: float) -> Tensor:
    return input / clamp_min(vector_norm(input, p, dim, True), eps) if input.size else clone(input)


class LayerNorm(AffineLayer):
    def __init__(
        self,
        normalized_shape: Any,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        shape = integers(normalized_shape)
        super().__init__(normalized_shape=shape, eps=eps, elementwise_affine=elementwise_affine)
        self.add_affine(shape, dtype, elementwise_affine, bias)
        self.reset_parameters()

    def construct(self, input: Tensor) -> Tensor:
        return layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


class GroupNorm(AffineLayer, mint.nn.GroupNorm):
    def __init__(
        self,
        num_groups: int,
        num_channels: int,
        eps: float = 1e-5,
        affine: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        if num_channels % num_groups:
            raise ValueError("num_channels must be divisible by num_groups")
        super().__init__(num_groups=num_groups, num_channels=num_channels, eps=eps, affine=affine)
        self.add_affine(num_channels, dtype, affine, bias)
        self.reset_parameters()

    def construct(self, input: Tensor) -> Tensor:
        return group_norm(input, self.num_groups, self.weight, self.bias, self.eps)


class RMSNorm(Layer):
    def __init__(
        self,
        normalized_shape: Any,
        eps: float | None = None,
        elementwise_affine: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(normalized_shape=integers(normalized_shape), eps=eps)
        self.keep_settings(elementwise_affine=elementwise_affine)
        self.add_parameter("weight", normalized_shape, dtype, elementwise_affine)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        fill(self.weight, 1)

    def construct(self, x: Tensor) -> Tensor:
        return rms_norm(x, self.normalized_shape, self.weight, self.eps)


class LocalResponseNorm(Layer):
    def __init__(self, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> None:
        super().__init__(size=size, alpha=alpha, beta=beta, k=k)

    def construct(self, input: Tensor) -> Tensor:
        return local_response_norm(input, self.size, self.alpha, self.beta, self.k)
