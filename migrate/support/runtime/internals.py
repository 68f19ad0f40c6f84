"""Small things that libraries take from PyTorch's private modules."""

import collections.abc
import itertools
import multiprocessing
import textwrap
import weakref
from collections.abc import MutableMapping
from typing import Any, NamedTuple

from mindspore import Tensor

from ..base.unsupported import NotConverted
from ..functions.tensor_types import tensor_type

__all__ = [
    "IncompatibleKeys",
    "NeverMade",
    "RemovableHandle",
    "TracerWarning",
    "add_indent",
    "check_nonzero",
    "compiler_backends",
    "compiler_options",
    "consume_prefix",
    "container_abcs",
    "processes",
    "running_totals",
    "successor_of",
    "tracing_registration",
    "typename",
    "with_defaults",
]

container_abcs = collections.abc
processes = multiprocessing
running_totals = itertools.accumulate


class NeverMade:
    """For `isinstance` against a class of PyTorch's tracers and compilers."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        raise NotConverted(
            "TM302: this class belongs to PyTorch's compilers, and is only tested for"
        )


class TracerWarning(Warning):
    """For filters of warnings. Nothing is traced, so nothing gives it."""


def tracing_registration(op: Any, func: Any = None, /, *args: Any, **options: Any) -> Any:
    """Registers what only a compiler would call. Without `func`, a decorator."""
    return func or (lambda function: function)


def compiler_backends(*args: Any, **kwargs: Any) -> list[str]:
    return ["inductor"]


def check_nonzero(
    input: Tensor, assert_msg: str = "Expected Tensor with single nonzero value, but got zero"
) -> None:
    if not input:
        raise RuntimeError(assert_msg)


class _Options:
    """They keep what is assigned to them. One that is not set is off, or a further group."""

    def __getattr__(self, name: str) -> "_Options":
        if name.startswith("__"):
            raise AttributeError(name)
        return vars(self).setdefault(name, _Options())

    def __bool__(self) -> bool:
        return False


compiler_options = _Options()
vars(compiler_options).update(cache_size_limit=8, recompile_limit=8, suppress_errors=False)
vars(compiler_options).update(accumulated_cache_size_limit=256, verbose=False)


class IncompatibleKeys(NamedTuple):
    missing_keys: list[str]
    unexpected_keys: list[str]


class RemovableHandle:
    """Takes a hook out of the dicts that hold it."""

    _ids = itertools.count()

    def __init__(self, hooks_dict: Any, *, extra_dict: Any = None) -> None:
        extra = extra_dict if isinstance(extra_dict, list) else [extra_dict]
        self._tables = [weakref.ref(table) for table in (hooks_dict, *extra) if table is not None]
        self.id = next(self._ids)

    def remove(self) -> None:
        for reference in self._tables:
            (reference() or {}).pop(self.id, None)

    def __enter__(self) -> "RemovableHandle":
        return self

    def __exit__(self, *error: object) -> None:
        self.remove()


def add_indent(s_: str, numSpaces: int) -> str:
    """Every line but the first."""
    first, newline, others = s_.partition("\n")
    return first + newline + textwrap.indent(others, " " * numSpaces, lambda line: True)


def consume_prefix(state_dict: MutableMapping[str, Any], prefix: str) -> None:
    for key in [key for key in state_dict if key.startswith(prefix)]:
        state_dict[key.removeprefix(prefix)] = state_dict.pop(key)


def with_defaults(out_size: Any, defaults: list[int]) -> Any:
    if isinstance(out_size, int):
        return out_size
    if len(defaults) <= len(out_size):
        raise ValueError(f"Input dimension should be at least {len(out_size) + 1}")
    last = defaults[-len(out_size) :]
    return [default if size is None else size for size, default in zip(out_size, last)]


def successor_of(module: Any) -> Any:
    """For a test of whether a module is loaded."""
    return "mindspore" if module == "torch" else module


def typename(obj: Any, /) -> str:
    if isinstance(obj, Tensor):
        return str(tensor_type(obj))
    named = obj if hasattr(obj, "__qualname__") else type(obj)
    home = getattr(named, "__module__", None)
    return str(named.__qualname__ if home in (None, "builtins") else f"{home}.{named.__qualname__}")
