"""Weight initialisers. Each fills an existing tensor, outside the tape, and returns it."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base.dtypes import as_dtype, cast
from ..base.modes import no_grad
from ..base.random import Generator, stream
from ..base.shapes import integers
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


def new_parameter(shape: int | Sequence[int], dtype: Any = None) -> ms.Parameter:
    """A Parameter of zeros, for `reset_parameters` to fill."""
    return ms.Parameter(cast(np.zeros(integers(shape), np.float32), as_dtype(dtype)))


def _fill(tensor: Tensor, values: Any) -> Tensor:
    with no_grad():
        return assign(tensor, values)


def _precision(tensor: Tensor) -> Any:
    return np.float64 if tensor.dtype == ms.float64 else np.float32


def constant_(tensor: Tensor, val: Any) -> Tensor:
    return _fill(tensor, val)


def zeros_(tensor: Tensor) -> Tensor:
    return _fill(tensor, 0)


def ones_(tensor: Tensor) -> Tensor:
    return _fill(tensor, 1)


def init_uniform_(
    tensor: Tensor, a: float = 0.0, b: float = 1.0, generator: Generator | None = None
) -> Tensor:
    low, high = float(a), float(b)
    if low > high:
        raise RuntimeError(f"uniform_ needs a <= b, but got a={low} and b={high}")
    draws = stream(generator).random(tensor.shape, _precision(tensor))
    return _fill(tensor, draws * (high - low) + low)


def init_normal_(
    tensor: Tensor, mean: float = 0.0, std: float = 1.0, generator: Generator | None = None
) -> Tensor:
    if std < 0:
        raise RuntimeError(f"normal_ needs std >= 0, but got {std}")
    draws = stream(generator).standard_normal(tensor.shape, _precision(tensor))
    return _fill(tensor, draws * float(std) + float(mean))


def trunc_normal_(
    tensor: Tensor,
    mean: float = 0.0,
    std: float = 1.0,
    a: float = -2.0,
    b: float = 2.0,
    generator: Generator | None = None,
) -> Tensor:
    mean, std, source = float(mean), float(std), stream(generator)
    low, high = (float(a) - mean) / std, (float(b) - mean) / std
    draws = source.standard_normal(tensor.size)
    outside = (draws < low) | (draws > high)
    if outside.any():
        # SciPy is slow to import, and the usual bounds cut nothing off.
        from scipy.special import log_ndtr, ndtri_exp

        # In logarithms and in the lower tail, where far bounds keep their digits.
        side = -1 if low + high > 0 else 1
        start, end = log_ndtr(sorted((side * low, side * high)))
        shares = source.random(int(outside.sum()))
        quantiles = ndtri_exp(np.logaddexp(start + np.log1p(-shares), end + np.log(shares)))
        draws[outside] = (side * quantiles).clip(low, high)
    return _fill(tensor, (draws * std + mean).reshape(tensor.shape))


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
    tall = (max(rows, columns), min(rows, columns))
    q, r = np.linalg.qr(stream(generator).standard_normal(tall, _precision(tensor)))
    q *= np.sign(np.diag(r)) * float(gain)  # without the signs, Q is not uniformly distributed
    return _fill(tensor, (q.T if rows < columns else q).reshape(tensor.shape))


def sparse_(
    tensor: Tensor, sparsity: float, std: float = 0.01, generator: Generator | None = None
) -> Tensor:
    shape, source = _matrix_shape(tensor), stream(generator)
    values = source.normal(0, std, shape)
    values[: math.ceil(sparsity * shape[0])] = 0
    return _fill(tensor, source.permuted(values, axis=0))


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
