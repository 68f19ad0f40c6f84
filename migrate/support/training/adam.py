"""Adam and its variants."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from .optimizer import Group, State
from .update_rules import ElementwiseOptimizer, arguments, averaged, constant

__all__ = ["Adam", "AdamW", "Adamax", "NAdam", "RAdam"]

_descend, _adam = ops.ApplyGradientDescent(), ops.Adam()


def _track_moments(gradient: Any, state: State, group: Group) -> tuple[float, float]:
    """Update both moments, and return the factors by which they are still biased."""
    first, second = group["betas"]
    state["exp_avg"] = averaged(state["exp_avg"], gradient, first)
    state["exp_avg_sq"] = averaged(state["exp_avg_sq"], gradient * gradient, second)
    return 1 - first ** state["step"], 1 - second ** state["step"]


def _decay(group: Group) -> float:
    """The share of the weight that decoupled decay takes in one step."""
    return float(group["lr"] * group["weight_decay"] if group["decoupled_weight_decay"] else 0)


def _decayed(weight: Any, group: Group) -> Any:
    return weight * (1 - decay) if (decay := _decay(group)) else weight


class Adam(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        amsgrad: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
        decoupled_weight_decay: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        state: dict[str, float] = {"step": 0, "exp_avg": 0, "exp_avg_sq": 0}
        return state | {"max_exp_avg_sq": 0} if group["amsgrad"] else state

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        first_bias, second_bias = _track_moments(gradient, state, group)
        square = state["exp_avg_sq"]
        if group["amsgrad"]:
            square = state["max_exp_avg_sq"] = xp.maximum(state["max_exp_avg_sq"], square)
        spread = xp.sqrt(square) / math.sqrt(second_bias) + group["eps"]
        return _decayed(weight, group) - state["exp_avg"] / spread * (group["lr"] / first_bias)

    def _is_fused(self, group: Group) -> bool:
        return not group["amsgrad"]

    def _fused_update(self, weight: Tensor, gradient: Tensor, state: State, group: Group) -> None:
        if decay := _decay(group):
            _descend(weight, constant(decay), weight)
        # The kernel adds epsilon before it corrects the bias. So it is told of no bias, and the
        # correction, for the betas as float32 holds them, goes into the rate and epsilon.
        first, second = (float(np.float32(beta)) for beta in group["betas"])
        root = math.sqrt(1 - second ** state["step"])
        rate = group["lr"] * root / (1 - first ** state["step"])
        options = map(constant, (0, 0, rate, first, second, group["eps"] * root))
        _adam(weight, state["exp_avg"], state["exp_avg_sq"], *options, gradient)


class AdamW(Adam):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 1e-2,
        amsgrad: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
        fused: bool | None = None,
    ) -> None:
        super().__init__(**arguments(locals()), decoupled_weight_decay=True)


class Adamax(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 2e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        foreach: bool | None = None,
        *,
        maximize: bool = False,
        differentiable: bool = False,
        capturable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "exp_avg": 0, "exp_inf": 0}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        first, second = group["betas"]
        state["exp_avg"] = averaged(state["exp_avg"], gradient, first)
        state["exp_inf"] = xp.maximum(state["exp_inf"] * second, xp.abs(gradient) + group["eps"])
        rate = group["lr"] / (1 - first ** state["step"])
        return weight - state["exp_avg"] / state["exp_inf"] * rate


class NAdam(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 2e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        momentum_decay: float = 4e-3,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "mu_product": 1, "exp_avg": 0, "exp_avg_sq": 0}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        _, second_bias = _track_moments(gradient, state, group)
        now, ahead = (
            group["betas"][0] * (1 - 0.5 * 0.96 ** (step * group["momentum_decay"]))
            for step in (state["step"], state["step"] + 1)
        )
        product = state["mu_product"] = state["mu_product"] * now
        direction = gradient * ((1 - now) / (1 - product))
        direction = direction + state["exp_avg"] * (ahead / (1 - product * ahead))
        spread = xp.sqrt(state["exp_avg_sq"] / second_bias) + group["eps"]
        return _decayed(weight, group) - direction / spread * group["lr"]


class RAdam(ElementwiseOptimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1e-3,
        betas: tuple[float, float] = (0.9, 0.999),
        eps: float = 1e-8,
        weight_decay: float = 0,
        decoupled_weight_decay: bool = False,
        *,
        foreach: bool | None = None,
        maximize: bool = False,
        capturable: bool = False,
        differentiable: bool = False,
    ) -> None:
        super().__init__(**arguments(locals()))

    def _initial_state(self, group: Group) -> dict[str, float]:
        return {"step": 0, "exp_avg": 0, "exp_avg_sq": 0}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        first_bias, second_bias = _track_moments(gradient, state, group)
        change = state["exp_avg"] * (group["lr"] / first_bias)
        # The length of the simple moving average that the second moment stands for, and its limit.
        limit = 2 / (1 - group["betas"][1]) - 1
        length = limit - 2 * state["step"] * (1 - second_bias) / second_bias
        if length > 5:
            rectifier = (length - 4) * (length - 2) * limit / ((limit - 4) * (limit - 2) * length)
            spread = xp.sqrt(state["exp_avg_sq"]) + group["eps"]
            change = change / spread * math.sqrt(rectifier * second_bias)
        return _decayed(weight, group) - change
