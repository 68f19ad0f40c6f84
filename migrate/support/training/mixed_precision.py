"""Loss scaling as in PyTorch."""

from collections.abc import Iterable
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from ..base.gradients import grad
from ..base.modes import no_grad
from ..devices.devices import has_accelerator

__all__ = ["AcceleratorGradScaler", "GradScaler"]


class GradScaler:
    """Scales the loss, skips steps whose gradients are not finite, and adapts the scale."""

    def __init__(
        self,
        device: str = "cuda",
        init_scale: float = 2.0**16,
        growth_factor: float = 2.0,
        backoff_factor: float = 0.5,
        growth_interval: int = 2000,
        enabled: bool = True,
    ) -> None:
        self._enabled = enabled and (device == "cpu" or has_accelerator())
        self._state: dict[str, Any] = {
            "scale": float(init_scale),
            "growth_factor": growth_factor,
            "backoff_factor": backoff_factor,
            "growth_interval": growth_interval,
            "_growth_tracker": 0,
        }
        self._finite: dict[int, bool] = {}  # by optimizer, since the last update
        self._stepped: set[int] = set()

    def scale(self, outputs: Any) -> Any:
        if not self._enabled:
            return outputs
        if isinstance(outputs, Tensor):
            # A half-precision loss cannot hold the usual scale.
            wide = outputs if outputs.dtype == ms.float64 else outputs.astype(ms.float32)
            return wide * self.get_scale()
        scaled: Iterable[Any] = map(self.scale, outputs)
        return type(outputs)(scaled) if isinstance(outputs, list | tuple) else scaled

    def unscale_(self, optimizer: Any) -> None:
        if not self._enabled:
            return
        if id(optimizer) in self._finite:
            raise RuntimeError("this optimizer's gradients were unscaled since the last update()")
        finite = Tensor(True)
        with no_grad():
            for group in optimizer.param_groups:
                for parameter in group["params"]:
                    if (gradient := grad(parameter)) is not None and gradient.size:
                        parameter.grad = gradient * (1 / self.get_scale())
                        finite = ops.logical_and(finite, ops.isfinite(gradient).all())
        self._finite[id(optimizer)] = bool(finite)

    def step(self, optimizer: Any, *args: Any, **kwargs: Any) -> Any:
        if not self._enabled:
            return optimizer.step(*args, **kwargs)
        if "closure" in kwargs:
            raise RuntimeError("Closure use is not supported if GradScaler is enabled.")
        if id(optimizer) in self._stepped:
            raise RuntimeError("step() has already been called since the last update().")
        if id(optimizer) not in self._finite:
            self.unscale_(optimizer)
        self._stepped.add(id(optimizer))
        return optimizer.step(*args, **kwargs) if self._finite[id(optimizer)] else None

    def update(self, new_scale: Any = None) -> None:
        if not self._enabled:
            return
        state = self._state
        if new_scale is not None:
            state["scale"] = float(new_scale)
        elif not self._finite:
            raise RuntimeError("No inf checks were recorded prior to update.")
        elif all(self._finite.values()):
            state["_growth_tracker"] = (state["_growth_tracker"] + 1) % state["growth_interval"]
            grown = state["scale"] * state["growth_factor"]
            if not state["_growth_tracker"] and grown < 2.0**128:  # the limit of float32
                state["scale"] = grown
        else:
            state["scale"] *= state["backoff_factor"]
            state["_growth_tracker"] = 0
        self._finite.clear()
        self._stepped.clear()

    def is_enabled(self) -> bool:
        return self._enabled

    def get_scale(self) -> float:
        return float(self._state["scale"]) if self._enabled else 1.0

    def get_growth_factor(self) -> float:
        return float(self._state["growth_factor"])

    def set_growth_factor(self, new_factor: float) -> None:
        self._state["growth_factor"] = new_factor

    def get_backoff_factor(self) -> float:
        return float(self._state["backoff_factor"])

    def set_backoff_factor(self, new_factor: float) -> None:
        self._state["backoff_factor"] = new_factor

    def get_growth_interval(self) -> int:
        return int(self._state["growth_interval"])

    def set_growth_interval(self, new_interval: int) -> None:
        self._state["growth_interval"] = new_interval

    def state_dict(self) -> dict[str, Any]:
        return dict(self._state) if self._enabled else {}

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if self._enabled:
            if not state_dict:
                raise RuntimeError("The state dict is empty: it was saved by a disabled scaler.")
            self._state.update(state_dict)


class AcceleratorGradScaler(GradScaler):
    """`torch.cuda.amp.GradScaler`, which takes no device."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__("cuda", *args, **kwargs)
