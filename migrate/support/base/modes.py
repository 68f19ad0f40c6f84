"""Turn gradient recording off and on, for a block or a function."""

import functools
import inspect
import sys
import threading
from collections.abc import Callable, Generator
from typing import Any

import mindspore as ms
from mindspore.ops import stop_gradient

from . import private
from .graphs import compiled_as

__all__ = [
    "eager_no_grad",
    "enable_grad",
    "graph_no_grad",
    "inference_mode",
    "is_grad_enabled",
    "no_grad",
    "set_grad_enabled",
]


class SecondOrder:
    """Whether products must use the kernels whose second derivatives MindSpore gets right."""

    is_expected = False


class TapeWish:
    """MindSpore's switch is off in each new thread, and after each `value_and_grad`."""

    is_wanted = False

    @staticmethod
    def resume() -> None:
        if TapeWish.is_wanted:
            private.set_tape(True)


class Tape(TapeWish):
    _reaches_threads = False

    @classmethod
    def start(cls) -> None:
        TapeWish.is_wanted = True
        private.set_tape(True)
        if not cls._reaches_threads:
            cls._reaches_threads = True
            threading.setprofile(functools.partial(cls._enter_thread, threading.getprofile()))

    @classmethod
    def _enter_thread(cls, profiler: Any, *event: Any) -> None:
        """A profile function is the one thing that Python runs first in every thread."""
        sys.setprofile(profiler)
        cls.resume()
        if profiler is not None:
            profiler(*event)


def is_grad_enabled() -> bool:
    return private.is_grad_enabled()


class _GradMode:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.outer: list[bool] = []

    def __enter__(self) -> None:
        self.outer.append(private.is_grad_enabled())
        private.set_grad_enabled(self.enabled)

    def __exit__(self, *error: object) -> None:
        private.set_grad_enabled(self.outer.pop())

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        enabled = self.enabled

        def call(*args: Any, **kwargs: Any) -> Any:
            with _GradMode(enabled):
                return function(*args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            # The mode holds inside the generator, and not in the loop that consumes it.
            steps, sent = function(*args, **kwargs), None
            while True:
                try:
                    with _GradMode(enabled):
                        item = steps.send(sent)
                except StopIteration as end:
                    return end.value
                sent = yield item

        wrapper: Any = generate if inspect.isgeneratorfunction(function) else call

        def call_in_graph(*args: Any, **kwargs: Any) -> Any:
            return stop_gradient(function(*args, **kwargs))

        def method_in_graph(self: Any, *args: Any, **kwargs: Any) -> Any:
            return stop_gradient(function(self, *args, **kwargs))

        wrapper = functools.wraps(function)(wrapper)
        is_method = "." in getattr(function, "__qualname__", "").rpartition(">.")[2]
        spelling: Any = method_in_graph if is_method else call_in_graph
        return wrapper if enabled else compiled_as(spelling)(wrapper)


def no_grad(function: Callable[..., Any] | None = None) -> Any:
    """A context manager, or a decorator with or without parentheses."""
    return _GradMode(False) if function is None else _GradMode(False)(function)


def _nothing(self: Any, *error: object) -> None:
    return None


@ms.jit_class
class eager_no_grad:
    """`no_grad` for a block whose values pass through `graph_no_grad`. A graph ignores it."""

    def __init__(self) -> None:
        self.mode = _GradMode(False)

    @compiled_as(_nothing)
    def __enter__(self) -> None:
        self.mode.__enter__()

    @compiled_as(_nothing)
    def __exit__(self, *error: object) -> None:
        self.mode.__exit__()


def _stopped(value: Any) -> Any:
    return stop_gradient(value)


@compiled_as(_stopped)
def graph_no_grad(value: Any) -> Any:
    return value


def enable_grad(function: Callable[..., Any] | None = None) -> Any:
    return _GradMode(True) if function is None else _GradMode(True)(function)


def inference_mode(mode: Any = True) -> Any:
    return no_grad(mode) if callable(mode) else _GradMode(not mode)


class set_grad_enabled(_GradMode):
    """Takes effect at once; as a context manager or a decorator, only for that scope."""

    def __init__(self, mode: bool) -> None:
        super().__init__(bool(mode))
        super().__enter__()

    def __enter__(self) -> None:
        if not self.outer:
            super().__enter__()

    def __call__(self, function: Callable[..., Any]) -> Callable[..., Any]:
        self.__exit__()
        return super().__call__(function)
