"""torch.load, for PyTorch's files and for those that `save` writes."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from .objects import check_pickle_module
from .rebuilding import CheckpointReader
from .trusted import TrustingReader

__all__ = ["add_safe_globals", "clear_safe_globals", "get_safe_globals", "load", "safe_globals"]

_vouched_for: list[tuple[Any, str]] = []


def load(
    f: Any,
    map_location: Any = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    encoding: str = "utf-8",
) -> Any:
    """Only `weights_only=False` lets the file import modules and run code, as in PyTorch.

    `map_location` is unused: a process has one device.
    """
    check_pickle_module(pickle_module)
    if encoding == "bytes":
        raise ValueError("encoding='bytes' is not supported: Python 2's strings are read as text")
    if _is_set("TORCH_FORCE_WEIGHTS_ONLY_LOAD"):
        weights_only = True
    elif weights_only is None:
        weights_only = not _is_set("TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD")
    return read(f, trusted=not weights_only)


def _is_set(variable: str) -> bool:
    return os.environ.get(variable) in ("1", "y", "yes", "true")


def read(f: Any, trusted: bool = False, stand_ins: bool = False) -> Any:
    listed = {name: value for value, name in _vouched_for}
    reader = TrustingReader() if trusted else CheckpointReader(listed, stand_ins)
    if isinstance(f, str | os.PathLike):
        with open(path := os.fspath(f), "rb") as file:
            loaded = reader.read(file, path)
    else:
        loaded = reader.read(f, path := getattr(f, "name", "the file object"))
    if reader.stood_in_for:
        warnings.warn(
            f"{path} holds {', '.join(reader.stood_in_for)}; these were not rebuilt, and have "
            "only their saved attributes",
            stacklevel=3,
        )
    return loaded


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """These classes and functions serve a file without `weights_only=False`."""
    for entry in safe_globals:
        is_named = isinstance(entry, tuple)
        _vouched_for.append(entry if is_named else (entry, _full_name(entry)))


def get_safe_globals() -> list[Any]:
    listed = dict.fromkeys(_vouched_for)
    return [value if name == _full_name(value) else (value, name) for value, name in listed]


def clear_safe_globals() -> None:
    _vouched_for.clear()


def _full_name(value: Any) -> str:
    return f"{getattr(value, '__module__', '')}.{getattr(value, '__qualname__', '')}"


@contextmanager
def safe_globals(safe_globals: Iterable[Any]) -> Iterator[None]:
    before = len(_vouched_for)
    add_safe_globals(safe_globals)
    added = slice(before, len(_vouched_for))
    try:
        yield
    finally:
        del _vouched_for[added]
