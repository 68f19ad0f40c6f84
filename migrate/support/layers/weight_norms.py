"""Weight and spectral normalisation: a layer's weight is recomputed before each call."""

from dataclasses import dataclass
from typing import Any

import mindspore as ms
from mindspore import Tensor, mint, nn

from ..base.adapters import adapted
from ..base.modes import no_grad
from ..base.shapes import axis
from ..base.writes import assign, clone
from ..functions.vector_norms import vector_norm
from .derived import Derivation, derivation_of, derive, new_leaf, stop_deriving
from .init import init_normal_
from .layer import new_state
from .linear import linear

__all__ = [
    "norm_except_dim",
    "remove_spectral_norm",
    "remove_weight_norm",
    "scaled_direction",
    "spectral_norm",
    "weight_norm",
]


def norm_except_dim(v: Tensor, pow: float = 2, dim: int = 0) -> Tensor:
    """The norm of each slice along `dim`, ready to broadcast. -1 means the whole tensor's."""
    if dim == -1:
        return vector_norm(v.reshape(-1), pow, 0)
    others = tuple(other for other in range(v.ndim) if other != axis(dim, v.ndim))
    return vector_norm(v, pow, others, True) if others else v.abs()


@adapted
def scaled_direction(v: Tensor, g: Tensor, dim: int = 0) -> Tensor:
    return v * (g / norm_except_dim(v, 2, dim))


@dataclass
class _WeightNorm(Derivation):
    dim: int

    def compute(self, module: nn.Cell) -> Tensor:
        v, g = (getattr(module, self.name + suffix) for suffix in ("_v", "_g"))
        return scaled_direction(v, g, self.dim)


def weight_norm(module: Any, name: str = "weight", dim: int | None = 0) -> Any:
    rule, weight = _WeightNorm(name, -1 if dim is None else dim), plain_weight(module, name)
    delattr(module, name)
    setattr(module, name + "_g", new_leaf(norm_except_dim(weight, 2, rule.dim), weight, "_g"))
    setattr(module, name + "_v", new_leaf(weight, weight, "_v"))
    derive(module, rule, rule.compute(module))
    return module


def remove_weight_norm(module: Any, name: str = "weight") -> Any:
    return stop_deriving(module, derivation_of(module, name, _WeightNorm), "_v", "_g")


def plain_weight(module: nn.Cell, name: str) -> ms.Parameter:
    weight = getattr(module, name)
    if not isinstance(weight, ms.Parameter):
        raise RuntimeError(f"'{name}' is no parameter of the layer, or is already normalised")
    return weight


def output_axis(module: nn.Cell) -> int:
    """Transposed convolutions, MindSpore's and the support package's, have outputs second."""
    names = (kind.__name__ for kind in type(module).__mro__ if not _is_users(kind))
    return int(any("Conv" in name and "Transpose" in name for name in names))


def _is_users(kind: type) -> bool:
    return not kind.__module__.startswith(("mindspore.", f"{__package__}."))


def as_matrix(weight: Tensor, dim: int) -> Tensor:
    if dim:
        weight = weight.permute(dim, *(other for other in range(weight.ndim) if other != dim))
    return weight.reshape(weight.shape[0], -1)


def unit(vector: Tensor, eps: float) -> Tensor:
    return vector / vector.square().sum().sqrt().clamp(min=eps)


def random_unit(size: int, dtype: ms.Type, eps: float) -> Tensor:
    return new_state("direction", unit(init_normal_(mint.zeros(size, dtype=dtype)), eps))


@no_grad
def turn_towards(vector: Tensor, matrix: Tensor, other: Tensor, eps: float) -> None:
    """Half a step of power iteration, written into `vector`."""
    assign(vector, unit(mint.matmul(matrix, other.unsqueeze(1)).squeeze(1), eps))


def singular_value(matrix: Tensor, u: Tensor, v: Tensor) -> Tensor:
    # Copies, since the next call overwrites u and v, perhaps before this one's backward pass.
    return (linear(clone(v), matrix) * clone(u)).sum()


@dataclass
class _SpectralNorm(Derivation):
    iterations: int
    eps: float
    dim: int

    def compute(self, module: nn.Cell) -> Tensor:
        weight, u, v = (getattr(module, self.name + suffix) for suffix in ("_orig", "_u", "_v"))
        matrix = as_matrix(weight, self.dim)
        for _ in range(self.iterations if module.training else 0):
            turn_towards(v, matrix.T, u, self.eps)
            turn_towards(u, matrix, v, self.eps)
        return weight / singular_value(matrix, u, v)


def spectral_norm(
    module: Any,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> Any:
    if n_power_iterations <= 0:
        raise ValueError(f"Expected n_power_iterations to be positive, got {n_power_iterations}")
    weight = plain_weight(module, name)
    dim = output_axis(module) if dim is None else axis(dim, weight.ndim)
    delattr(module, name)
    weight.name += "_orig"
    setattr(module, name + "_orig", weight)
    for suffix, size in zip(("_u", "_v"), as_matrix(weight, dim).shape):
        module.register_buffer(name + suffix, random_unit(size, weight.dtype, eps))
    # Until the first call the attribute shares the parameter's memory, so initialisers reach it.
    derive(module, _SpectralNorm(name, n_power_iterations, eps, dim), weight.data)
    return module


def remove_spectral_norm(module: Any, name: str = "weight") -> Any:
    rule = derivation_of(module, name, _SpectralNorm)
    rule.iterations = 0
    return stop_deriving(module, rule, "_orig", "_u", "_v")
