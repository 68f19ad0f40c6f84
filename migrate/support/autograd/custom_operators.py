"""`torch.library.custom_op`: a Python function, with a gradient of its own if one is registered."""

import functools
import inspect
from collections.abc import Callable
from typing import Any

from ..devices.devices import get_default_device
from .custom_gradients import Function

__all__ = ["custom_op"]


def custom_op(name: str, fn: Any = None, /, **options: Any) -> Any:
    return _Operator if fn is None else _Operator(fn)


class _Operator:
    def __init__(self, body: Callable[..., Any]) -> None:
        functools.update_wrapper(self, body)
        self._body = body
        self._kernels: dict[str | None, Callable[..., Any]] = {}
        self._gradient: tuple[Any, Any] | None = None

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        kernel = self._kernels.get(get_default_device().type, self._kernels.get(None, self._body))
        if self._gradient is None:
            return kernel(*args, **kwargs)
        bound = inspect.signature(self._body).bind(*args, **kwargs)
        bound.apply_defaults()
        backward, setup = self._gradient
        keywords = {"keyword_only_inputs": bound.kwargs} if bound.kwargs else {}

        def forward(ctx: Any, *inputs: Any) -> Any:
            output = kernel(*inputs, **bound.kwargs)
            if setup:
                setup(ctx=ctx, inputs=inputs, output=output, **keywords)
            return output

        members = {"forward": staticmethod(forward), "backward": staticmethod(backward)}
        function: Any = type(self._body.__name__, (Function,), members)
        return function.apply(*bound.args)

    def register_autograd(self, backward: Any, /, *, setup_context: Any = None) -> None:
        self._gradient = backward, setup_context

    def register_kernel(self, device_types: Any, fn: Any = None, /) -> Any:
        if fn is None:
            return functools.partial(self.register_kernel, device_types)
        kinds = device_types if isinstance(device_types, list | tuple) else [device_types]
        self._kernels.update(dict.fromkeys(kinds, fn))
        return fn

    def register_fake(self, fn: Any, /) -> Any:
        """Only a compiler would call it."""
        return fn
