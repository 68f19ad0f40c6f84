"""The base of optimizers: parameter groups, state for each parameter, and PyTorch's checkpoints."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from mindspore import Tensor

from ..base import private
from ..base.gradients import clear_gradients
from ..base.hooks import Hook
from ..base.memory import copied
from ..base.modes import no_grad

__all__ = ["Optimizer", "fused_or_foreach", "required_option"]

Group = dict[str, Any]
State = dict[str, Any]


class _Required:
    def __repr__(self) -> str:
        return "<required parameter>"


required_option = _Required()


def fused_or_foreach(
    params: Any, differentiable: bool, use_fused: bool = False
) -> tuple[bool, bool]:
    return False, False


class _HookedStep:
    """Takes the place of an optimizer's `step` once a hook is registered."""

    def __init__(self, optimizer: "Optimizer") -> None:
        self.optimizer, self.step = optimizer, optimizer.step
        self.before: list[Hook] = []
        self.after: list[Hook] = []

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        args = (self.optimizer, *args)
        for handle in list(self.before):
            args, kwargs = handle.hook(self.optimizer, args, kwargs) or (args, kwargs)
        result = self.step(*args[1:], **kwargs)
        for handle in list(self.after):
            handle.hook(self.optimizer, args, kwargs)
        return result


class Optimizer:
    """Subclasses define `step`, and read each parameter's gradient from its `grad`."""

    def __init__(self, params: Iterable[Any], defaults: Group) -> None:
        if isinstance(params, Tensor):
            raise TypeError("params should be an iterable of tensors or dicts, and is one tensor")
        self.defaults = defaults
        self.state: dict[Any, Any] = defaultdict(dict)
        self.param_groups: list[Group] = []
        given = list(params)
        if not given:
            raise ValueError("optimizer got an empty parameter list")
        for group in given if isinstance(given[0], dict) else [{"params": given}]:
            self.add_param_group(group)

    def add_param_group(self, param_group: Group) -> None:
        given = param_group["params"]
        if isinstance(given, set):
            raise TypeError("optimizer parameters must be in an ordered collection, not a set")
        members = [given] if isinstance(given, Tensor) else list(given)
        if members and all(isinstance(member, tuple) for member in members):
            param_group["param_names"], members = map(list, zip(*members))
        param_group["params"] = members
        for parameter in members:
            if not isinstance(parameter, Tensor):
                raise TypeError(f"optimizer can only optimize tensors, not {type(parameter)}")
            if not private.is_leaf(parameter):
                raise ValueError("can't optimize a non-leaf Tensor")
        if not set(map(id, members)).isdisjoint(map(id, _members(self.param_groups))):
            raise ValueError("some parameters appear in more than one parameter group")
        for name, default in self.defaults.items():
            if param_group.setdefault(name, default) is required_option:
                raise ValueError(f"parameter group didn't specify the required option {name}")
        self.param_groups.append(param_group)

    def step(self, closure: Callable[[], Any] | None = None) -> Any:
        raise NotImplementedError

    def zero_grad(self, set_to_none: bool = True) -> None:
        clear_gradients(_members(self.param_groups), set_to_none)

    def register_step_pre_hook(self, hook: Callable[..., Any]) -> Hook:
        return Hook(hook, self._hooked_step().before)

    def register_step_post_hook(self, hook: Callable[..., Any]) -> Hook:
        return Hook(hook, self._hooked_step().after)

    def _hooked_step(self) -> _HookedStep:
        if not isinstance(vars(self).get("step"), _HookedStep):
            vars(self)["step"] = _HookedStep(self)
        return vars(self)["step"]

    def state_dict(self) -> dict[str, Any]:
        """Parameters are named by their position, counted through all the groups."""
        positions: dict[int, int] = {}
        for position, parameter in enumerate(_members(self.param_groups)):
            positions.setdefault(id(parameter), position)
        return {
            "state": {
                positions[id(key)] if isinstance(key, Tensor) else key: state
                for key, state in self.state.items()
            },
            "param_groups": [
                {name: value for name, value in group.items() if name != "params"}
                | {"params": [positions[id(parameter)] for parameter in group["params"]]}
                for group in self.param_groups
            ],
        }

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        saved = copy.deepcopy(state_dict["param_groups"])
        if len(saved) != len(self.param_groups):
            raise ValueError("loaded state dict has a different number of parameter groups")
        if any(
            len(old["params"]) != len(new["params"]) for old, new in zip(saved, self.param_groups)
        ):
            raise ValueError(
                "loaded state dict contains a parameter group "
                "that doesn't match the size of optimizer's group"
            )
        parameters = dict(zip(_members(saved), _members(self.param_groups)))
        state: dict[Any, Any] = defaultdict(dict)
        with no_grad():
            for key, value in state_dict["state"].items():
                owner = parameters.get(key)
                state[key if owner is None else owner] = _copied_for(owner, value)
        for loaded, group in zip(saved, self.param_groups):
            loaded["params"] = group["params"]
            if "param_names" in group:
                loaded.setdefault("param_names", group["param_names"])
        self.__setstate__({"state": state, "param_groups": saved})

    def __getstate__(self) -> dict[str, Any]:
        return {"defaults": self.defaults, "state": self.state, "param_groups": self.param_groups}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)

    def __repr__(self) -> str:
        lines = [f"{type(self).__name__} ("]
        for position, group in enumerate(self.param_groups):
            lines += [""] * bool(position) + [f"Parameter Group {position}"]
            lines += [f"    {name}: {group[name]}" for name in sorted(group) if name != "params"]
        return "\n".join([*lines, ")"])


def _members(groups: list[Group]) -> list[Any]:
    return [member for group in groups for member in group["params"]]


def _copied_for(parameter: Tensor | None, value: Any, name: Any = None) -> Any:
    """Saved state in new memory, and in the parameter's dtype."""
    if isinstance(value, Tensor):
        follows = parameter is not None and parameter.is_floating_point() and name != "step"
        return copied(value.astype(parameter.dtype) if parameter is not None and follows else value)
    if isinstance(value, dict):
        return {key: _copied_for(parameter, item, key) for key, item in value.items()}
    if type(value) in (list, tuple):
        return type(value)(_copied_for(parameter, item) for item in value)
    return value
