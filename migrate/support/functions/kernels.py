"""How elementwise functions reach a kernel: in a dtype that it takes, or through NumPy."""

import math
from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import private
from ..base.adapters import is_on_cpu, tied, with_empties
from ..base.dispatch import method
from ..base.dtypes import cast, category, numpy_type, result_type
from ..base.writes import in_place

__all__: list[str] = []

Kernel = Callable[..., Tensor]

_WORKING = {
    **dict.fromkeys((ms.bool_, ms.uint8, ms.int8, ms.int16), ms.int32),
    **dict.fromkeys((ms.float16, ms.bfloat16), ms.float32),
}


def working_dtype(dtype: ms.Type) -> ms.Type:
    """Many kernels are missing for the narrow dtypes."""
    return _WORKING.get(dtype, dtype)


def widened(tensor: Tensor) -> Tensor:
    return cast(tensor, working_dtype(tensor.dtype))


def float_type(*operands: Any) -> ms.Type:
    dtype = result_type(*operands)
    return dtype if category(dtype) >= 2 else ms.float32


def computed(kernel: Kernel, *operands: Any, dtype: ms.Type | None = None) -> Tensor:
    """The kernel's result in `dtype`, by default the one that the operands promote to."""
    if dtype in (None, ms.float32) and all(map(_is_ordinary, operands)):
        return kernel(*operands)
    dtype = dtype or result_type(*operands)
    working = working_dtype(dtype)
    if category(dtype) < 2:  # a number wraps around first, whereas a float keeps its precision
        operands = tuple(cast(value, dtype) for value in operands)
    given = [cast(value, working) for value in operands]
    result = kernel(*given) if all(x.size for x in given) else with_empties(kernel, *given)
    return cast(result, dtype) if result.dtype == working else result


def _is_ordinary(value: Any) -> bool:
    return isinstance(value, Tensor) and value.dtype == ms.float32 and value.size > 0


def in_floats(kernel: Kernel, *operands: Any) -> Tensor:
    if all(map(_is_ordinary, operands)):
        return kernel(*operands)
    return computed(kernel, *operands, dtype=float_type(*operands))


def holds_nan(tensor: Tensor) -> bool:
    """Many kernels pass over NaN. On CPU, this test costs far less than any of them.

    A graph cannot ask, and keeps the kernel.
    """
    if not (tensor.size and tensor.is_floating_point()) or private.in_graph():
        return False
    if is_on_cpu(tensor):
        return math.isnan(array(tensor).max())
    return bool(ops.isnan(widened(tensor)).any())


def may_hold_nan(tensor: Tensor) -> bool:
    """For a caller whose way around NaN suits any tensor: an accelerator is not waited for."""
    if is_on_cpu(tensor) or private.in_graph():
        return holds_nan(tensor)
    return bool(tensor.size and tensor.is_floating_point())


def broadcast(*tensors: Tensor) -> list[Tensor]:
    shape = np.broadcast_shapes(*(tensor.shape for tensor in tensors))
    if 0 in shape:
        return [tied(ops.zeros(shape, tensor.dtype), tensor) for tensor in tensors]
    return [t if t.shape == shape else ops.broadcast_to(t, shape) for t in tensors]


def filled(mask: Tensor, value: float, tensor: Tensor) -> Tensor:
    """`tensor`, with `value` and no gradient where the mask holds."""
    if tensor.dtype == ms.bfloat16:
        return filled(mask, value, tensor.float()).bfloat16()
    return ops.where(mask, cast(value, tensor.dtype), tensor)


def array(tensor: Tensor) -> np.ndarray:
    return cast(tensor, ms.float32 if tensor.dtype == ms.bfloat16 else None).asnumpy()


def from_array(values: Any, dtype: ms.Type) -> Tensor:
    if dtype == ms.bfloat16:
        return from_array(values, ms.float32).astype(dtype)
    return Tensor(np.array(values, dtype=numpy_type(dtype), order="C"))


def on_host(function: Callable[..., Any], *slopes: Kernel | None) -> Kernel:
    """A kernel from a NumPy function, and its derivative by each operand (None: it has none)."""

    def evaluate(*operands: Tensor) -> Tensor:
        with np.errstate(all="ignore"):
            values = np.asarray(function(*map(array, operands)))
            return from_array(values, ms.bool_ if values.dtype == bool else operands[0].dtype)

    return with_slopes(evaluate, *slopes) if slopes else evaluate


def with_slopes(evaluate: Kernel, *slopes: Kernel | None) -> Kernel:
    """An elementwise kernel with these derivatives, in place of what its steps would give."""

    def kernel(*operands: Tensor) -> Tensor:
        if private.in_graph():
            return _with_flat_terms(evaluate, slopes, broadcast(*operands))
        if private.is_recording() and any(map(private.needs_grad, operands)):
            return _Differentiated.apply(evaluate, _Slopes(slopes), *broadcast(*operands))
        return evaluate(*operands)

    return kernel


def _with_flat_terms(evaluate: Kernel, slopes: Any, operands: list[Tensor]) -> Tensor:
    """A graph takes no gradient of ours, so each operand adds a zero that has its slope."""
    fixed = [ops.stop_gradient(operand) for operand in operands]
    result = evaluate(*fixed)
    for slope, operand, value in zip(slopes, operands, fixed):
        if slope is not None and operand.is_floating_point():
            rate = slope(*fixed)
            rate, change = filled(~ops.isfinite(rate), 0, rate), operand - value
            result = result + filled(~ops.isfinite(value), 0, change) * rate
    return result


class _Slopes:
    def __init__(self, slopes: tuple[Kernel | None, ...]) -> None:
        self.slopes = slopes

    def gradients(self, outer: Tensor, operands: tuple[Tensor, ...]) -> list[Tensor | None]:
        found: list[Tensor | None] = []
        for slope, operand in zip(self.slopes, operands):
            if not private.needs_grad(operand):
                found.append(None)
            elif slope is None:
                raise NotImplementedError("this argument has no derivative, as in PyTorch")
            else:
                found.append(outer * slope(*operands))
        return found


class _Differentiated(private.Function):
    @staticmethod
    def forward(ctx: Any, evaluate: Kernel, slopes: _Slopes, *operands: Tensor) -> Tensor:
        ctx.slopes, ctx.operands = slopes, operands
        return evaluate(*operands)

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        return (None, None, *ctx.slopes.gradients(outer, ctx.operands))


def named(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """A function made by a factory, as the Tensor method of this name."""
    function.__name__ = function.__qualname__ = name
    return method(function)


def unary(name: str, kernel: Kernel, run: Kernel = in_floats) -> Kernel:
    return named(name, lambda input: run(kernel, input))


def binary(name: str, kernel: Kernel, run: Kernel = in_floats) -> Kernel:
    return named(name, lambda input, other: run(kernel, input, other))


def writing(function: Kernel) -> Kernel:
    """The in-place method of a function, such as `add_` for `add`."""
    return named(function.__name__ + "_", in_place(function))
