"""Copies and whole writes, for code that needs neither broadcasting nor the links of views."""

from collections.abc import Callable
from typing import Any

from mindspore import Tensor, bfloat16, int16

from .modes import no_grad
from .optional import register_with
from .views import attach

HOST_ARRAY = "_ms_support_array"  # on a tensor that `from_numpy` had to copy
_writers: list[Callable[[Tensor, Tensor], Any]] = []


def copied(input: Tensor) -> Tensor:
    """A contiguous copy in new memory, through which gradients flow."""
    if not input.size:
        return input.reshape(input.shape)
    # Tensor.copy divides floats by one after two casts, and on a Parameter it gives a Parameter.
    return input * 1 if input.is_floating_point() else Tensor.copy(input)


def overwrite(target: Tensor, value: Tensor) -> None:
    """As `assign` with gradients off, for a value of the target's shape and dtype."""
    with no_grad():
        write_whole(target, value, tracked=False)


def write_whole(target: Tensor, value: Tensor, tracked: bool) -> None:
    if _writers:
        _writers[0](target, value)
    elif tracked:
        target[...] = value
    elif target.size and value is not target:
        write_memory(target, value)
        write_back(target)


def write_memory(target: Tensor, value: Tensor) -> None:
    """Through `data`, so that a pending backward pass does not count it as a modification."""
    if target.is_contiguous() and target.untyped_storage().nbytes() == target.nbytes:
        # copy_ refuses a source that is only a part of its storage.
        whole = value.untyped_storage().nbytes() == value.nbytes
        target.data.copy_(value.contiguous() if whole else copied(value))
    elif target.dtype == bfloat16:  # for which CPU has no strided copy
        write_memory(target.data.view(int16), value.view(int16))
    elif target.ndim:
        target.data[:] = copied(value)  # the value may overlap the target
    else:
        target.data.unsqueeze(0)[:] = copied(value).unsqueeze(0)


def write_back(tensor: Tensor) -> None:
    """Finish a write that an array may be waiting for."""
    if (array := vars(tensor).get(HOST_ARRAY)) is not None:
        array[...] = tensor.asnumpy()


@register_with(attach, _writers)
def _through_links(target: Tensor, value: Tensor) -> None:
    from .writes import assign  # which imports this module

    assign(target, value)
