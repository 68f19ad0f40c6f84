"""`to`, `cpu` and `cuda`. MindSpore moves data itself, so few of these make a tensor."""

import functools
from collections.abc import Callable
from typing import Any, cast

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.dispatch import any_receiver, cell_dispatch, cell_method, in_class_of, method
from ..base.dtypes import as_dtype, category
from ..base.gradients import detach_if_discrete, grad
from ..base.graphs import AnyFunction, traced
from ..base.modes import no_grad
from ..base.writes import clone, replace
from ..layers.exchange import full_layer
from .devices import as_device, get_default_device, on_cpu, select, set_accelerator

__all__ = [
    "apply_to_tensors",
    "cell_bfloat16",
    "cell_double",
    "cell_float",
    "cell_half",
    "cell_type",
    "cpu",
    "cuda",
    "parse_to",
    "pin_memory",
    "to",
    "to_empty",
]


def _own_method_first(function: AnyFunction) -> AnyFunction:
    """Other receivers, and cells that define a method of the function's name, keep their own."""
    on_other = cell_method(function)

    @functools.wraps(function)
    def call(receiver: Any, /, *args: Any, **kwargs: Any) -> Any:
        chosen = function if isinstance(receiver, Tensor) else on_other
        return chosen(receiver, *args, **kwargs)

    vars(call)["undispatched"] = function
    return cast(AnyFunction, traced(call))


def _destination(
    *args: Any,
    device: Any = None,
    dtype: Any = None,
    other: Tensor | None = None,
    tensor: Tensor | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: Any = None,
) -> tuple[Any, ms.Type | None, bool]:
    """The device, dtype and `copy` flag, from any overload of `to`."""
    flags = [value for value in args if isinstance(value, bool)]
    for value in (*args, other, tensor):
        if isinstance(value, Tensor):
            dtype = value.dtype
        elif isinstance(value, ms.Type | type):
            dtype = value
        elif value is not None and not isinstance(value, bool):
            device = value
    if isinstance(device, ms.Type):
        device, dtype = None, device
    return device, as_dtype(dtype), copy or any(flags[1:])


def parse_to(*args: Any, **kwargs: Any) -> tuple[Any, ms.Type | None, bool, Any]:
    """The device, dtype, `non_blocking` and memory format that `to` would read."""
    device, dtype, _ = _destination(*args, **kwargs)
    if any(isinstance(value, Tensor) for value in (*args, *kwargs.values())):
        device = get_default_device()
    flags = [value for value in args if isinstance(value, bool)]
    non_blocking = kwargs.get("non_blocking", any(flags[:1]))
    named = None if device is None else as_device(device)
    return named, dtype, non_blocking, kwargs.get("memory_format")


@any_receiver
@_own_method_first
def to(input: Any, /, *args: Any, **kwargs: Any) -> Any:
    if isinstance(input, nn.Cell):
        return _cell_to(input, *args, **kwargs)
    device, dtype, copy = _destination(*args, **kwargs)
    # A tensor on its way to the host says nothing about where the program is to run.
    if device is not None and as_device(device).type != "cpu":
        select(as_device(device))
    if dtype is not None and dtype != input.dtype:
        return in_class_of(input, detach_if_discrete(ops.cast(input, dtype)))
    if device is not None and as_device(device).type == "cpu" and not copy:
        return cpu(input)
    return clone(input) if copy else input


@any_receiver
@_own_method_first
def cpu(input: Any, /, memory_format: Any = None) -> Any:
    """From an accelerator a tensor is copied, so that it no longer follows the original."""
    if on_cpu() or not isinstance(input, Tensor) or private.in_graph():
        return input
    if private.is_recording() and private.needs_grad(input):
        return clone(input)
    return in_class_of(input, input.move_to("CPU") if input.device != "CPU" else clone(input))


@any_receiver
@_own_method_first
def cuda(
    input: Any, /, device: Any = None, non_blocking: bool = False, memory_format: Any = None
) -> Any:
    set_accelerator("cuda" if device is None else device)
    return input


@method
def pin_memory(input: Tensor) -> Tensor:
    return input


def _cell_to(cell: nn.Cell, /, *args: Any, **kwargs: Any) -> nn.Cell:
    device, dtype, _ = _destination(*args, **kwargs)
    if device is not None:
        select(as_device(device))
    if dtype is None:
        return _applied(cell, lambda tensor: tensor)
    if category(dtype) < 2:
        raise TypeError(f"a cell's `to` only accepts floating point or complex dtypes, got {dtype}")
    return _cast_members(cell, dtype, lambda tensor: category(tensor.dtype) >= 2)


def _cast_members(cell: nn.Cell, dtype: ms.Type, wanted: Callable[[Tensor], bool]) -> nn.Cell:
    for _, layer in list(cell.cells_and_names()) if dtype != ms.float32 else ():
        full_layer(layer)  # few of MindSpore's own take another dtype
    return _cast_weights(cell, dtype, wanted)


def _cast_weights(cell: nn.Cell, dtype: ms.Type, wanted: Callable[[Tensor], bool]) -> nn.Cell:
    def cast_one(tensor: Tensor) -> Tensor:
        return ops.cast(tensor, dtype) if tensor.dtype != dtype and wanted(tensor) else tensor

    return _applied(cell, cast_one)


def _applied(cell: nn.Cell, fn: Callable[[Tensor], Tensor]) -> nn.Cell:
    """Through the cell's own `_apply`, if its class has one."""
    return cell_dispatch(cell, "_apply", apply_to_tensors)(fn)


def apply_to_tensors(
    cell: nn.Cell, fn: Callable[[Tensor], Tensor], recurse: bool = True
) -> nn.Cell:
    """Parameters stay the same objects, so that optimizers and ties keep hold of them."""
    for child in cell.cells() if recurse else ():
        _applied(child, fn)
    buffers = private.own_buffers(cell)
    with no_grad():
        for name, tensor in (*private.own_parameters(cell).items(), *buffers.items()):
            if tensor is None or (changed := fn(tensor)) is tensor:
                continue
            gradient = grad(tensor)
            if isinstance(tensor, ms.Parameter):
                replace(tensor, changed)
            else:
                buffers[name] = changed
            if gradient is not None:
                tensor.grad = fn(gradient)
    return cell


def _floats_as(dtype: ms.Type) -> Callable[[nn.Cell], nn.Cell]:
    return lambda cell: _cast_members(cell, dtype, lambda tensor: category(tensor.dtype) == 2)


cell_bfloat16 = _floats_as(ms.bfloat16)
cell_double = _floats_as(ms.float64)
cell_half = _floats_as(ms.float16)


def cell_float(cell: nn.Cell) -> nn.Cell:
    return _cast_weights(cell, ms.float32, lambda tensor: category(tensor.dtype) == 2)


def cell_type(cell: nn.Cell, dst_type: Any) -> nn.Cell:
    """Casts integers too. `dst_type` is a dtype, or a tensor class such as FloatTensor."""
    return _cast_members(cell, getattr(dst_type, "dtype", dst_type), lambda tensor: True)


def to_empty(cell: nn.Cell, *, device: Any, recurse: bool = True) -> nn.Cell:
    """The values that PyTorch leaves undefined stay as they are."""
    return _cell_to(cell, device=device)
