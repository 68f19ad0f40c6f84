"""Functions with a gradient of their own, and other ways to steer the backward pass."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

import mindspore as ms
from mindspore import Tensor

from ..base import private
from ..base.dtypes import category
from ..base.gradients import requires_grad, requires_grad_
from ..base.graphs import traced
from ..base.modes import no_grad
from ..base.recording import Inputs
from ..base.writes import adopt
from .graph_functions import with_own_gradient

__all__ = [
    "Function",
    "FunctionCtx",
    "Variable",
    "checkpoint",
    "checkpoint_sequential",
    "once_differentiable",
]


class _OwnEntry:
    """A plain function of each subclass: the compiler does not bind a class method."""

    def __get__(self, instance: Any, owner: Any) -> Any:
        return owner._entry


class Function:
    """Subclasses define `forward` and `backward`, as static methods or class methods."""

    @staticmethod
    def forward(*args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("a Function must implement forward")

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> Any:
        raise NotImplementedError("setup_context is not implemented")

    @staticmethod
    def backward(ctx: Any, *grad_outputs: Any) -> Any:
        raise NotImplementedError("a Function must implement backward or vjp")

    vjp = backward

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        cls._node = type(f"{cls.__name__}Backward", (FunctionCtx,), {"_function": cls})

        def apply(*args: Any, **kwargs: Any) -> Any:
            return cls._apply(*args, **kwargs)

        cls._entry = staticmethod(traced(apply, cls._spell))

    apply = _OwnEntry()

    @classmethod
    def _bound(cls, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        takes_context = cls.setup_context is Function.setup_context
        if takes_context and not kwargs:
            return args, kwargs
        bound = inspect.signature(cls.forward).bind(*[None] * takes_context, *args, **kwargs)
        bound.apply_defaults()
        return bound.args[takes_context:], bound.kwargs

    @classmethod
    def _run_forward(cls, ctx: Any, inputs: Any, keywords: dict[str, Any]) -> Any:
        ctx._kinds = [(x.shape, x.dtype) if isinstance(x, Tensor) else None for x in inputs]
        if cls.setup_context is Function.setup_context:
            return cls.forward(ctx, *inputs, **keywords)
        result = cls.forward(*inputs, **keywords)
        cls.setup_context(ctx, tuple(inputs), result)
        return result

    @classmethod
    def _run_backward(cls, ctx: Any, *upstream: Any) -> list[Tensor | None]:
        backward, count = (
            cls.vjp if cls.backward is Function.backward else cls.backward,
            len(ctx._kinds),
        )
        found = _as_tuple(backward(ctx, *upstream))
        if len(found) < count or any(surplus is not None for surplus in found[count:]):
            raise RuntimeError(
                f"function {cls.__name__}Backward returned an incorrect number of gradients "
                f"(expected {count}, got {len(found)})"
            )
        return list(map(_fitted, found, ctx._kinds))

    @classmethod
    def _spell(cls, _: Any, args: Any, kwargs: dict[str, Any], inputs: Inputs) -> Any:
        args, kwargs = cls._bound(args, kwargs)
        forward = functools.partial(cls._run_forward, inputs=args, keywords=kwargs)
        return with_own_gradient(forward, cls._run_backward, args, inputs)

    @classmethod
    def _apply(cls, *args: Any, **kwargs: Any) -> Any:
        args, kwargs = cls._bound(args, kwargs)
        written: dict[int, Tensor] = {}
        result = cls._node.apply((kwargs, written), *args)
        if not written:
            return result
        outputs = [
            adopt(written[i], output) if i in written else output
            for i, output in enumerate(_as_tuple(result))
        ]
        return tuple(outputs) if isinstance(result, tuple) else outputs[0]

    _node: Any
    _entry: Any


class FunctionCtx(private.Function):
    """The node on the tape, which a Function's own methods get as `ctx`."""

    _function: type[Function]

    @staticmethod
    def forward(ctx: Any, call: tuple[dict[str, Any], dict[int, Tensor]], *inputs: Any) -> Any:
        keywords, written = call
        ctx._needs = tuple(isinstance(x, Tensor) and requires_grad(x) for x in inputs)
        ctx._dirty = ctx._constant = ()
        result = ctx._function._run_forward(ctx, inputs, keywords)
        tensors = {i: y for i, y in enumerate(_as_tuple(result)) if isinstance(y, Tensor)}
        written.update({i: y for i, y in tensors.items() if any(y is x for x in ctx._dirty)})
        discrete = (y for y in tensors.values() if category(y.dtype) < 2)
        private.Function.mark_non_differentiable(ctx, *ctx._constant, *discrete)
        ctx._dirty = ctx._constant = ()
        return result

    @staticmethod
    def backward(ctx: Any, *upstream: Any) -> Any:
        return None, *ctx._function._run_backward(ctx, *upstream)

    @property
    def needs_input_grad(self) -> tuple[bool, ...]:
        return self._needs

    @property
    def saved_variables(self) -> Any:
        return self.saved_tensors

    def mark_dirty(self, *args: Tensor) -> None:
        """MindSpore's own leaves the written tensor with its old history."""
        self._dirty = args

    def mark_non_differentiable(self, *args: Tensor) -> None:
        self._constant = args

    def save_for_forward(self, *tensors: Tensor) -> None:
        """A Function's `jvp` is never called: forward derivatives are found from `backward`."""


def _as_tuple(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def _fitted(gradient: Tensor | None, kind: tuple[tuple[int, ...], ms.Type] | None) -> Tensor | None:
    """Summed over the axes along which the input was broadcast."""
    if gradient is None or kind is None:
        return None
    shape, dtype = kind
    if gradient.shape != shape:
        trailing = zip(reversed(gradient.shape), reversed(shape))
        if gradient.ndim < len(shape) or any(want not in (1, have) for have, want in trailing):
            raise RuntimeError(
                f"invalid gradient: got {list(gradient.shape)} for an input of {list(shape)}"
            )
        padded = (1,) * (gradient.ndim - len(shape)) + shape
        axes = tuple(
            i for i, (have, want) in enumerate(zip(gradient.shape, padded)) if have != want
        )
        gradient = (gradient.sum(axes) if axes else gradient).reshape(shape)
    return gradient.to(dtype) if dtype.is_floating_point else gradient


class _Final(private.Function):
    """A gradient that raises if it is differentiated, rather than count as a constant."""

    @staticmethod
    def forward(ctx: Any, gradient: Tensor, *upstream: Tensor) -> Tensor:
        return gradient

    @staticmethod
    def backward(ctx: Any, upstream: Tensor) -> None:
        raise RuntimeError(
            "trying to differentiate twice a function that was marked with @once_differentiable"
        )


def once_differentiable(fn: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(fn)
    def call(*args: Any) -> Any:
        with no_grad():
            found = fn(*args)
        tracked = [x for x in args if isinstance(x, Tensor) and requires_grad(x)]
        if not (tracked and private.is_recording()):
            return found
        return tuple(g if g is None else _Final.apply(g, *tracked) for g in _as_tuple(found))

    return call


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
