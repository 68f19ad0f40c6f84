"""What `pickle` must be told before it can save a cell."""

import copyreg
import functools
from typing import Any, TypeVar

from mindspore import ops

from .objects import primitive_settings

__all__ = ["picklable"]

Value = TypeVar("Value")


def _reduced(operator: Any) -> Any:
    kind: Any = type(operator)
    return functools.partial(kind, **primitive_settings(operator)), ()


@functools.cache
def _register(kind: Any) -> None:
    copyreg.pickle(kind, _reduced)
    for heir in kind.__subclasses__():
        _register(heir)


def picklable(value: Value) -> Value:
    """The value itself. From now on pickle saves an operator as the call that makes it."""
    _register(ops.Primitive)
    return value
