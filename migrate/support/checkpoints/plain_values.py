"""The allow-list of Python and NumPy values that a pickle may hold, and how each is built."""

import argparse
import collections
import datetime
import pathlib
import re
import types
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NoReturn

import numpy as np


@dataclass(frozen=True)
class Builder:
    """Stands for a function that a pickle names. It cannot itself be called."""

    function: Callable[..., Any]


@dataclass
class Pending:
    """A value that can be made only once its state has been read."""

    name: str
    finish: Callable[[Any], Any]
    memo_keys: list[int] = field(default_factory=list)


class Refused(Exception):
    """The file may be sound, but is not one to load. The message completes "cannot load FILE"."""


class SavedObject:
    """The attributes and items of an object that was not rebuilt."""

    __slots__ = ("__dict__", "saved_class", "saved_items", "saved_values")

    def __init__(self, saved_class: str, args: tuple[Any, ...] = ()) -> None:
        self.saved_class = saved_class
        self.saved_values = list(args)
        self.saved_items: dict[Any, Any] = {}

    def __getattr__(self, name: str) -> Any:
        kind = object.__getattribute__(self, "saved_class")
        raise AttributeError(f"{kind} was loaded as its attributes alone, and has no {name!r}")

    def __call__(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError(f"{self.saved_class} was loaded as its attributes alone")

    def __getitem__(self, key: Any) -> Any:
        return (self.saved_items or self.saved_values)[key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self.saved_items or self.saved_values)

    def __repr__(self) -> str:
        return f"<saved {self.saved_class}>"

    def state_dict(self) -> dict[str, Any]:
        """The weights of a module that was saved whole, by PyTorch or by `save`."""
        members = vars(self)

        def table(*names: str) -> Any:
            return next(filter(None, map(members.get, names)), {})

        hidden = table("_non_persistent_buffers_set", "_lazy_non_persistent_buffers_set")
        own = {**table("_parameters", "_params"), **table("_buffers")}.items()
        state = {name: value for name, value in own if value is not None and name not in hidden}
        for name, child in table("_modules", "_cells").items():
            if child is not None:
                inner = SavedObject.state_dict(child)
                state |= {f"{name}.{key}": value for key, value in inner.items()}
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


def as_written(value: Any) -> Any:
    """Python 2's `str` as the bytes that it was, if they were read as UTF-8."""
    return value.raw if isinstance(value, _OldString) else value


def _bytes(data: Any = b"", encoding: str = "latin1") -> bytes:
    if not isinstance(data, str | bytes | bytearray) or encoding not in ("latin1", "latin-1"):
        raise ValueError(f"bytes are to be made from a {type(data).__name__}")
    if isinstance(data, str):
        return data.raw if isinstance(data, _OldString) else data.encode("latin-1")
    return bytes(data)


_ALIGNED = 0x80


def _dtype(code: str, *flags: Any) -> Pending:
    """Through the public constructor: NumPy's `__setstate__` takes any flags on trust."""

    def finish(state: tuple[Any, ...]) -> np.dtype[Any]:
        order, subarray, names, fields, size = state[1:6]
        if not isinstance(code, str) or not re.fullmatch(r"[biufcSUOVMm]\d{0,9}", code):
            raise Refused(f"NumPy's type {code!r} is not on the allow-list")
        if subarray:
            return np.dtype((_checked(subarray[0]), subarray[1]))
        if names is not None:
            formats = [_checked(fields[name][0]) for name in names]
            offsets = [fields[name][1] for name in names]
            layout = {"names": names, "formats": formats, "offsets": offsets, "itemsize": size}
            return np.dtype(layout, align=bool(state[7] & _ALIGNED))  # type: ignore[call-overload]
        if code[0] in "Mm" and (unit := _bytes(state[8][1][0]).decode()) != "generic":
            return np.dtype(f"{order}{code}[{state[8][1][1]}{unit}]")
        return np.dtype("O" if code[0] == "O" else code).newbyteorder(order)

    return Pending("numpy.dtype", finish)


def _checked(dtype: Any) -> np.dtype[Any]:
    if not isinstance(dtype, np.dtype):
        raise ValueError("an array has no type")
    return dtype


def _array_from(data: Any, dtype: np.dtype[Any], shape: Any, order: Any) -> np.ndarray:
    if _checked(dtype).hasobject:
        return np.fromiter(list.__iter__(data), dtype).reshape(shape)
    if not dtype.itemsize and shape == ():  # an empty string
        return np.zeros((), dtype)
    values = np.frombuffer(_bytes(data), dtype).reshape(shape, order=order)
    return values.astype(dtype.newbyteorder("="))


def _array(kind: type, *placeholders: Any) -> Pending:
    if kind is not np.ndarray:
        return Pending(getattr(kind, "saved_class", "numpy.ndarray"), _no_subclass)

    def finish(state: tuple[Any, ...]) -> np.ndarray:
        shape, dtype, fortran, data = state[-4:]
        return _array_from(data, dtype, shape, "F" if fortran else "C")

    return Pending("numpy.ndarray", finish)


def _no_subclass(state: Any) -> NoReturn:
    raise Refused("only NumPy's plain arrays are on the allow-list")


def _defaultdict(factory: Any = None) -> dict[Any, Any]:
    if factory is not None and not any(factory is kind for kind in TYPES.values()):
        raise Refused("the factory of a defaultdict is not on the allow-list")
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
