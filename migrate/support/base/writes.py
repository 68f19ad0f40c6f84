"""In-place writes that every alias sees, and that keep gradients right.

On CPU, MindSpore's `add_` and its kin leave their target unchanged. Here a write that involves no
gradient goes to memory. One that does gives the same Python object new memory and a new history,
and is then carried to the views that `view_of` linked.
"""

import functools
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import Tensor, ops

from . import private, views
from .adapters import tied
from .dispatch import in_class_of, method
from .dtypes import cast, category
from .graphs import compiled_as, traced
from .memory import copied, write_back, write_memory
from .modes import no_grad
from .recording import unchanged

__all__ = ["assign", "assign_out", "clone", "in_place", "update", "with_out"]


@method
def clone(input: Tensor) -> Tensor:
    """A contiguous copy in new memory, through which gradients flow."""
    return in_class_of(input, copied(input))


@traced
def assign(target: Tensor, value: Any) -> Tensor:
    """Write `value`, broadcast and cast, into `target`, and return `target`."""
    value = _fitted(target, value)
    return adopt(target, clone(value) if tracks(target, value) else value)


def _update_in_graph(
    target: Tensor, compute: Any, *args: Any, is_result_taken: bool = False, **kwargs: Any
) -> Tensor:
    return assign(target, compute(target, *args, **kwargs), is_result_taken=is_result_taken)  # type: ignore[call-arg]


@compiled_as(_update_in_graph)
def update(target: Tensor, compute: Callable[..., Tensor], /, *args: Any, **kwargs: Any) -> Tensor:
    """Write `compute(target, ...)` into `target`, and return `target`."""
    if not private.is_recording():
        return assign(target, compute(target, *args, **kwargs))
    # The tape must save a stand-in, since the target itself is about to change.
    before = target.reshape(target.shape)
    result = _fitted(target, compute(before, *args, **kwargs))
    if result is before:
        return target
    shared = any(result is argument for argument in (*args, *kwargs.values()))
    return adopt(target, result if result.is_contiguous() and not shared else clone(result))


@functools.cache
def in_place(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """The form of a function that writes into its first argument, such as `add_` for `add`."""
    return traced(lambda input, *args, **kwargs: update(input, function, *args, **kwargs))


@traced
def assign_out(out: Any, result: Any) -> Any:
    """The meaning of `out=`: the destination takes the result's shape if it has another."""
    if out is None:
        return result
    if not isinstance(out, Tensor):
        for destination, part in zip(out, result):
            assign_out(destination, part)
        return result._make(out) if hasattr(result, "_make") else tuple(out)
    if out.shape == result.shape:
        return assign(out, result)
    return replace(out, clone(cast(result, out.dtype)))


def with_out(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, out=None, **kwargs: assign_out(out, function(*args, **kwargs))


def replace(target: Tensor, value: Tensor) -> Tensor:
    """Make `target` hold `value`, whatever its shape. `value` must be used for nothing else."""
    if private.in_graph():
        _rebind(target, value)
        return value
    if isinstance(target, ms.Parameter):
        target.data = value
    elif value is not target:
        private.take_over(target, value)
    return target


def tracks(target: Tensor, value: Any) -> bool:
    """Whether writing this value must be recorded for gradients."""
    if not private.is_recording():
        return False
    if private.needs_grad(target):
        return True
    if isinstance(target, ms.Parameter) or category(target.dtype) < 2:
        return False
    return isinstance(value, Tensor) and private.needs_grad(value)


def adopt(target: Tensor, result: Tensor) -> Tensor:
    """As `assign`, with no copy: `result` has the target's shape and dtype, and no other user."""
    if result is target:
        return target
    if private.in_graph():
        _rebind(target, result)
        return target
    if not target.size:  # there is nothing to write, but it may gain a history
        is_new = tracks(target, result) and not private.needs_grad(target)
        return replace(target, result) if is_new else target
    if not tracks(target, result):
        with no_grad():
            write_memory(target, result)
        write_back(target)
        link = views.link_of(target)
    elif isinstance(target, ms.Parameter):
        raise RuntimeError("a Parameter that requires grad is being used in an in-place operation")
    else:
        link = views.link_of(target) or views.index_link_of(target)
        private.take_over(target, result)
    if link is not None:
        adopt(link.base, _scattered(link, target))
    _refresh_views(target)
    return target


def _rebind(target: Tensor, value: Tensor) -> None:
    if views.link_of(target) or any(True for _ in views.views_of(target)):
        raise RuntimeError("in a graph, a write does not pass between a view and its base")

    def store(value: Tensor) -> Tensor:
        ops.assign(target, value)
        return value

    private.add_to_trace(store if isinstance(target, ms.Parameter) else unchanged, target, value)


def _fitted(target: Tensor, value: Any) -> Tensor:
    value = cast(value, target.dtype)
    if value.shape == target.shape:
        return value
    trailing = zip(reversed(value.shape), reversed(target.shape))
    if value.ndim > target.ndim or any(have not in (1, want) for have, want in trailing):
        raise RuntimeError(
            f"output with shape {list(target.shape)} doesn't match the shape "
            f"{list(value.shape)} of the value written to it"
        )
    return ops.broadcast_to(value, target.shape) if target.size else tied(target, value)


def _scattered(link: views.Link, view: Tensor) -> Tensor:
    flat = clone(_indexable(link.base)).reshape(-1)
    flat[Tensor(link.positions().ravel())] = _indexable(view).reshape(-1)
    return cast(flat.reshape(link.base.shape), link.base.dtype)


def _indexable(tensor: Tensor) -> Tensor:
    return tensor.float() if tensor.dtype == ms.bfloat16 else tensor


def _refresh_views(base: Tensor) -> None:
    for view in views.views_of(base):
        link = views.link_of(view)
        if link is None or views.share_memory(view, base):
            continue
        shown = ops.gather(_indexable(base).reshape(-1), Tensor(link.positions().ravel()), 0)
        private.take_over(view, cast(shown.reshape(view.shape), view.dtype))
        _refresh_views(view)
