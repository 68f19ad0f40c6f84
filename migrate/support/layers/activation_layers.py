"""Activation layers with PyTorch's arguments and attributes."""

from typing import Any

from mindspore import Tensor, mint, nn

from ..functions.transcendental import sigmoid, tanh
from . import activations
from .init import constant_
from .layer import Layer

__all__ = [
    "CELU",
    "ELU",
    "GELU",
    "GLU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Mish",
    "PReLU",
    "RReLU",
    "ReLU",
    "ReLU6",
    "SELU",
    "SiLU",
    "Sigmoid",
    "Softmax",
    "Softmax2d",
    "Softmin",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Tanh",
    "Tanhshrink",
    "Threshold",
]


class _Switchable(Layer):
    def __init__(self, inplace: bool = False) -> None:
        super().__init__(inplace=inplace)


class _OverClasses(Layer):
    def __init__(self, dim: int | None = None) -> None:
        super().__init__(dim=dim)


class ReLU(_Switchable, nn.ReLU):
    def construct(self, input: Tensor) -> Tensor:
        return activations.functional_relu(input, self.inplace)


class LeakyReLU(Layer, nn.LeakyReLU):
    def __init__(self, negative_slope: float = 0.01, inplace: bool = False) -> None:
        super().__init__(negative_slope=negative_slope, inplace=inplace)

    def construct(self, input: Tensor) -> Tensor:
        return activations.leaky_relu(input, self.negative_slope, self.inplace)


class Threshold(Layer):
    def __init__(self, threshold: float, value: float, inplace: bool = False) -> None:
        super().__init__(threshold=threshold, value=value, inplace=inplace)

    def construct(self, input: Tensor) -> Tensor:
        return activations.threshold(input, self.threshold, self.value, self.inplace)


class Hardsigmoid(_Switchable, nn.HSigmoid):
    def construct(self, input: Tensor) -> Tensor:
        return activations.hardsigmoid(input, self.inplace)


class Hardswish(_Switchable, nn.HSwish):
    def construct(self, input: Tensor) -> Tensor:
        return activations.hardswish(input, self.inplace)


class ELU(Layer, nn.ELU):
    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(alpha=alpha, inplace=inplace)

    def construct(self, input: Tensor) -> Tensor:
        return activations.elu(input, self.alpha, self.inplace)


class CELU(Layer):
    def __init__(self, alpha: float = 1.0, inplace: bool = False) -> None:
        super().__init__(alpha=alpha, inplace=inplace)

    def construct(self, input: Tensor) -> Tensor:
        return activations.celu(input, self.alpha, self.inplace)


class SELU(_Switchable):
    def construct(self, input: Tensor) -> Tensor:
        return activations.selu(input, self.inplace)


class GELU(Layer, nn.GELU):
    def __init__(self, approximate: str = "none") -> None:
        super().__init__(approximate=approximate)

    def construct(self, input: Tensor) -> Tensor:
        return activations.gelu(input, self.approximate)


class SiLU(_Switchable, nn.SiLU):
    def construct(self, input: Tensor) -> Tensor:
        return activations.silu(input, self.inplace)


class Mish(_Switchable):
    def construct(self, input: Tensor) -> Tensor:
        return activations.mish(input, self.inplace)


class Softplus(Layer):
    def __init__(self, beta: float = 1.0, threshold: float = 20.0) -> None:
        super().__init__(beta=beta, threshold=threshold)

    def construct(self, input: Tensor) -> Tensor:
        return activations.softplus(input, self.beta, self.threshold)


class Hardshrink(Layer):
    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__(lambd=lambd)

    def construct(self, input: Tensor) -> Tensor:
        return activations.hardshrink(input, self.lambd)


class Softshrink(Layer):
    def __init__(self, lambd: float = 0.5) -> None:
        super().__init__(lambd=lambd)

    def construct(self, input: Tensor) -> Tensor:
        return activations.softshrink(input, self.lambd)


class GLU(Layer, nn.GLU):
    def __init__(self, dim: int = -1) -> None:
        super().__init__(dim=dim)

    def construct(self, input: Tensor) -> Tensor:
        return activations.glu(input, self.dim)


class Softmax(_OverClasses, nn.Softmax):
    def construct(self, input: Tensor) -> Tensor:
        return activations.functional_softmax(input, self.dim)


class LogSoftmax(_OverClasses, nn.LogSoftmax):
    def construct(self, input: Tensor) -> Tensor:
        return activations.functional_log_softmax(input, self.dim)


class Softmin(_OverClasses):
    def construct(self, input: Tensor) -> Tensor:
        return activations.softmin(input, self.dim)


class LogSigmoid(Layer):
    def construct(self, input: Tensor) -> Tensor:
        return activations.logsigmoid(input)


class Softsign(Layer, nn.Softsign):
    def construct(self, input: Tensor) -> Tensor:
        return activations.softsign(input)


class Tanhshrink(Layer):
    def construct(self, input: Tensor) -> Tensor:
        return activations.tanhshrink(input)


class Sigmoid(Layer, nn.Sigmoid):
    def construct(self, input: Tensor) -> Tensor:
        return sigmoid(input)


class Tanh(Layer, nn.Tanh):
    def construct(self, input: Tensor) -> Tensor:
        return tanh(input)


class Softmax2d(Layer, nn.Softmax2d):
    def construct(self, input: Tensor) -> Tensor:
        if input.ndim not in (3, 4):
            raise ValueError(f"Softmax2d: expected input to be 3D or 4D, got {input.ndim}D instead")
        return activations.functional_softmax(input, -3)


class Hardtanh(Layer):
    def __init__(
        self,
        min_val: float = -1.0,
        max_val: float = 1.0,
        inplace: bool = False,
        min_value: float | None = None,
        max_value: float | None = None,
    ) -> None:
        super().__init__(
            min_val=min_val if min_value is None else min_value,
            max_val=max_val if max_value is None else max_value,
            inplace=inplace,
        )

    def construct(self, input: Tensor) -> Tensor:
        if (self.min_val, self.max_val) == (0, 6):
            return activations.relu6(input, self.inplace)
        return activations.hardtanh(input, self.min_val, self.max_val, self.inplace)


class ReLU6(Hardtanh, nn.ReLU6):
    def __init__(self, inplace: bool = False) -> None:
        super().__init__(0.0, 6.0, inplace)


class RReLU(Layer):
    def __init__(self, lower: float = 1 / 8, upper: float = 1 / 3, inplace: bool = False) -> None:
        super().__init__(lower=lower, upper=upper, inplace=inplace)

    def construct(self, input: Tensor) -> Tensor:
        return activations.rrelu(input, self.lower, self.upper, self.training, self.inplace)


class PReLU(Layer, mint.nn.PReLU):
    def __init__(
        self, num_parameters: int = 1, init: float = 0.25, device: Any = None, dtype: Any = None
    ) -> None:
        super().__init__(num_parameters=num_parameters, init=init)
        self.add_parameter("weight", num_parameters, dtype)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        constant_(self.weight, self.init)

    def construct(self, input: Tensor) -> Tensor:
        return activations.prelu(input, self.weight)
