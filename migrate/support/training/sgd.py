"""Stochastic gradient descent, plain and averaged."""

from collections.abc import Iterable
from typing import Any

from mindspore import Tensor, ops

from .optimizer import Group, State
from .update_rules import ElementwiseOptimizer, arguments, averaged, constant, filled

__all__ = ["ASGD", "SGD"]

_descend, _descend_with_momentum = ops.ApplyGradientDescent(), ops.ApplyMomentum()


class SGD(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        momentum: float = 0,
        dampening: float = 0,
        weight_decay: float = 0,
        nesterov: bool = False,
        *,
        maximize: bool = False,
        foreach: bool | None = None,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        if nesterov and (momentum <= 0 or dampening != 0):
            raise ValueError("Nesterov momentum requires a momentum and zero dampening")
        super().__init__(**arguments(locals()))

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        if momentum := group["momentum"]:
            velocity = gradient
            if "momentum_buffer" in state:
                added = gradient * (1 - group["dampening"]) if group["dampening"] else gradient
                velocity = state["momentum_buffer"] * momentum + added
            state["momentum_buffer"] = velocity
            gradient = gradient + velocity * momentum if group["nesterov"] else velocity
        return weight - gradient * group["lr"]

    def _is_fused(self, group: Group) -> bool:
        return not group["dampening"]

    def _fused_update(self, weight: Tensor, gradient: Tensor, state: State, group: Group) -> None:
        rate, momentum = group["lr"], group["momentum"]
        if not momentum or group["nesterov"]:
            _descend(weight, constant(rate), gradient)
            rate *= momentum
        if momentum:
            if "momentum_buffer" not in state:
                state["momentum_buffer"] = filled(weight, 0)
            velocity = state["momentum_buffer"]
            _descend_with_momentum(weight, velocity, constant(rate), gradient, constant(momentum))


class ASGD(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-2,
        lambd: float = 1e-4,
        alpha: float = 0.75,
        t0: float = 1e6,
        weight_decay: float = 0,
        foreach: bool | None = None,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "eta": group["lr"], "mu": 1, "ax": 0}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        rate, decay, step = group["lr"], group["lambd"], state["step"]
        weight = weight * (1 - decay * state["eta"]) - gradient * state["eta"]
        state["ax"] = averaged(state["ax"], weight, 1 - state["mu"])
        state["eta"] = rate / (1 + decay * rate * step) ** group["alpha"]
        state["mu"] = 1 / max(1, step - group["t0"])
        return weight
