"""Copies and whole writes, for code that needs neither broadcasting nor the links of views."""

from collections.abc import Callable
from typing import Any

from mindspore import Tensor

from . import private
from .modes import no_grad
from .optional import register_with
from .ordering import write_back
from .views import attach, is_basic

_writers: list[Callable[[Tensor, Tensor], Any]] = []


def copied(input: Tensor) -> Tensor:
    """A contiguous copy in new memory, through which gradients flow."""
    if not input.size:
        return input.reshape(input.shape)
    # Tensor.copy divides floats by one after two casts, and on a Parameter it gives a Parameter.
    return input * 1 if input.is_floating_point() else Tensor.copy(input)


def overwrite(target: Tensor, value: Tensor) -> None:
    """As `assign` with gradients off, for a value of the target's shape and dtype."""
    if _writers:
        with no_grad():
            _writers[0](target, value)
    elif target.size and value is not target:
        write_memory(target, value)
        write_back(target)


def overwrite_tracked(target: Tensor, value: Tensor) -> None:
    """The same, where `value` may have a history, and is used for nothing else."""
    if not (private.is_recording() and private.needs_grad(value)):
        return overwrite(target, value)
    if _writers:
        return _writers[0](target, value)
    if private.needs_grad(target) and private.is_leaf(target):
        raise RuntimeError("a leaf that requires grad is being used in an in-place operation")
    base, index = private.indexed_from(target)
    target.assign_value(value)
    if base is not None and is_basic(index):
        whole = copied(base)
        whole[index] = value
        overwrite_tracked(base, whole)


def write_memory(target: Tensor, value: Tensor) -> None:
    with no_grad():
        # Through `data`, so that a pending backward pass does not count it as a modification.
        if target.is_contiguous() and target.untyped_storage().nbytes() == target.nbytes:
            # copy_ refuses a source that is only a part of its storage.
            whole = value.untyped_storage().nbytes() == value.nbytes
            target.data.copy_(value.contiguous() if whole else copied(value))
        elif target.ndim:
            target.data[:] = copied(value)  # the value may overlap the target
        else:
            target.data.unsqueeze(0)[:] = copied(value).unsqueeze(0)


@register_with(attach, _writers)
def _through_links(target: Tensor, value: Tensor) -> None:
    from .writes import assign  # which imports this module

    assign(target, value)
