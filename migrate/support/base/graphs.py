"""How the support functions become part of a compiled graph.

MindSpore's compiler reads Python source, and only a part of the language. So it is shown a short
entry in place of each function. That runs the function once on blank tensors, and keeps the
operations that it calls: its checks and choices cost the graph nothing.
"""

import contextlib
import functools
import inspect
import warnings
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import mindspore as ms
from mindspore import Tensor, ops

from . import private

__all__: list[str] = []

AnyFunction = TypeVar("AnyFunction", bound=Callable[..., Any])

MOST_TENSORS = 12
_TOO_DEEP = 2**30
_FUNCTIONS: list[Callable[..., Any]] = []
_CALLS: list[tuple["_Call", Callable[..., Any]]] = []
_NO_WRITE = "gives a new tensor, and other names for its argument keep the old values"


def compiled_as(spelling: Callable[..., Any]) -> Callable[[AnyFunction], AnyFunction]:
    """The compiler reads `spelling` in place of the decorated function."""

    def decorate(function: Any) -> Any:
        with contextlib.suppress(ValueError):  # a builtin has none
            function.__signature__ = inspect.signature(function)
        function.__wrapped__ = spelling  # which the compiler follows, and a call does not
        return function

    return decorate


def unchanged(value: Any) -> Any:
    return value


def traced(function: AnyFunction) -> AnyFunction:
    """The function's arguments must be tensors of fixed shapes, constants, or sequences of them."""
    key = len(_FUNCTIONS)
    _FUNCTIONS.append(function)

    def entry(*args: Any, **kwargs: Any) -> Any:
        return _through_trace(key, args + tuple(kwargs.values()), tuple(kwargs.keys()))

    return compiled_as(entry)(function)


class _Call:
    """One call in a graph, with the constants that the compiler knows of it."""

    def __init__(self, function: Callable[..., Any], values: Any, names: tuple[str, ...]) -> None:
        self.function, self.names = function, names
        # Of the tensors: among the values, which are group 0, or in the value before that number.
        self.places: list[tuple[int, int]] = []
        self.constants = self._constant(-1, -1, values["dtype"], values["shape"], values["value"])
        self.error: Exception | None = None
        self.has_written = False

    def _constant(self, group: int, place: int, dtype: Any, shape: Any, value: Any) -> Any:
        if isinstance(dtype, tuple | list):
            parts = zip(dtype, shape, value or [None] * len(dtype))
            inner = place + 1 if group <= 0 else _TOO_DEEP
            return type(dtype)(self._constant(inner, n, *part) for n, part in enumerate(parts))
        if isinstance(value, slice):  # a bound that is not known reads as None
            if [value.start, value.stop, value.step].count(None) == str(dtype).count("None"):
                return value
        elif not isinstance(dtype, ms.dtype.TensorType):
            if value is not None or dtype in (None, ms.dtype.type_none):
                return value
        elif group != _TOO_DEEP and min(shape, default=0) >= 0 and len(self.places) < MOST_TENSORS:
            return self.places.append((group, place))
        raise self.failure(f"it takes constants, and up to {MOST_TENSORS} tensors of fixed shapes")

    def failure(self, cause: Any) -> RuntimeError:
        return RuntimeError(f"ms_support.{self.function.__name__} does not compile: {cause}")

    def run(self, tensors: Sequence[Tensor]) -> Any:
        values = [list(each) if isinstance(each, tuple | list) else each for each in self.constants]
        for (group, place), tensor in zip(self.places, tensors):
            (values[group - 1] if group else values)[place] = tensor
        values = [tuple(v) if type(old) is tuple else v for old, v in zip(self.constants, values)]
        count = len(values) - len(self.names)
        try:
            if any(min(tensor.shape, default=0) < 0 for tensor in tensors[: len(self.places)]):
                raise RuntimeError("an argument was computed outside of the graph")
            with private.refusing_values() as written:
                result = self.function(*values[:count], **dict(zip(self.names, values[count:])))
            self.has_written = any(each is tensor for each in written for tensor in tensors)
            if self.has_written and not _may_give_its_write(self.function):
                raise RuntimeError("a graph writes nothing in place; compute a new tensor")
            return _plain(result)
        except Exception as error:  # one that leaves a trace breaks every later one
            self.error = self.failure(error)
            return None


def _may_give_its_write(function: Callable[..., Any]) -> bool:
    """Whether its callers go on with its result. A graph's own writes give wrong values on CPU."""
    is_marked = hasattr(function, "is_assigned_back")
    return is_marked or "inplace" in inspect.signature(function).parameters


def assigned_back(function: AnyFunction) -> AnyFunction:
    """For a function that writes its first argument, and is called as `x = function(x, ...)`."""
    vars(function)["is_assigned_back"] = True
    traced_function = traced(functools.wraps(function)(lambda *args: function(*args)))

    def entry(target: Any, *args: Any) -> Any:
        if isinstance(target, ms.Parameter):
            raise RuntimeError("a graph writes a Parameter only with ops.assign")
        return traced_function(target, *args)

    return compiled_as(entry)(function)


def _plain(result: Any) -> Any:
    """With no named tuples: one that a graph makes passes no gradient on."""
    if isinstance(result, tuple | list):
        return (list if isinstance(result, list) else tuple)(map(_plain, result))
    if not isinstance(result, Tensor | int | float | str | ms.Type | None):
        raise TypeError(f"it gives a {type(result).__name__}")
    return result


def _spelled(key: Any, values: Any, names: Any) -> Callable[..., Any]:
    """A new function for each call, since the compiler rewrites the one that starts a trace."""
    call, number = _Call(_FUNCTIONS[key["value"]], values, names["value"]), len(_CALLS)
    if private.is_compiling_cell():
        raise call.failure("GRAPH_MODE and the export of a Cell take no trace; use ms.jit")
    groups, places = (tuple(place[n] for place in call.places) for n in (0, 1))
    padding = (None,) * (MOST_TENSORS - len(places))

    def spelling(key: int, values: tuple[Any, ...], names: Any) -> Any:
        tensors = _each(ops.partial(_item, (values,) + values), groups, places) if places else ()
        # It starts none from a call with a star.
        a, b, c, d, e, f, g, h, i, j, k, l = tensors + padding
        return _finish(_replay(number, a, b, c, d, e, f, g, h, i, j, k, l))

    _CALLS.append((call, spelling))
    return spelling


def _item(groups: Any, group: int, place: int) -> Tensor:
    return groups[group][place]


@private.run_while_compiling
def _replay(number: int, *tensors: Tensor) -> tuple[Any, ...]:
    return number, _CALLS[number][0].run(tensors)


def _result(replayed: Any) -> Any:
    return replayed[1]


def _ending(replayed: Any) -> Callable[..., Any]:
    call = _CALLS[replayed["value"][0]][0]
    if call.error:
        raise call.error
    if call.has_written:
        warnings.warn(f"in a graph, ms_support.{call.function.__name__} {_NO_WRITE}", stacklevel=1)
    return _result


_finish = private.Expanding(_ending)
_each = ops.Map()
_through_trace = private.Expanding(_spelled)
