"""Limited-memory BFGS. Its vector arithmetic runs on the host, in NumPy."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from mindspore import Tensor

from ..base.gradients import grad
from ..base.modes import enable_grad, no_grad
from ..base.writes import assign
from .line_search import Trial, WolfeSearch
from .optimizer import Optimizer, State

__all__ = ["LBFGS"]


class _Objective:
    """The closure as a function of one flat vector of all the parameters."""

    def __init__(self, parameters: list[Tensor], closure: Callable[[], Any]) -> None:
        self.parameters, self.closure = parameters, enable_grad(closure)

    def position(self) -> np.ndarray:
        return _flat(parameter.asnumpy() for parameter in self.parameters)

    def move_to(self, position: np.ndarray) -> None:
        ends = np.cumsum([parameter.size for parameter in self.parameters])
        with no_grad():
            for parameter, part in zip(self.parameters, np.split(position, ends[:-1])):
                assign(parameter, part.reshape(parameter.shape))

    def gradient(self) -> np.ndarray:
        return _flat(
            np.zeros_like(parameter.asnumpy())
            if grad(parameter) is None
            else parameter.grad.asnumpy()
            for parameter in self.parameters
        )

    def along(self, direction: np.ndarray) -> Callable[[float], Trial]:
        origin = self.position()

        def evaluate(length: float) -> Trial:
            self.move_to(origin + length * direction)
            loss, gradient = _number(self.closure()), self.gradient()
            return Trial(length, loss, gradient, float(gradient @ direction))

        return evaluate


class LBFGS(Optimizer):
    def __init__(
        self,
        params: Iterable[Any],
        lr: float = 1,
        max_iter: int = 20,
        max_eval: int | None = None,
        tolerance_grad: float = 1e-7,
        tolerance_change: float = 1e-9,
        history_size: int = 100,
        line_search_fn: str | None = None,
    ) -> None:
        if line_search_fn not in (None, "strong_wolfe"):
            raise RuntimeError("only 'strong_wolfe' is supported")
        defaults = {
            "lr": lr,
            "max_iter": max_iter,
            "max_eval": max_iter * 5 // 4 if max_eval is None else max_eval,
            "tolerance_grad": tolerance_grad,
            "tolerance_change": tolerance_change,
            "history_size": history_size,
            "line_search_fn": line_search_fn,
        }
        super().__init__(params, defaults)
        if len(self.param_groups) != 1:
            raise ValueError("LBFGS doesn't support per-parameter options (parameter groups)")
        if any(parameter.is_complex() for parameter in self.param_groups[0]["params"]):
            raise NotImplementedError("LBFGS takes real parameters only")

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        if closure is None:
            raise TypeError("LBFGS.step needs a closure that computes the loss and its gradients")
        parameters = self.param_groups[0]["params"]
        objective = _Objective(parameters, closure)
        state = {"func_evals": 0, "n_iter": 0} | _as_arrays(self.state[parameters[0]])
        first_loss = objective.closure()
        with np.errstate(all="ignore"):
            state["func_evals"] += self._iterate(objective, _number(first_loss), state)
        self.state[parameters[0]] = _as_tensors(state)
        return first_loss

    def _iterate(self, objective: _Objective, loss: float, state: State) -> int:
        """Returns how many times the closure has run in this step."""
        group, gradient, evaluations = self.param_groups[0], objective.gradient(), 1
        for remaining in reversed(range(group["max_iter"])):
            if np.abs(gradient).max() <= group["tolerance_grad"]:
                break
            state["n_iter"] += 1
            direction, length = (
                _direction(gradient, state, group["history_size"]),
                float(group["lr"]),
            )
            if state["n_iter"] == 1:
                length *= min(1.0, 1 / float(np.abs(gradient).sum()))
            state.update(d=direction, t=length, prev_flat_grad=gradient, prev_loss=loss)
            start = Trial(0.0, loss, gradient, float(gradient @ direction))
            if start.slope > -group["tolerance_change"]:
                break
            origin, size = objective.position(), float(np.abs(direction).max())
            if group["line_search_fn"] is not None:
                budget = group["max_eval"] - evaluations
                search = WolfeSearch(objective.along(direction), start, budget)
                state["t"], loss, gradient, _ = search.run(length, size)
                evaluations += search.evaluations
                objective.move_to(origin + state["t"] * direction)
            elif remaining:
                _, loss, gradient, _ = objective.along(direction)(length)
                evaluations += 1
            else:  # the next step starts by evaluating this point
                objective.move_to(origin + length * direction)
            stalled = size * abs(state["t"]) <= group["tolerance_change"]
            level = abs(loss - start.loss) < group["tolerance_change"]
            if evaluations >= group["max_eval"] or stalled or level:
                break
        return evaluations


def _direction(gradient: np.ndarray, state: State, history_size: int) -> np.ndarray:
    """The descent direction, by the two-loop recursion over the latest moves."""
    if state["n_iter"] == 1:
        state.update(old_dirs=[], old_stps=[], ro=[], H_diag=1)
        return -gradient
    change, move = gradient - state["prev_flat_grad"], state["d"] * float(state["t"])
    if (curvature := change @ move) > 1e-10:
        for name, latest in (("old_dirs", change), ("old_stps", move), ("ro", 1 / curvature)):
            state[name] = [*state[name], latest][-history_size:]
        state["H_diag"] = curvature / (change @ change)
    history = list(zip(state["old_dirs"], state["old_stps"], state["ro"]))
    direction, shares = -gradient, []
    for change, move, weight in reversed(history):
        shares.append(move @ direction * weight)
        direction -= shares[-1] * change
    direction *= state["H_diag"]
    for (change, move, weight), share in zip(history, reversed(shares)):
        direction += (share - change @ direction * weight) * move
    return direction


def _flat(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([array.reshape(-1) for array in arrays])


def _number(loss: Any) -> float:
    return float(loss.item() if isinstance(loss, Tensor) else loss)


def _mapped(state: State, convert: Callable[[Any], Any]) -> State:
    return {
        name: list(map(convert, value)) if isinstance(value, list) else convert(value)
        for name, value in state.items()
    }


def _as_arrays(state: State) -> State:
    return _mapped(state, lambda value: value.asnumpy() if isinstance(value, Tensor) else value)


def _as_tensors(state: State) -> State:
    numpy_types = (np.ndarray, np.generic)
    return _mapped(
        state, lambda value: Tensor(np.asarray(value)) if isinstance(value, numpy_types) else value
    )
