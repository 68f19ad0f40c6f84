"""Module's private dicts of children, parameters and hooks, which libraries read and write."""

import functools
from collections.abc import Callable
from typing import Any

from mindspore import nn

from ..base import private
from ..base.dispatch import any_receiver

__all__ = [
    "add_load_hook",
    "add_state_hook",
    "backward_hooks",
    "backward_pre_hooks",
    "child_table",
    "forward_hooks",
    "forward_pre_hooks",
    "instance_dict",
    "parameter_table",
]

_HOOKS = ("_forward_hooks", "_forward_pre_hooks", "_backward_hooks", "_backward_pre_hooks")
# Module's private dicts that Cell has under other names.
TABLES: dict[str, Callable[[nn.Cell], dict[Any, Any]]] = {
    "_modules": private.children,
    "_parameters": private.own_parameters,
    **{name: functools.partial(private.hook_table, kind=name) for name in _HOOKS},
}


def add_load_hook(cell: nn.Cell, hook: Callable[..., Any], with_module: bool = False) -> Any:
    return cell.register_load_state_dict_pre_hook(hook if with_module else _Unbound(hook))


class _Unbound(functools.partial[Any]):
    def __call__(self, cell: nn.Cell, /, *args: Any, **kwargs: Any) -> Any:
        return super().__call__(*args, **kwargs)


def add_state_hook(cell: nn.Cell, hook: Callable[..., Any]) -> Any:
    return cell.register_state_dict_post_hook(functools.partial(_replacing_state, hook))


def _replacing_state(hook: Callable[..., Any], cell: nn.Cell, state: Any, *others: Any) -> None:
    if (new := hook(cell, state, *others)) is not None and new is not state:
        state.clear()
        state.update(new)


def _table(cell: Any, name: str) -> Any:
    return TABLES[name](cell) if isinstance(cell, nn.Cell) else getattr(cell, name)


def instance_dict(owner: Any) -> dict[str, Any]:
    """A `__dict__` to read from, with Module's private dicts under their own names."""
    if not isinstance(owner, nn.Cell) or "training" not in vars(owner):
        return dict(vars(owner))
    return vars(owner) | {name: table(owner) for name, table in TABLES.items()}


@any_receiver
def child_table(cell: Any) -> Any:
    return _table(cell, "_modules")


@any_receiver
def parameter_table(cell: Any) -> Any:
    return _table(cell, "_parameters")


@any_receiver
def forward_hooks(cell: Any) -> Any:
    return _table(cell, "_forward_hooks")


@any_receiver
def forward_pre_hooks(cell: Any) -> Any:
    return _table(cell, "_forward_pre_hooks")


@any_receiver
def backward_hooks(cell: Any) -> Any:
    return _table(cell, "_backward_hooks")


@any_receiver
def backward_pre_hooks(cell: Any) -> Any:
    return _table(cell, "_backward_pre_hooks")
