"""Linear and bilinear maps, and the layers that only reshape."""

import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, mint, nn, ops

from ..base.adapters import adapted_on_cpu, tied
from ..base.modes import SecondOrder
from ..base.precision import in_half, widest_on_accelerator
from ..base.shapes import axis, integers
from ..functions.matrices import matmul
from ..functions.reductions import sum
from .init import init_uniform_
from .layer import Layer, LazyLayer

__all__ = [
    "Bilinear",
    "Flatten",
    "Identity",
    "LazyLinear",
    "Linear",
    "Unflatten",
    "bilinear",
    "linear",
]

_times_transposed = ops.MatMul(False, True)


@in_half
@adapted_on_cpu
def linear(input: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    if not weight.size:
        output = tied(ops.zeros(input.shape[:-1] + weight.shape[:-1], input.dtype), input, weight)
    elif SecondOrder.is_expected:
        output = matmul(input, weight.t())
    elif bias is None or bias.shape == weight.shape[:-1]:
        is_large = max(weight.size // 32, input.size) > 2**13 and input.size and weight.ndim == 2
        if not (is_large and input.dtype == ms.float32):
            return ops.dense(input, weight, bias)
        # `dense` copies the weight, and adds the bias by a slow broadcast.
        rows = _times_transposed(input.reshape(-1, input.shape[-1]), weight)
        rows = rows if bias is None else ops.bias_add(rows, bias)
        return rows.reshape(input.shape[:-1] + weight.shape[:1])
    else:
        output = ops.dense(input, weight)
    return output if bias is None else output + bias


@widest_on_accelerator
@adapted_on_cpu
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
    outputs, first, second = weight.shape
    rows = linear(input2, weight.reshape(outputs * first, second))
    rows = rows.reshape(*input2.shape[:-1], outputs, first)
    output = rows * input1.unsqueeze(-2)
    output = sum(output, -1, dtype=output.dtype)
    return output if bias is None else output + bias


def fill_uniformly(layer: nn.Cell, fan_in: int) -> None:
    """PyTorch's default weight and bias for linear layers and convolutions."""
    bound = 1 / math.sqrt(fan_in) if fan_in else 0
    init_uniform_(layer.weight, -bound, bound)
    if layer.bias is not None:
        init_uniform_(layer.bias, -bound, bound)


class Linear(Layer, mint.nn.Linear):
    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(in_features=in_features, out_features=out_features)
        self.add_parameter("weight", (out_features, in_features), dtype)
        self.add_parameter("bias", out_features, dtype, bias)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        fill_uniformly(self, self.weight.shape[1])

    def construct(self, input: Tensor) -> Tensor:
        return linear(input, self.weight, self.bias)


class LazyLinear(LazyLayer, Linear):
    def __init__(
        self, out_features: int, bias: bool = True, device: Any = None, dtype: Any = None
    ) -> None:
        super().__init__(0, out_features, bias, device, dtype)

    def shapes_for(self, input: Tensor) -> dict[str, tuple[int, ...]]:
        self.in_features = input.shape[-1]
        return {"weight": integers(self.out_features, self.in_features)}


class Bilinear(Layer):
    def __init__(
        self,
        in1_features: int,
        in2_features: int,
        out_features: int,
        bias: bool = True,
        device: Any = None,
        dtype: Any = None,
    ) -> None:
        super().__init__(
            in1_features=in1_features, in2_features=in2_features, out_features=out_features
        )
        self.add_parameter("weight", (out_features, in1_features, in2_features), dtype)
        self.add_parameter("bias", out_features, dtype, bias)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        fill_uniformly(self, self.weight.shape[1])

    def construct(self, input1: Tensor, input2: Tensor) -> Tensor:
        return bilinear(input1, input2, self.weight, self.bias)


class Identity(Layer, nn.Identity):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__()

    def construct(self, input: Any) -> Any:
        return input


class Flatten(Layer, mint.nn.Flatten):
    def __init__(self, start_dim: int = 1, end_dim: int = -1) -> None:
        super().__init__(start_dim=start_dim, end_dim=end_dim)

    def construct(self, input: Tensor) -> Tensor:
        return mint.flatten(input, *integers(self.start_dim, self.end_dim))


class Unflatten(Layer):
    def __init__(self, dim: int, unflattened_size: Any) -> None:
        super().__init__(dim=dim, unflattened_size=unflattened_size)

    def construct(self, input: Tensor) -> Tensor:
        dim, sizes = axis(self.dim, input.ndim), integers(self.unflattened_size)
        sizes = tuple(input.shape[dim] // -math.prod(sizes) if n == -1 else n for n in sizes)
        return input.reshape(input.shape[:dim] + sizes + input.shape[dim + 1 :])
