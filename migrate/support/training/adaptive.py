"""Optimizers that scale each element's step by the history of its gradient, apart from Adam."""

from collections.abc import Iterable
from typing import Any

from mindspore import Tensor, ops

from ..base.writes import clone
from .optimizer import Group, State
from .update_rules import ElementwiseOptimizer, arguments, averaged, constant

__all__ = ["Adadelta", "Adagrad", "RMSprop", "Rprop"]

_adam = ops.Adam()


class RMSprop(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        alpha: float = 0.99,
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum: float = 0,
        centered: bool = False,
        capturable: bool = False,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        optional = {"momentum_buffer": group["momentum"] > 0, "grad_avg": group["centered"]}
        return {"step": 0, "square_avg": 0} | {name: 0 for name in optional if optional[name]}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        variance = averaged(state["square_avg"], gradient * gradient, group["alpha"])
        state["square_avg"] = variance
        if group["centered"]:
            mean = state["grad_avg"] = averaged(state["grad_avg"], gradient, group["alpha"])
            variance = variance - mean * mean
        change = gradient / (xp.sqrt(variance) + group["eps"])
        if group["momentum"] > 0:
            change = change + state["momentum_buffer"] * group["momentum"]
            state["momentum_buffer"] = change
        return weight - change * group["lr"]

    def _is_fused(self, group: Group) -> bool:
        return not group["momentum"] and not group["centered"]

    def _fused_update(self, weight: Tensor, gradient: Tensor, state: State, group: Group) -> None:
        # MindSpore's RMSProp kernel puts epsilon under the root. Adam's, with no first moment and
        # no bias, does not.
        options = map(constant, (0, 0, group["lr"], 0, group["alpha"], group["eps"]))
        _adam(weight, clone(gradient), state["square_avg"], *options, gradient)


class Adadelta(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1.0,
        rho: float = 0.9,
        eps: float = 1e-6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        capturable: bool = False,
        maximize: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "square_avg": 0, "acc_delta": 0}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        state["square_avg"] = averaged(state["square_avg"], gradient * gradient, group["rho"])
        ratio = (state["acc_delta"] + group["eps"]) / (state["square_avg"] + group["eps"])
        change = xp.sqrt(ratio) * gradient
        state["acc_delta"] = averaged(state["acc_delta"], change * change, group["rho"])
        return weight - change * group["lr"]


class Adagrad(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        lr_decay: float = 0,
        weight_decay: float = 0,
        initial_accumulator_value: float = 0,
        eps: float = 1e-10,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        super().__init__(**arguments(locals()))
        for group in self.param_groups:
            for parameter in group["params"]:
                self.state[parameter] = self._state_of(parameter, self._initial_state(group))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "sum": self.defaults["initial_accumulator_value"]}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        state["sum"] = state["sum"] + gradient * gradient
        rate = group["lr"] / (1 + (state["step"] - 1) * group["lr_decay"])
        return weight - gradient / (xp.sqrt(state["sum"]) + group["eps"]) * rate


class Rprop(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        etas: tuple[float, float] = (0.5, 1.2),
        step_sizes: tuple[float, float] = (1e-6, 50),
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "prev": 0, "step_size": group["lr"]}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        (shrink, grow), size = group["etas"], state["step_size"]
        agreement = gradient * state["prev"]
        size = xp.where(agreement > 0, size * grow, xp.where(agreement < 0, size * shrink, size))
        state["step_size"] = size.clip(*group["step_sizes"])
        state["prev"] = xp.where(agreement < 0, gradient * 0, gradient)
        return weight - xp.sign(state["prev"]) * state["step_size"]
