"""The arguments that a layer, an optimizer or a scheduler is really built with."""

import inspect
from collections.abc import Iterator
from types import FrameType
from typing import Any

_LONGEST = 16


def is_literal(value: Any) -> bool:
    if type(value) in (tuple, list):
        return len(value) <= _LONGEST and all(map(is_literal, value))
    is_finite = type(value) is not float or abs(value) < float("inf")
    return is_finite and (value is None or type(value) in (bool, int, float, str))


def constructors(instance: Any, frame: FrameType | None) -> list[FrameType]:
    """The instance's `__init__` calls that are running, from the outermost."""
    frames = []
    while frame and any(value is instance for value in _first_values(frame)):
        frames += [frame] if frame.f_code.co_name == "__init__" else []
        frame = frame.f_back
    return frames[::-1]


def _first_values(frame: FrameType) -> Iterator[Any]:
    """A decorator's wrapper may hold the instance in `args`."""
    for name in frame.f_code.co_varnames[:1]:
        value = frame.f_locals.get(name)
        yield from value[:1] if type(value) is tuple else (value,)


def arguments_of(frame: FrameType) -> dict[str, Any]:
    names, _, keywords, values = inspect.getargvalues(frame)
    return {name: values.get(name) for name in names[1:]} | dict(values.get(keywords or "") or {})


def real_call(instance: Any, frame: FrameType | None) -> str:
    """As `Conv2d(in_channels=3, ...)`, defaults included. `...` is what is no literal."""
    found = map(arguments_of, constructors(instance, frame))
    arguments = next(filter(None, found), {})
    given = (f"{name}={repr(x) if is_literal(x) else '...'}" for name, x in arguments.items())
    return f"{type(instance).__name__}({', '.join(given)})"
