"""Functions with a gradient of their own, and other ways to steer the backward pass."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import Tensor

from ..base import private
from ..base.gradients import requires_grad_

__all__ = [
    "Function",
    "Variable",
    "checkpoint",
    "checkpoint_sequential",
    "once_differentiable",
]


class Function(private.Function):
    """Fits what `backward` returns to the inputs, as PyTorch does and MindSpore does not."""

    def __init_subclass__(cls) -> None:
        for name, wrap in (("forward", _noting_inputs), ("backward", _fitting_gradients)):
            if name in vars(cls) and (name == "backward" or "setup_context" not in vars(cls)):
                setattr(cls, name, staticmethod(wrap(getattr(cls, name))))
        if "setup_context" in vars(cls):
            setup = cls.setup_context

            def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> Any:
                _note(ctx, inputs)
                return setup(ctx, inputs, output)

            cls.setup_context = staticmethod(setup_context)

    @property
    def saved_variables(self) -> Any:
        return self.saved_tensors


def _note(ctx: Any, inputs: tuple[Any, ...]) -> None:
    ctx.input_kinds = [(x.shape, x.dtype) if isinstance(x, Tensor) else None for x in inputs]


def _noting_inputs(forward: Callable[..., Any]) -> Callable[..., Any]:
    def call(ctx: Any, *inputs: Any, **keywords: Any) -> Any:
        _note(ctx, inputs)
        return forward(ctx, *inputs, **keywords)

    return call


def _fitting_gradients(backward: Callable[..., Any]) -> Callable[..., Any]:
    def call(ctx: Any, *upstream: Any) -> Any:
        found = backward(ctx, *upstream)
        found = found if isinstance(found, tuple) else (found,)
        if len(found) < len(ctx.input_kinds):
            raise RuntimeError(
                f"backward gave {len(found)} gradients for {len(ctx.input_kinds)} inputs"
            )
        return tuple(map(_fitted, found, ctx.input_kinds))

    return call


def _fitted(gradient: Tensor | None, kind: tuple[tuple[int, ...], ms.Type] | None) -> Tensor | None:
    """Summed over the axes along which the input was broadcast."""
    if gradient is None or kind is None:
        return None
    shape, dtype = kind
    if gradient.shape != shape:
        padded = (1,) * (gradient.ndim - len(shape)) + shape
        axes = tuple(
            i for i, (have, want) in enumerate(zip(gradient.shape, padded)) if have != want
        )
        gradient = (gradient.sum(axes) if axes else gradient).reshape(shape)
    return gradient.to(dtype) if dtype.is_floating_point else gradient


def once_differentiable(fn: Callable[..., Any]) -> Callable[..., Any]:
    return fn


def Variable(data: Any = None, requires_grad: bool = False, volatile: bool = False) -> Any:
    """A tensor with the same memory and no history."""
    data = ms.ops.zeros((0,), ms.float32) if data is None else data
    return requires_grad_(data.data) if requires_grad else data.data


def checkpoint(
    function: Callable[..., Any],
    *args: Any,
    use_reentrant: bool | None = None,
    preserve_rng_state: bool = True,
    context_fn: Any = None,
    determinism_check: str = "default",
    debug: bool = False,
    **kwargs: Any,
) -> Any:
    return function(*args, **kwargs)


def checkpoint_sequential(
    functions: Any, segments: int, input: Any, *args: Any, **kwargs: Any
) -> Any:
    for function in functions:
        input = function(input)
    return input
