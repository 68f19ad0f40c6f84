"""Schedules that rise and fall, two of them with the momentum moving the other way."""

import math
from collections.abc import Callable
from typing import Any

from .optimizer import Group, Optimizer
from .scheduler import LRScheduler, function_state, per_group

__all__ = ["CosineAnnealingWarmRestarts", "CyclicLR", "OneCycleLR"]


def _along_cosine(start: float, end: float, progress: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * progress)) / 2


def _along_line(start: float, end: float, progress: float) -> float:
    return start + (end - start) * progress


class CosineAnnealingWarmRestarts(LRScheduler):
    def __init__(
        self,
        optimizer: Optimizer,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0.0,
        last_epoch: int = -1,
        verbose: Any = None,
    ) -> None:
        if not all(isinstance(count, int) and count >= 1 for count in (T_0, T_mult)):
            raise ValueError(f"T_0 and T_mult must be positive integers, got {T_0} and {T_mult}")
        self.T_0, self.T_i, self.T_mult, self.eta_min = T_0, T_0, T_mult, eta_min
        self.T_cur: float = last_epoch
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[float]:
        return [_along_cosine(base, self.eta_min, self.T_cur / self.T_i) for base in self.base_lrs]

    def step(self, epoch: Any = None) -> None:
        if epoch is None and self.last_epoch >= 0:
            self.last_epoch, self.T_cur = self.last_epoch + 1, self.T_cur + 1
            if self.T_cur >= self.T_i:
                self.T_cur, self.T_i = self.T_cur % self.T_i, self.T_i * self.T_mult
        else:
            self._jump_to(epoch or 0)
        self._set_rates(self.get_lr)

    def _jump_to(self, epoch: float) -> None:
        """The epoch may have a fraction."""
        if epoch < 0:
            raise ValueError(f"Expected non-negative epoch, but got {epoch}")
        self.last_epoch, growth = math.floor(epoch), self.T_mult
        if growth == 1:
            self.T_cur = epoch % self.T_0
            return
        restarts = int(math.log(epoch / self.T_0 * (growth - 1) + 1, growth))
        self.T_i = self.T_0 * growth**restarts
        self.T_cur = epoch - (self.T_i - self.T_0) / (growth - 1)


class _WithMomentum(LRScheduler):
    def _start_momentum(self, optimizer: Optimizer, low: Any, high: Any, fresh: bool) -> None:
        if not {"momentum", "betas"} & optimizer.defaults.keys():
            raise ValueError("cycle_momentum needs an optimizer with `momentum` or `betas`")
        self.use_beta1 = "betas" in optimizer.defaults
        lows = per_group(optimizer, "base_momentum", low)
        highs = per_group(optimizer, "max_momentum", high)
        if fresh:
            for group, least, most in zip(optimizer.param_groups, lows, highs):
                group.update(max_momentum=most, base_momentum=least)

    def _set_momentum(self, group: Group, momentum: float) -> None:
        if self.use_beta1:
            group["betas"] = (momentum, *group["betas"][1:])
        else:
            group["momentum"] = momentum


class CyclicLR(_WithMomentum):
    def __init__(
        self,
        optimizer: Optimizer,
        base_lr: Any,
        max_lr: Any,
        step_size_up: int = 2000,
        step_size_down: int | None = None,
        mode: str = "triangular",
        gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        cycle_momentum: bool = True,
        base_momentum: Any = 0.8,
        max_momentum: Any = 0.9,
        last_epoch: int = -1,
        verbose: Any = None,
    ) -> None:
        if scale_fn is None:
            if mode not in ("triangular", "triangular2", "exp_range"):
                raise ValueError("mode is invalid and scale_fn is None")
            scale_mode = "iterations" if mode == "exp_range" else "cycle"
        self.mode, self.gamma, self.scale_mode = mode, gamma, scale_mode
        self._scale_fn_custom, self.cycle_momentum = scale_fn, cycle_momentum
        self.total_size = float(
            step_size_up + (step_size_up if step_size_down is None else step_size_down)
        )
        self.step_ratio = step_size_up / self.total_size
        self.max_lrs = per_group(optimizer, "max_lr", max_lr)
        base_lrs = per_group(optimizer, "base_lr", base_lr)
        if last_epoch == -1:
            for group, rate in zip(optimizer.param_groups, base_lrs):
                group["lr"] = rate
        if cycle_momentum:
            self._start_momentum(optimizer, base_momentum, max_momentum, last_epoch == -1)
            self.base_momentums = per_group(optimizer, "base_momentum", base_momentum)
            self.max_momentums = per_group(optimizer, "max_momentum", max_momentum)
        super().__init__(optimizer, last_epoch)
        self.base_lrs = base_lrs

    def scale_fn(self, x: float) -> float:
        if self._scale_fn_custom is not None:
            return self._scale_fn_custom(x)
        if self.mode == "exp_range":
            return float(self.gamma**x)
        return float(0.5 ** (x - 1)) if self.mode == "triangular2" else 1.0

    def get_lr(self) -> list[float]:
        finished, position = divmod(self.last_epoch / self.total_size, 1)
        peak = self.step_ratio
        height = position / peak if position <= peak else (1 - position) / (1 - peak)
        height *= self.scale_fn(
            int(finished) + 1 if self.scale_mode == "cycle" else self.last_epoch
        )
        if self.cycle_momentum:
            ranges = zip(self.optimizer.param_groups, self.max_momentums, self.base_momentums)
            for group, most, least in ranges:
                self._set_momentum(group, _along_line(most, least, height))
        return [_along_line(base, top, height) for base, top in zip(self.base_lrs, self.max_lrs)]

    def state_dict(self) -> dict[str, Any]:
        return super().state_dict() | {"_scale_fn_custom": function_state(self._scale_fn_custom)}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if saved := state_dict.get("_scale_fn_custom"):
            vars(self._scale_fn_custom).update(saved)
        super().load_state_dict(state_dict | {"_scale_fn_custom": self._scale_fn_custom})


def _phases(total_steps: int, rising_share: float, three: bool) -> list[dict[str, Any]]:
    """Each phase's last step, and the options of a group between which it moves."""
    rising = rising_share * total_steps
    start, peak = ("initial_lr", "max_momentum"), ("max_lr", "base_momentum")
    end = ("min_lr", "max_momentum")
    stops = [start, peak, start, end] if three else [start, peak, end]
    last_steps = [rising - 1, 2 * rising - 2][: len(stops) - 2] + [total_steps - 1]
    return [
        {
            "end_step": last_step,
            "start_lr": before[0],
            "end_lr": after[0],
            "start_momentum": before[1],
            "end_momentum": after[1],
        }
        for last_step, before, after in zip(last_steps, stops, stops[1:])
    ]


class OneCycleLR(_WithMomentum):
    def __init__(
        self,
        optimizer: Optimizer,
        max_lr: Any,
        total_steps: int | None = None,
        epochs: int | None = None,
        steps_per_epoch: int | None = None,
        pct_start: float = 0.3,
        anneal_strategy: str = "cos",
        cycle_momentum: bool = True,
        base_momentum: Any = 0.85,
        max_momentum: Any = 0.95,
        div_factor: float = 25.0,
        final_div_factor: float = 1e4,
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: Any = None,
    ) -> None:
        if total_steps is None:
            total_steps = (epochs or 0) * (steps_per_epoch or 0)
        if total_steps <= 0:
            raise ValueError("give a positive total_steps, or both epochs and steps_per_epoch")
        if not 0 <= pct_start <= 1 or anneal_strategy not in ("cos", "linear"):
            raise ValueError("pct_start must be in [0, 1], and anneal_strategy 'cos' or 'linear'")
        self.total_steps, self.cycle_momentum = total_steps, cycle_momentum
        self._schedule_phases = _phases(total_steps, pct_start, three_phase)
        self._anneal_func_type = anneal_strategy
        if last_epoch == -1:
            for group, top in zip(optimizer.param_groups, per_group(optimizer, "max_lr", max_lr)):
                first = top / div_factor
                group.update(initial_lr=first, max_lr=top, min_lr=first / final_div_factor)
        if cycle_momentum:
            self._start_momentum(optimizer, base_momentum, max_momentum, last_epoch == -1)
        super().__init__(optimizer, last_epoch)

    def get_lr(self) -> list[float]:
        step, first_step = self.last_epoch, 0.0
        if step > self.total_steps:
            raise ValueError(f"Tried to step {step} times, and total_steps is {self.total_steps}")
        phase, *later = self._schedule_phases
        while later and step > phase["end_step"]:
            first_step, phase = phase["end_step"], later.pop(0)
        progress = (step - first_step) / (phase["end_step"] - first_step)
        curve = _along_cosine if self._anneal_func_type == "cos" else _along_line

        def value(group: Group, option: str) -> float:
            return curve(group[phase[f"start_{option}"]], group[phase[f"end_{option}"]], progress)

        if self.cycle_momentum:
            for group in self.optimizer.param_groups:
                self._set_momentum(group, value(group, "momentum"))
        return [value(group, "lr") for group in self.optimizer.param_groups]
