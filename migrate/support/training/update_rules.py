"""Runs an optimizer's formula on each parameter, in the cheapest way that is exact.

A formula is written once, for NumPy arrays and tensors alike. On CPU it runs on arrays that share
the tensors' memory, since launching one MindSpore operator costs more than a small parameter's
whole update. Large float32 parameters, and all on an accelerator, go to a fused kernel if the
optimizer has one for its options.
"""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, mint

from ..base.memory import copied, overwrite
from ..base.modes import enable_grad, no_grad
from ..devices.devices import on_cpu
from .optimizer import Group, Optimizer, State

__all__: list[str] = []

FUSED_FROM_SIZE = 32768
_NUMBERS = ("step", "mu_product", "eta", "mu")  # 0-d tensors in the state, floats in a formula
_NOT_NEGATIVE = ("lr", "eps", "weight_decay", "momentum", "alpha", "lr_decay", "momentum_decay")


def arguments(scope: dict[str, Any]) -> dict[str, Any]:
    """A constructor's arguments, from its `locals()`: they are the options of every group."""
    return {name: value for name, value in scope.items() if name not in ("self", "__class__")}


class ElementwiseOptimizer(Optimizer):
    """Subclasses give `_formula`, and may give `_initial_state` and `_fused_update`."""

    _fused_update: Callable[..., None]

    def __init__(self, params: Iterable[Any], **defaults: Any) -> None:
        for name in _NOT_NEGATIVE:
            if not defaults.get(name, 0) >= 0:
                raise ValueError(f"Invalid {name} value: {defaults[name]}")
        if not all(0 <= beta < 1 for beta in defaults.get("betas", ())):
            raise ValueError(f"Invalid betas: {defaults['betas']}")
        if defaults["differentiable"]:
            raise NotImplementedError("gradients do not flow through an optimizer's step")
        super().__init__(params, defaults)

    def _initial_state(self, group: Group) -> dict[str, float]:
        """What each part of a parameter's state is filled with before its first step."""
        return {}

    def _formula(self, xp: Any, weight: Any, gradient: Any, state: State, group: Group) -> Any:
        """The new weight. Rebinds the items of `state`, and writes into none of its arguments."""
        raise NotImplementedError

    def _is_fused(self, group: Group) -> bool:
        """Whether the subclass's `_fused_update` serves, which writes the weight and the state."""
        return False

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        for group in self.param_groups:  # older checkpoints lack the newer options
            for name, default in self.defaults.items():
                group.setdefault(name, default)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        with enable_grad():
            loss = None if closure is None else closure()
        self._arrays: _Arrays = _Arrays(getattr(self, "_arrays", None))
        with no_grad(), np.errstate(all="ignore"):
            for group in self.param_groups:
                options = {name: _plain(value) for name, value in group.items()}
                fills = self._initial_state(options)
                for parameter in group["params"]:
                    gradient = getattr(parameter, "grad", None)
                    if gradient is not None and parameter.size:
                        self._step_parameter(parameter, gradient, options, fills)
        return loss

    def _state_of(self, parameter: Tensor, fills: dict[str, float]) -> State:
        state: State = self.state.get(parameter, {})
        for name, fill in fills.items():
            if name not in state:
                state[name] = scalar(fill) if name in _NUMBERS else filled(parameter, fill)
            elif not isinstance(state[name], Tensor):  # from an old checkpoint
                state[name] = scalar(state[name])
        return state

    def _step_parameter(
        self, parameter: Tensor, gradient: Tensor, group: Group, fills: dict[str, float]
    ) -> None:
        host, dtype = on_cpu(), parameter.dtype
        gradient = _as_dtype(gradient, dtype)
        worthwhile = parameter.size >= FUSED_FROM_SIZE or not host
        fused = worthwhile and dtype == ms.float32 and self._is_fused(group)
        as_arrays = host and not fused
        operand = self._arrays.of if as_arrays else _Operand
        # Reading the gradient comes first: it waits for the kernels that still use the weight.
        descent = (_Array(gradient) if as_arrays else _Operand(gradient)).value
        state, weight = self._state_of(parameter, fills), operand(parameter)
        operands = {
            name: self._arrays.of(value) if name in _NUMBERS else operand(value)
            for name, value in state.items()
            if isinstance(value, Tensor)
        }
        values = {
            name: part.value.item() if name in _NUMBERS else part.value
            for name, part in operands.items()
        }
        if "step" in values:
            values["step"] += 1
        descent = _descent(weight.value, descent, group)
        if fused:
            # A kernel silently leaves a view unchanged, so what may be a view is copied.
            result = parameter if host and self._arrays.of(parameter).shared else copied(parameter)
            self._fused_update(result, descent, values, group)
        else:
            result = self._formula(np if as_arrays else mint, weight.value, descent, values, group)
        weight.store(result)
        for name, value in values.items():
            if name in operands:
                operands[name].store(value)
            else:
                state[name] = weight.tensor_of(value)
        if state:
            self.state[parameter] = state


def _descent(weight: Any, gradient: Any, group: Group) -> Any:
    """The gradient with the sign and the L2 penalty that the options ask for."""
    if group["maximize"]:
        gradient = -gradient
    if group.get("weight_decay") and not group.get("decoupled_weight_decay"):
        gradient = gradient + weight * group["weight_decay"]
    return gradient


class _Operand:
    """A tensor that a formula reads, and whose new value it gives."""

    def __init__(self, tensor: Tensor) -> None:
        if tensor.is_complex():
            raise NotImplementedError("complex parameters are optimized on CPU only")
        self.tensor = self.value = tensor

    def tensor_of(self, value: Any) -> Tensor:
        return copied(value)

    def store(self, value: Any) -> None:
        if value is not self.value:
            overwrite(self.tensor, _as_dtype(value, self.tensor.dtype))


class _Array(_Operand):
    """The same as a flat array, in which a complex number is two real ones."""

    def __init__(self, tensor: Tensor) -> None:
        wide = tensor.float() if tensor.dtype == ms.bfloat16 else tensor
        self.tensor, self.array = tensor, wide.asnumpy()
        self.value = self.array.reshape(-1).view(self.array.real.dtype)

    @functools.cached_property
    def shared(self) -> bool:
        """`asnumpy` copies a view, and shares the memory of any other tensor on CPU."""
        return bool(self.array.ctypes.data == self.tensor.untyped_storage().data_ptr())

    def tensor_of(self, value: Any) -> Tensor:
        flat = np.array(value, self.value.dtype, ndmin=1).view(self.array.dtype)
        return _as_dtype(Tensor(flat.reshape(self.array.shape)), self.tensor.dtype)

    def store(self, value: Any) -> None:
        if self.shared:
            self.value[:] = value
        else:
            overwrite(self.tensor, self.tensor_of(value))


class _Arrays:
    """The arrays of one step. `asnumpy` is slow, so the last step's serve while they are valid."""

    def __init__(self, last: "_Arrays | None") -> None:
        self._last = {} if last is None else last._used
        self._used: dict[tuple[Any, ...], _Array] = {}

    def of(self, tensor: Tensor) -> _Array:
        key = (id(tensor), tensor.untyped_storage().data_ptr(), tensor.shape, *tensor.stride())
        found = self._last.pop(key, None) or _Array(tensor)
        if found.shared:
            self._used[key] = found
        return found


def _as_dtype(tensor: Tensor, dtype: ms.Type) -> Tensor:
    return tensor if tensor.dtype == dtype else tensor.astype(dtype)


def _plain(value: Any) -> Any:
    if isinstance(value, Tensor):
        return value.asnumpy().item()
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.item() if isinstance(value, np.generic) else value


def scalar(value: float) -> Tensor:
    return Tensor(np.array(value, np.float32))


# For the arguments of kernels, most of which are the same for every parameter and step.
constant = functools.lru_cache(maxsize=64)(scalar)


def filled(like: Tensor, value: float) -> Tensor:
    if like.is_complex():
        return Tensor(np.full_like(like.asnumpy(), complex(value, value)))
    precision = np.float64 if like.dtype == ms.float64 else np.float32
    return _as_dtype(Tensor(np.full(like.shape, value, precision)), like.dtype)


def averaged(average: Any, value: Any, decay: float) -> Any:
    """One step of an exponential moving average."""
    return average * decay + value * (1 - decay)
