"""Method calls on a receiver that may be a tensor, or an array, a string or anything else."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, cast

from mindspore import Tensor, nn

from . import private
from .graphs import AnyFunction, traced

__all__ = [
    "attribute",
    "call_cell_method",
    "call_method",
    "cell_dispatch",
    "dispatch",
    "found_or",
    "has_member",
    "inherited",
]

_NUMPY_SPELLINGS = {"axis": "dim", "keepdims": "keepdim", "x2": "other"}
_PLACEMENT = ("device", "layout", "memory_format", "non_blocking", "pin_memory")


def own_keywords(function: Callable[..., Any], keywords: dict[str, Any]) -> dict[str, Any]:
    """Tensor methods take NumPy's spellings, and placement options that mean nothing here."""
    if not any(name in _NUMPY_SPELLINGS or name in _PLACEMENT for name in keywords):
        return keywords
    own = inspect.signature(function).parameters
    return {
        name if name in own else _NUMPY_SPELLINGS.get(name, name): value
        for name, value in keywords.items()
        if name in own or name not in _PLACEMENT
    }


def method(function: AnyFunction) -> AnyFunction:
    """A receiver that is no tensor keeps its own method of the function's name."""
    name = function.__name__

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if args and not isinstance(args[0], Tensor) and hasattr(args[0], name):
            return getattr(args[0], name)(*args[1:], **kwargs)
        return function(*args, **(own_keywords(function, kwargs) if kwargs else kwargs))

    vars(call)["undispatched"] = function
    return cast(AnyFunction, traced(call))


def in_class_of(input: Tensor, result: Tensor) -> Tensor:
    """A copy of an instance of a subclass of Tensor is one too."""
    return input._as_own_class(result) if hasattr(input, "_as_own_class") else result


def cell_method(function: AnyFunction) -> AnyFunction:
    """A receiver that has a method of the function's name, and is no plain Cell, keeps it."""
    name = function.__name__

    @functools.wraps(function)
    def call(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
        if is_overridden(receiver, name):
            return getattr(receiver, name)(*args, **kwargs)
        return function(receiver, *args, **kwargs)

    vars(call)["undispatched"] = function
    return cast(AnyFunction, call)


def is_overridden(receiver: Any, name: str) -> bool:
    if not isinstance(receiver, nn.Cell) or name in vars(receiver):
        return True
    if name in private.children(receiver) or name in private.own_parameters(receiver):
        return True
    inherited = getattr(nn.Cell, name, None)
    return getattr(type(receiver), name, inherited) is not inherited


def any_receiver(function: AnyFunction) -> AnyFunction:
    """Tells the converter that the function itself deals with receivers of other types."""
    return function


def inherited(function: Callable[..., Any]) -> Callable[..., Any]:
    """For a call through `super()`, which must not come back to the receiver's own method."""
    return getattr(function, "undispatched", function)


def dispatch(
    receiver: Any,
    name: str,
    on_tensor: Callable[..., Any],
    on_cell: Callable[..., Any] | None = None,
) -> Callable[..., Any]:
    """The method `name` of the receiver, or `on_tensor` bound to it if it is a tensor."""
    if not isinstance(receiver, Tensor):
        return cell_dispatch(receiver, name, on_cell) if on_cell else getattr(receiver, name)
    return lambda *args, **kwargs: on_tensor(receiver, *args, **own_keywords(on_tensor, kwargs))


def cell_dispatch(receiver: Any, name: str, on_cell: Callable[..., Any]) -> Callable[..., Any]:
    if is_overridden(receiver, name):
        return getattr(receiver, name)
    return functools.partial(on_cell, receiver)


def call_method(
    receiver: Any, name: str, on_tensor: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> Any:
    """Calls `on_tensor` for a tensor, and the method `name` of anything else."""
    if isinstance(receiver, Tensor):
        return on_tensor(receiver, *args, **(own_keywords(on_tensor, kwargs) if kwargs else kwargs))
    return getattr(receiver, name)(*args, **kwargs)


def call_cell_method(
    receiver: Any, name: str, on_cell: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> Any:
    return cell_dispatch(receiver, name, on_cell)(*args, **kwargs)


def attribute(receiver: Any, name: str, read: Callable[[Any], Any], kind: type = Tensor) -> Any:
    return read(receiver) if isinstance(receiver, kind) else getattr(receiver, name)


def found_or(default: Any, lookup: Callable[..., Any], *arguments: Any) -> Any:
    """`getattr` with a default, for one of the lookups above."""
    try:
        return lookup(*arguments)
    except AttributeError:
        return default


def has_member(receiver: Any, name: str, tensor: bool | None = None, cell: bool = False) -> bool:
    """`hasattr`, given the answers for PyTorch's tensors and modules."""
    if tensor is not None and isinstance(receiver, Tensor):
        return tensor
    return (cell and isinstance(receiver, nn.Cell)) or hasattr(receiver, name)
