"""How the support functions become part of a compiled graph.

MindSpore's compiler reads Python source, and only a part of the language. So it is shown a short
entry in place of each function. That runs the function once on blank tensors, and gives the
compiler the operations that it called: its checks and choices cost the graph nothing.
"""

import contextlib
import inspect
import warnings
from collections.abc import Callable
from typing import Any, TypeVar

import mindspore as ms
import numpy as np
from mindspore import Tensor

from . import private
from .recording import Inputs, Listing, unchanged

__all__ = ["result_of"]

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])
# From a function, its arguments and the tensors among them, what the compiler reads for the call.
Speller = Callable[[Any, list[Any], dict[str, Any], Inputs], Callable[..., Any]]

ENTRY = "key, values, names"
_FUNCTIONS: list[tuple[Callable[..., Any], Speller]] = []
_NO_WRITE = "gives a new tensor, and other names for its argument keep the old values"


def compiled_as(spelling: Callable[..., Any]) -> Callable[[AnyFunction], AnyFunction]:
    """The compiler reads `spelling` in place of the decorated function."""

    def decorate(function: Any) -> Any:
        with contextlib.suppress(ValueError):  # a builtin has none
            function.__signature__ = inspect.signature(function)
        function.__wrapped__ = spelling  # which the compiler follows, and a call does not
        return function

    return decorate


def _straight(function: Any, args: list[Any], kwargs: dict[str, Any], inputs: Inputs) -> Any:
    is_taken = kwargs.pop("is_result_taken", False)
    with private.tracing() as steps:
        result = function(*args, **kwargs)
    if any(step.operation is unchanged and step.result is x for step in steps for x, _ in inputs):
        # A graph's own writes give wrong values on CPU.
        if not (is_taken or "inplace" in inspect.signature(function).parameters):
            raise RuntimeError("a graph writes nothing in place; compute a new tensor")
        warnings.warn(f"in a graph, ms_support.{function.__name__} {_NO_WRITE}", stacklevel=1)
    return Listing(inputs, steps).function(ENTRY, result)


def traced(function: AnyFunction, spell: Speller = _straight) -> AnyFunction:
    """The function's arguments must be tensors of fixed shapes, constants, or sequences of them."""
    key = len(_FUNCTIONS)
    _FUNCTIONS.append((function, spell))

    def entry(*args: Any, **kwargs: Any) -> Any:
        return _through_trace(key, args + tuple(kwargs.values()), tuple(kwargs.keys()))

    return compiled_as(entry)(function)


def _blank(dtype: Any, shape: Any, value: Any, path: str, found: Inputs) -> Any:
    """What the compiler knows of a value, with a blank for each tensor. These are `found`."""
    if isinstance(dtype, tuple | list) and not isinstance(value, dict):
        parts = enumerate(zip(dtype, shape, value or [None] * len(dtype)))
        return type(dtype)(_blank(*part, f"{path}[{n}]", found) for n, part in parts)
    if isinstance(value, slice):  # a bound that is not known reads as None
        if [value.start, value.stop, value.step].count(None) == str(dtype).count("None"):
            return value
    elif not isinstance(dtype, ms.dtype.TensorType | list):
        if value is not None or dtype in (None, ms.dtype.type_none):
            return value
    elif not isinstance(dtype, list) and min(shape, default=0) >= 0:
        found.append((Tensor(np.zeros(shape, np.float32), dtype.element_type()), path))
        return found[-1][0]
    raise RuntimeError("it takes constants, and tensors of fixed shapes")


def _spelled(key: Any, values: Any, names: Any) -> Callable[..., Any]:
    (function, spell), inputs = _FUNCTIONS[key["value"]], Inputs()
    try:
        given = list(_blank(values["dtype"], values["shape"], values["value"], "values", inputs))
        count = len(given) - len(names["value"])
        return spell(function, given[:count], dict(zip(names["value"], given[count:])), inputs)
    except Exception as error:
        raise RuntimeError(f"ms_support.{function.__name__} does not compile: {error}") from error


_through_trace = private.Expanding(_spelled)


def _result_in_graph(write: Callable[..., Any], target: Any, *args: Any, **kwargs: Any) -> Any:
    if isinstance(target, ms.Parameter):
        raise RuntimeError("a graph writes a Parameter only with ops.assign")
    return write(target, *args, is_result_taken=True, **kwargs)


@compiled_as(_result_in_graph)
def result_of(write: Callable[..., Any], target: Any, *args: Any, **kwargs: Any) -> Any:
    """Call an in-place function such as `add_`. In a graph, the result is a new tensor."""
    return write(target, *args, **kwargs)


def assigned_back(function: AnyFunction) -> AnyFunction:
    """For a function that writes its first argument, and is called as `x = function(x, ...)`."""
    write = traced(lambda *args: function(*args))
    write.__name__ = function.__name__

    def entry(target: Any, *args: Any) -> Any:
        return result_of(write, target, *args)

    return compiled_as(entry)(function)
