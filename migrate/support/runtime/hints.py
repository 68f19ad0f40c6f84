"""What stands for hints to PyTorch's compilers and profilers, which eager code has no use for."""

import contextlib
import typing
from collections.abc import Callable
from typing import Any

from mindspore import nn

__all__ = [
    "ScriptModule",
    "annotated_value",
    "eager",
    "eager_trace",
    "has_overrides",
    "matches_annotation",
    "no_effect",
    "plain_scope",
    "type_hints",
]

type_hints = typing


class ScriptModule(nn.Cell):
    """A class of its own, so that other cells fail an `isinstance` test against it."""

    def __init__(self, optimize: Any = None) -> None:
        super().__init__()
        self.set_train()


def eager(target: Any = None, /, *args: Any, **options: Any) -> Any:
    """The function, class or cell as it is. Without one, a decorator that does the same."""
    for name in ("obj", "model", "fn", "mod"):
        target = options.get(name, target)
    return eager if target is None or isinstance(target, bool) else target


def eager_trace(func: Callable[..., Any], *examples: Any, **options: Any) -> Callable[..., Any]:
    return func


def no_effect(*args: Any, **kwargs: Any) -> None:
    """Stands for a call that only tunes or informs PyTorch's runtime."""


class plain_scope(contextlib.nullcontext, contextlib.ContextDecorator):
    """A context manager or decorator that changes nothing."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(self)


def annotated_value(the_type: Any, the_value: Any) -> Any:
    return the_value


def has_overrides(*values: Any) -> bool:
    """No MindSpore function looks for `__torch_function__`."""
    return False


def matches_annotation(obj: Any, target_type: Any) -> bool:
    """`isinstance` for types such as `List[Tensor]`."""
    if isinstance(target_type, tuple):
        return any(matches_annotation(obj, choice) for choice in target_type)
    container, parts = typing.get_origin(target_type), typing.get_args(target_type)
    if container is None:
        return target_type is Any or isinstance(obj, target_type)
    if container not in (list, tuple, dict):
        return matches_annotation(obj, parts)  # Optional or Union
    if not isinstance(obj, container):
        return False
    if container is list:
        return all(matches_annotation(item, parts[0]) for item in obj)
    rows = obj.items() if container is dict else [obj]
    return all(len(row) == len(parts) and all(map(matches_annotation, row, parts)) for row in rows)
