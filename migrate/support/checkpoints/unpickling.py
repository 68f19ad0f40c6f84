"""Read a pickle without letting it run code.

`pickle` imports and calls whatever a file names. This reader interprets the opcodes itself: a name
is only ever looked up in a table, and only the builders in that table are called.
"""

import pickle
import pickletools
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from .plain_values import (
    BUILDERS,
    CONSTRUCTORS,
    RECORDS,
    TYPES,
    Builder,
    Pending,
    SavedObject,
    old_string,
)

__all__ = ["CheckpointError"]

_LITERALS = {"INT", "BININT", "BININT1", "BININT2", "LONG", "LONG1", "LONG4", "FLOAT", "BINFLOAT"}
_LITERALS |= {"UNICODE", "SHORT_BINUNICODE", "BINUNICODE", "BINUNICODE8", "BYTEARRAY8"}
_LITERALS |= {"SHORT_BINBYTES", "BINBYTES", "BINBYTES8", "NONE"}
_EMPTY: dict[str, Callable[[], Any]] = {
    "NEWTRUE": lambda: True,
    "NEWFALSE": bool,
    "EMPTY_TUPLE": tuple,
    "EMPTY_LIST": list,
    "EMPTY_DICT": dict,
    "EMPTY_SET": set,
}
_OF_MARKED: dict[str, Callable[[list[Any]], Any]] = {
    "TUPLE": tuple,
    "LIST": list,
    "FROZENSET": frozenset,
    "DICT": lambda items: dict(zip(items[::2], items[1::2], strict=True)),
}
_OLD_MODULES = {"__builtin__": "builtins", "copy_reg": "copyreg"}
_OLD_NAMES = {"builtins.xrange": "builtins.range", "builtins.long": "builtins.int"}
_OLD_NAMES["builtins.unicode"] = "builtins.str"


class CheckpointError(pickle.UnpicklingError, RuntimeError):
    """A file is damaged, or holds something that is not on the allow-list."""


class Refused(Exception):
    """The file may be sound, but is not one to load. The message completes "cannot load FILE"."""


@contextmanager
def explained(path: Any) -> Iterator[None]:
    """Whatever goes wrong while reading, the error names the file and the cause."""
    try:
        yield
    except CheckpointError:
        raise
    except Refused as refusal:
        raise CheckpointError(f"cannot load {path}: {refusal}") from None
    except Exception as error:
        cause = str(error)[:200] if type(error) is ValueError else f"{error!r:.200}"
        raise CheckpointError(
            f"cannot load {path}: it is truncated or corrupt ({cause})"
        ) from error


class Unpickler:
    """Reads Python's and NumPy's plain values. Subclasses add to the tables."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = TYPES | {n: Builder(f) for n, f in BUILDERS.items()}
        self.constructors = dict(CONSTRUCTORS)
        self.names["copyreg._reconstructor"] = Builder(
            lambda kind, base, value: self.allocate(kind, () if value is None else (value,))
        )

    def find(self, module: str, name: str) -> Any:
        """What an allowed name stands for, or None."""
        full = f"{_OLD_MODULES.get(module, module)}.{name}".replace("numpy._core.", "numpy.core.")
        return self.names.get(_OLD_NAMES.get(full, full))

    def unknown(self, name: str) -> Any:
        raise Refused(f"it refers to {name}, which is not on the allow-list")

    def persistent(self, key: Any) -> Any:
        raise ValueError("it refers to data outside the pickle")

    def create(self, maker: Any, args: tuple[Any, ...]) -> Any:
        if any(isinstance(argument, range) for argument in args):
            raise ValueError("a container is to be filled from a range")
        if isinstance(maker, Builder):
            return maker.function(*args)
        if isinstance(maker, type) and maker in self.constructors:
            return self.constructors[maker](*args)
        if not isinstance(maker, SavedObject):
            if not callable(maker):
                raise ValueError(f"a {type(maker).__name__} is to be called")
            maker = self.unknown(f"{maker.__module__}.{getattr(maker, '__qualname__', '?')}")
        return SavedObject(maker.saved_class, args)

    def allocate(self, kind: Any, args: tuple[Any, ...]) -> Any:
        """An instance that its attributes are still to complete."""
        return self.create(kind, args)

    def fill(self, target: Any, state: Any) -> None:
        """Give an object its attributes."""
        if isinstance(target, SavedObject):
            target.saved_state = state
        elif type(target) in (*RECORDS, OrderedDict):
            vars(target).update(dict.items(state))
        else:
            raise ValueError(f"a {type(target).__name__} is given attributes")

    def load(self, file: IO[bytes]) -> Any:
        """One pickle; the file is left at its end."""
        machine = _Machine(self)
        for opcode, argument, _ in pickletools.genops(file):
            machine.run(opcode.name, argument)
        # Attributes come last: a builder could take one for a method, and call it.
        for target, state in machine.unfilled:
            self.fill(target, state)
        (result,) = machine.stack
        return result


class _Machine:
    def __init__(self, tables: Unpickler) -> None:
        self.tables = tables
        self.stack: list[Any] = []
        self.outer: list[list[Any]] = []
        self.memo: dict[int, Any] = {}
        self.unfilled: list[tuple[Any, Any]] = []

    def run(self, code: str, argument: Any) -> None:
        if code in _LITERALS:
            self.stack.append(argument)
        elif code in ("PUT", "BINPUT", "LONG_BINPUT", "MEMOIZE"):
            key = len(self.memo) if argument is None else argument
            self.memo[key] = top = self.stack[-1]
            if isinstance(top, Pending):
                top.memo_keys.append(key)
        elif code == "MARK":
            self.outer.append(self.stack)
            self.stack = []
        elif code in ("APPEND", "APPENDS", "SETITEM", "SETITEMS", "ADDITEMS"):
            self.add(code)
        elif code == "POP_MARK" or (code == "POP" and not self.stack):
            self.marked()
        elif code == "POP":
            self.stack.pop()
        elif code not in ("PROTO", "FRAME", "STOP"):
            value = self.value(code, argument)
            self.stack.append(value)

    def value(self, code: str, argument: Any) -> Any:
        if code in ("GET", "BINGET", "LONG_BINGET"):
            return self.memo[argument]
        if code in _EMPTY:
            return _EMPTY[code]()
        if code in _OF_MARKED:
            return _OF_MARKED[code](self.marked())
        if code in ("TUPLE1", "TUPLE2", "TUPLE3"):
            return tuple(self.last(int(code[-1])))
        if code in ("STRING", "BINSTRING", "SHORT_BINSTRING"):
            return old_string(argument)
        if code in ("GLOBAL", "STACK_GLOBAL"):
            module, name = argument.split(" ") if code == "GLOBAL" else self.last(2)
            found = self.tables.find(module, name)
            return self.tables.unknown(f"{module}.{name}") if found is None else found
        if code in ("REDUCE", "NEWOBJ"):
            maker, args = self.last(2)
            if not isinstance(args, tuple):
                raise ValueError("the arguments of a call are not a tuple")
            return (self.tables.create if code == "REDUCE" else self.tables.allocate)(maker, args)
        if code == "BUILD":
            return self.build(*self.last(2))
        if code == "BINPERSID":
            return self.tables.persistent(self.stack.pop())
        raise ValueError(f"it has the pickle opcode {code}, which no checkpoint needs")

    def marked(self) -> list[Any]:
        items, self.stack = self.stack, self.outer.pop()
        return items

    def last(self, count: int) -> list[Any]:
        return [self.stack.pop() for _ in range(count)][::-1]

    def add(self, code: str) -> None:
        items = self.marked() if code.endswith("S") else self.last(1 + (code == "SETITEM"))
        target, pairs = self.stack[-1], code.startswith("SET")
        if isinstance(target, SavedObject):
            target = target.saved_items if pairs else target.saved_values
        if pairs and isinstance(target, dict):
            for key, value in zip(items[::2], items[1::2], strict=True):
                target[key] = value
        elif code == "ADDITEMS" and isinstance(target, set):
            target.update(items)
        elif code.startswith("APPEND") and isinstance(target, list | deque):
            target.extend(items)
        else:
            raise ValueError(f"items are added to a {type(target).__name__}")

    def build(self, target: Any, state: Any) -> Any:
        if not isinstance(target, Pending):
            self.unfilled.append((target, state))
            return target
        finished = target.finish(state)
        self.memo.update(dict.fromkeys(target.memo_keys, finished))
        return finished
