"""Weight initialisers. Each fills an existing tensor, outside the tape, and returns it."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base import draws
from ..base.dtypes import cast
from ..base.modes import no_grad
from ..base.random import Generator, default_generator, stream
from ..base.streams import Order
from ..base.writes import assign

__all__ = [
    "calculate_correct_fan",
    "calculate_fan_in_and_fan_out",
    "calculate_gain",
    "constant_",
    "dirac_",
    "eye_",
    "init_normal_",
    "init_uniform_",
    "kaiming_normal_",
    "kaiming_uniform_",
    "ones_",
    "orthogonal_",
    "sparse_",
    "trunc_normal_",
    "xavier_normal_",
    "xavier_uniform_",
    "zeros_",
]

_GAINS = {
    "linear": 1,
    "sigmoid": 1,
    "tanh": 5 / 3,
    "relu": math.sqrt(2),
    "selu": 3 / 4,
    **{f"{kind}{rank}d": 1 for kind in ("conv", "conv_transpose") for rank in (1, 2, 3)},
}


def _fill(tensor: Tensor, values: Any) -> Tensor:
    with no_grad():
        return assign(tensor, values)


def _uniform(tensor: Tensor, low: float, high: float, generator: Generator | None) -> Tensor:
    """Naming a generator keeps a draw on the host, where PyTorch draws initial weights."""
    source, order = generator or default_generator, draws.fill_order(tensor)
    return draws.uniform(tensor.shape, tensor.dtype, source, float(low), float(high), order)


def _normal(tensor: Tensor, mean: float, std: float, generator: Generator | None) -> Tensor:
    source, order = generator or default_generator, draws.fill_order(tensor)
    return draws.normal(tensor.shape, tensor.dtype, source, float(mean), float(std), order)


def constant_(tensor: Tensor, val: Any) -> Tensor:
    return _fill(tensor, val)


def zeros_(tensor: Tensor) -> Tensor:
    return _fill(tensor, 0)


def ones_(tensor: Tensor) -> Tensor:
    return _fill(tensor, 1)


def init_uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    return _fill(tensor, _uniform(tensor, a, b, generator))


def init_normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    return _fill(tensor, _normal(tensor, mean, std, generator))


def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    """By rejection, with a whole tensor of draws in each round."""
    mean, std, a, b = map(float, (mean, std, a, b))
    if a > b or not std:
        raise ValueError(f"trunc_normal_ needs a <= b and std > 0, but got {a}, {b} and {std}")
    low, high = draws.on_host(cast(np.array([a, b]), tensor.dtype))
    inside = (math.erf((b - mean) / std / 2**0.5) - math.erf((a - mean) / std / 2**0.5)) / 2
    nearest, source = (min(max(mean, a), b) - mean) / std, generator or default_generator

    def proposed(order: Order) -> tuple[np.ndarray, np.ndarray]:
        """Values, and which of them are refused."""
        if inside > 0.3:
            values = draws.on_host(
                draws.normal(tensor.shape, tensor.dtype, source, mean, std, order)
            )
            return values, (values < low) | (values > high)
        values = draws.on_host(_uniform(tensor, a, b, generator))
        heights = draws.on_host(_uniform(tensor, 0, 1, generator))
        return values, heights > np.exp((nearest**2 - ((values - mean) / std) ** 2) / 2)

    found, refused = proposed(draws.fill_order(tensor))
    while refused.any():
        values, again = proposed(draws.order_like(tensor))
        found, refused = np.where(refused, values, found), refused & again
    return _fill(tensor, found)


def eye_(tensor: Tensor) -> Tensor:
    return _fill(tensor, np.eye(*_matrix_shape(tensor), dtype=np.float32))


def dirac_(tensor: Tensor, groups: int = 1) -> Tensor:
    if tensor.ndim not in (3, 4, 5):
        raise ValueError("Only tensors with 3, 4, or 5 dimensions are supported")
    outputs, inputs, *kernel = tensor.shape
    if outputs % groups:
        raise ValueError("dim 0 must be divisible by groups")
    values = np.zeros(tensor.shape, np.float32)
    identities = np.tile(np.eye(outputs // groups, inputs), (groups, 1))
    values[(..., *(size // 2 for size in kernel))] = identities
    return _fill(tensor, values)


def orthogonal_(tensor: Tensor, gain: float = 1, generator: Generator | None = None) -> Tensor:
    if tensor.ndim < 2:
        raise ValueError("Only tensors with 2 or more dimensions are supported")
    if not tensor.size:
        return tensor
    rows, columns = tensor.shape[0], math.prod(tensor.shape[1:])
    noise = draws.on_host(
        draws.normal((rows, columns), tensor.dtype, generator or default_generator)
    )
    q, r = np.linalg.qr(noise.T if rows < columns else noise)
    q *= np.sign(np.diag(r)) * float(gain)  # without the signs, Q is not uniformly distributed
    return _fill(tensor, (q.T if rows < columns else q).reshape(tensor.shape))


def sparse_(
    tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator | None = None
) -> Tensor:
    rows, _ = _matrix_shape(tensor)
    values = draws.on_host(_normal(tensor, 0, std, generator)).copy()
    for column in values.T:  # as in PyTorch, the places do not follow `generator`
        column[stream().permutation(rows)[: math.ceil(sparsity * rows)]] = 0
    return _fill(tensor, values)


def _matrix_shape(tensor: Tensor) -> tuple[int, int]:
    if tensor.ndim != 2:
        raise ValueError("Only tensors with 2 dimensions are supported")
    return tensor.shape


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    if nonlinearity in _GAINS:
        return _GAINS[nonlinearity]
    if nonlinearity != "leaky_relu":
        raise ValueError(f"Unsupported nonlinearity {nonlinearity}")
    slope = 0.01 if param is None else param
    if isinstance(slope, bool) or not isinstance(slope, int | float):
        raise ValueError(f"negative_slope {param} not a valid number")
    return math.sqrt(2 / (1 + slope**2))


def calculate_fan_in_and_fan_out(tensor: Tensor) -> tuple[int, int]:
    if tensor.ndim < 2:
        raise ValueError("fan in and fan out need a tensor with at least 2 dimensions")
    outputs, inputs, *kernel = tensor.shape
    return inputs * math.prod(kernel), outputs * math.prod(kernel)


def calculate_correct_fan(tensor: Tensor, mode: str) -> int:
    if mode.lower() not in ("fan_in", "fan_out"):
        raise ValueError(f"Mode {mode} not supported, please use fan_in or fan_out")
    return calculate_fan_in_and_fan_out(tensor)[mode.lower() == "fan_out"]


def _xavier_std(tensor: Tensor, gain: float) -> float:
    return float(gain) * math.sqrt(2 / sum(calculate_fan_in_and_fan_out(tensor)))


def _kaiming_std(tensor: Tensor, a: float, mode: str, nonlinearity: str) -> float:
    if not tensor.size:
        return 0.0
    return calculate_gain(nonlinearity, a) / math.sqrt(calculate_correct_fan(tensor, mode))


def _uniform_with_std(tensor: Tensor, std: float, generator: Generator | None) -> Tensor:
    return init_uniform_(tensor, -math.sqrt(3) * std, math.sqrt(3) * std, generator)


def xavier_uniform_(
    tensor: Tensor, gain: float = 1.0, generator: Generator | None = None
) -> Tensor:
    return _uniform_with_std(tensor, _xavier_std(tensor, gain), generator)


def xavier_normal_(tensor: Tensor, gain: float = 1.0, generator: Generator | None = None) -> Tensor:
    return init_normal_(tensor, 0.0, _xavier_std(tensor, gain), generator)


def kaiming_uniform_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    return _uniform_with_std(tensor, _kaiming_std(tensor, a, mode, nonlinearity), generator)


def kaiming_normal_(
    tensor: Tensor,
    a: float = 0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    generator: Generator | None = None,
) -> Tensor:
    return init_normal_(tensor, 0.0, _kaiming_std(tensor, a, mode, nonlinearity), generator)
