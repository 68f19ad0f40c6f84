"""The allow-list of Python and NumPy values that a pickle may hold, and how each is built."""

import argparse
import collections
import datetime
import pathlib
import re
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Builder:
    """Stands for a function that a pickle names. It cannot itself be called."""

    function: Callable[..., Any]


@dataclass
class Pending:
    """A value that can be made only once its state has been read."""

    finish: Callable[[Any], Any]
    memo_keys: list[int] = field(default_factory=list)


class SavedObject:
    """The attributes and items of an object whose class is not on the allow-list."""

    saved_class = ""
    saved_state: Any = None

    def __init__(self, saved_class: str, args: tuple[Any, ...] = ()) -> None:
        self.saved_class = saved_class
        self.saved_values = list(args)
        self.saved_items: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        if isinstance(self.saved_state, dict) and name in self.saved_state:
            return self.saved_state[name]
        raise AttributeError(
            f"{self.saved_class} was loaded as its attributes alone, and has no {name!r}"
        )

    def __getitem__(self, key: Any) -> Any:
        return (self.saved_items or self.saved_values)[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.saved_items or self.saved_values)

    def __repr__(self) -> str:
        return f"<saved {self.saved_class}>"

    def state_dict(self) -> dict[str, Any]:
        """The weights of a PyTorch module that was saved whole."""
        hidden = getattr(self, "_non_persistent_buffers_set", ())
        own = {**self._parameters, **self._buffers}.items()
        state = {name: value for name, value in own if value is not None and name not in hidden}
        for name, child in self._modules.items():
            if child is not None:
                state |= {f"{name}.{key}": value for key, value in child.state_dict().items()}
        return state


class _OldString(str):
    raw: bytes


def old_string(latin: str) -> str:
    """Python 2's `str`, which is text in a key and bytes in an array."""
    if latin.isascii():
        return latin
    raw = latin.encode("latin-1")
    try:
        text = _OldString(raw.decode())
    except UnicodeDecodeError:
        return latin
    text.raw = raw
    return text


def _bytes(data: Any = b"", encoding: str = "latin1") -> bytes:
    if not isinstance(data, str | bytes | bytearray) or encoding not in ("latin1", "latin-1"):
        raise ValueError(f"bytes are to be made from a {type(data).__name__}")
    if isinstance(data, str):
        return data.raw if isinstance(data, _OldString) else data.encode("latin-1")
    return bytes(data)


def _dtype(code: str, *flags: Any) -> Pending:
    def finish(state: tuple[Any, ...]) -> np.dtype[Any]:
        order, subarray, fields = state[1:4]
        if subarray or fields or not re.fullmatch(r"[biufcSUO]\d{0,6}", code):
            raise ValueError(f"NumPy's type {code!r} is not on the allow-list")
        return np.dtype("O" if code[0] == "O" else code).newbyteorder(order)

    return Pending(finish)


def _array_from(data: Any, dtype: np.dtype[Any], shape: Any, order: Any) -> np.ndarray:
    if not isinstance(dtype, np.dtype):
        raise ValueError("an array has no type")
    if dtype.hasobject:
        return np.fromiter(list.__iter__(data), object).reshape(shape)
    if not dtype.itemsize and shape == ():  # an empty string
        return np.zeros((), dtype)
    values = np.frombuffer(_bytes(data), dtype).reshape(shape, order=order)
    return values.astype(dtype.newbyteorder("="))


def _array(kind: type, *placeholders: Any) -> Pending:
    if kind is not np.ndarray:
        raise ValueError("only NumPy's plain arrays are on the allow-list")

    def finish(state: tuple[Any, ...]) -> np.ndarray:
        shape, dtype, fortran, data = state[-4:]
        return _array_from(data, dtype, shape, "F" if fortran else "C")

    return Pending(finish)


def _defaultdict(factory: Any = None) -> dict[Any, Any]:
    if factory not in (None, *_FACTORIES):
        raise ValueError("the factory of a defaultdict is not on the allow-list")
    return collections.defaultdict(factory)


_CONTAINERS = (list, dict, set, collections.OrderedDict, collections.Counter)
_FACTORIES = (*_CONTAINERS, int, float, str, bool)
_AS_THEY_ARE = (*_CONTAINERS, tuple, frozenset, collections.deque, range, slice, complex)
_TIMES = (datetime.date, datetime.time, datetime.datetime, datetime.timedelta, datetime.timezone)
_NUMBERS = [kind for kind in np.sctypeDict.values() if issubclass(kind, np.number | np.bool_)]
RECORDS = (argparse.Namespace, types.SimpleNamespace)

# Types that a pickle may call, each with what is really called.
CONSTRUCTORS: dict[type, Callable[..., Any]] = {
    **{kind: kind for kind in (*_AS_THEY_ARE, *_TIMES)},
    argparse.Namespace: lambda: argparse.Namespace(),
    types.SimpleNamespace: lambda: types.SimpleNamespace(),
    bytes: _bytes,
    bytearray: lambda *args: bytearray(_bytes(*args)),
    collections.defaultdict: _defaultdict,
    np.dtype: _dtype,
}
# Types that it may name.
TYPES = {
    f"{kind.__module__}.{kind.__name__}": kind
    for kind in (*CONSTRUCTORS, *_FACTORIES, *_NUMBERS, np.ndarray, object)
}
BUILDERS: dict[str, Callable[..., Any]] = {
    "_codecs.encode": _bytes,
    "numpy.core.multiarray._reconstruct": _array,
    "numpy.core.multiarray.scalar": lambda dtype, data: _array_from(data, dtype, (), "C")[()],
    "numpy.core.numeric._frombuffer": _array_from,
    **{
        f"{module}.{name}": kind
        for module in ("pathlib", "pathlib._local")
        for name, kind in (
            ("PosixPath", pathlib.Path),
            ("WindowsPath", pathlib.Path),
            ("PurePosixPath", pathlib.PurePosixPath),
            ("PureWindowsPath", pathlib.PureWindowsPath),
        )
    },
}
