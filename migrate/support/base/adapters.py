"""Extend a function to half precision and to empty tensors, which many kernels mistreat.

The decorators suit a function that returns new tensors, and writes into none of its arguments.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any
from typing import cast as typed

import mindspore as ms
from mindspore import Tensor, ops

from . import private
from .dtypes import category, result_type
from .graphs import AnyFunction, traced
from .modes import no_grad
from .trees import leaves, map_tree

__all__: list[str] = []

NARROW = frozenset((ms.float16, ms.bfloat16))


def is_on_cpu(tensor: Tensor) -> bool:
    return bool(tensor.device.startswith("CPU"))


def is_tracked(value: Any) -> bool:
    """Whether a gradient may be asked of this value."""
    if not (isinstance(value, Tensor) and private.is_recording()):
        return False
    return private.needs_grad(value) and category(value.dtype) >= 2


def lacks_view_gradients(input: Tensor) -> bool:
    return input.dtype == ms.bfloat16 and is_tracked(input) and is_on_cpu(input)


def adapted(function: AnyFunction) -> AnyFunction:
    """Half precision is computed in float32. Results take the first float argument's dtype."""
    return traced(adapted_for_one_call(function))


def adapted_for_one_call(function: AnyFunction) -> AnyFunction:
    """As `adapted`, within a function that is traced already. `traced` keeps each for good."""
    return _adapter(function, lambda floats: floats[0].dtype)


def adapted_promoting(function: AnyFunction) -> AnyFunction:
    """As `adapted`, for results that take the dtype which the arguments promote to."""
    return traced(_adapter(function, lambda floats: result_type(*floats)))


def adapted_on_cpu(function: AnyFunction) -> AnyFunction:
    """As `adapted`, for products and copies, which an accelerator does well in half precision."""
    call = _adapter(function, lambda floats: floats[0].dtype if is_on_cpu(floats[0]) else None)
    return traced(call)


def _adapter(function: AnyFunction, dtype_for: Callable[[list[Tensor]], Any]) -> AnyFunction:
    def in_single(*args: Any, **kwargs: Any) -> Any:
        floats = [tensor for tensor in _tensors_in((args, kwargs)) if tensor.is_floating_point()]
        if not any(tensor.dtype in NARROW for tensor in floats) or not (dtype := dtype_for(floats)):
            return function(*args, **kwargs)
        wide_args, wide_kwargs = _recast((args, kwargs), NARROW, ms.float32)
        result = function(*wide_args, **wide_kwargs)
        return _recast(result, (ms.float32,), dtype) if dtype in NARROW else result

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for value in (*args, *kwargs.values()):
            if isinstance(value, Tensor) and (value.dtype in NARROW or not value.size):
                return with_empties(in_single, *args, **kwargs)
        return function(*args, **kwargs)

    return typed(AnyFunction, call)


def _tensors_in(tree: Any) -> list[Tensor]:
    return [value for value in leaves(tree) if isinstance(value, Tensor)]


def _recast(tree: Any, old: Any, new: ms.Type) -> Any:
    return map_tree(
        lambda x: x.astype(new) if isinstance(x, Tensor) and x.dtype in old else x, tree
    )


def with_empties(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Call a function whose arguments may be empty, where MindSpore's gradients raise or are unset.

    If nothing comes out, or nothing that is tracked goes in, all gradients are zero.
    """
    given = _tensors_in((args, kwargs))
    sources = [tensor for tensor in given if is_tracked(tensor)]
    if not sources or all(tensor.size for tensor in given):
        return function(*args, **kwargs)
    with no_grad():
        result = function(*args, **kwargs)
    if any(x.size for x in sources) and any(x.size for x in _tensors_in(result)):
        return function(*args, **kwargs)
    return map_tree(lambda x: tied(x, *sources) if isinstance(x, Tensor) else x, result)


def tied(constant: Tensor, *sources: Any) -> Tensor:
    """The constant as a result of the sources, so that a backward pass gives them zeros."""
    tracked = [source for source in sources if is_tracked(source)]
    if not tracked or category(constant.dtype) < 2 or private.in_graph():
        return constant
    return _Tied.apply([ops.stop_gradient(constant)], *tracked)


def also_tied(result: Tensor, *ignored: Any) -> Tensor:
    """A result that owes nothing to these operands, which are to get zeros all the same."""
    if not any(map(is_tracked, ignored)):
        return result
    wide = ms.float32 if result.dtype in NARROW else result.dtype
    return (result.astype(wide) + tied(ops.zeros((), wide), *ignored)).astype(result.dtype)


class Cuts:
    """How often a backward pass has ended at an empty tensor. What lies behind one gets zeros."""

    count = 0


class _Tied(private.Function):
    @staticmethod
    def forward(ctx: Any, constant: Sequence[Tensor], *sources: Tensor) -> Tensor:
        ctx.kinds = [(source.shape, source.dtype) for source in sources]
        return constant[0]

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor | None, ...]:
        # The pass ends at an empty source: behind it, MindSpore's own steps would raise, or
        # leave the gradient of a weight unset.
        Cuts.count += any(0 in shape for shape, _ in ctx.kinds)
        return (
            None,
            *(None if 0 in shape else ops.zeros(shape, dtype) for shape, dtype in ctx.kinds),
        )
