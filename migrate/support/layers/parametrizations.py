"""Weight and spectral normalisation as parametrizations."""

from typing import Any

from mindspore import Tensor, nn

from ..base.shapes import axis
from .parametrize import register_parametrization
from .weight_norms import (
    as_matrix,
    norm_except_dim,
    output_axis,
    random_unit,
    scaled_direction,
    singular_value,
    turn_towards,
    unit,
)

__all__ = ["parametrized_spectral_norm", "parametrized_weight_norm"]


class _WeightNorm(nn.Cell):
    def __init__(self, dim: int | None) -> None:
        super().__init__()
        self.dim = -1 if dim is None else dim

    def construct(self, weight_g: Tensor, weight_v: Tensor) -> Tensor:
        return scaled_direction(weight_v, weight_g, self.dim)

    def right_inverse(self, weight: Tensor) -> tuple[Tensor, Tensor]:
        return norm_except_dim(weight, 2, self.dim), weight


def parametrized_weight_norm(module: Any, name: str = "weight", dim: int | None = 0) -> Any:
    def rename_old_keys(_: nn.Cell, state: dict[str, Tensor], prefix: str, *rest: Any) -> None:
        for index, old in enumerate((f"{prefix}{name}_g", f"{prefix}{name}_v")):
            if old in state:
                state[f"{prefix}parametrizations.{name}.original{index}"] = state.pop(old)

    module.register_load_state_dict_pre_hook(rename_old_keys)
    return register_parametrization(module, name, _WeightNorm(dim), unsafe=True)


class _SpectralNorm(nn.Cell):
    def __init__(self, weight: Tensor, n_power_iterations: int, dim: int, eps: float) -> None:
        super().__init__()
        if n_power_iterations <= 0:
            raise ValueError(f"n_power_iterations must be positive, got {n_power_iterations}")
        self.n_power_iterations, self.dim, self.eps = n_power_iterations, dim, eps
        if weight.ndim > 1:
            matrix = as_matrix(weight, dim)
            for name, size in zip(("_u", "_v"), matrix.shape):
                self.register_buffer(name, random_unit(size, weight.dtype, eps))
            self._iterate(matrix, 15)

    def _iterate(self, matrix: Tensor, count: int) -> None:
        for _ in range(count):
            turn_towards(self._u, matrix, self._v, self.eps)
            turn_towards(self._v, matrix.T, self._u, self.eps)

    def construct(self, weight: Tensor) -> Tensor:
        if weight.ndim == 1:
            return unit(weight, self.eps)
        matrix = as_matrix(weight, self.dim)
        self._iterate(matrix, self.n_power_iterations if self.training else 0)
        return weight / singular_value(matrix, self._u, self._v)

    def right_inverse(self, value: Tensor) -> Tensor:
        return value


def parametrized_spectral_norm(
    module: Any,
    name: str = "weight",
    n_power_iterations: int = 1,
    eps: float = 1e-12,
    dim: int | None = None,
) -> Any:
    weight = getattr(module, name, None)
    if not isinstance(weight, Tensor):
        raise ValueError(f"the layer has no parameter or buffer named '{name}'")
    dim = output_axis(module) if dim is None else axis(dim, weight.ndim)
    return register_parametrization(
        module, name, _SpectralNorm(weight, n_power_iterations, dim, eps)
    )
