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
    Refused,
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
_OLD_NAMES = {"xrange": "range", "long": "int", "unicode": "str"}


class CheckpointError(pickle.UnpicklingError, RuntimeError):
    """A file is damaged, or holds something that is not on the allow-list."""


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


def current_name(module: str, name: str) -> tuple[str, str]:
    """For one of Python 2's, or of NumPy 2's."""
    module = _OLD_MODULES.get(module, module).replace("numpy._core", "numpy.core")
    return module, _OLD_NAMES.get(name, name) if module == "builtins" else name


class Unpickler:
    """Reads Python's and NumPy's plain values. Subclasses add to the tables."""

    def __init__(self) -> None:
        self.names: dict[str, Any] = TYPES | {n: Builder(f) for n, f in BUILDERS.items()}
        self.constructors = dict(CONSTRUCTORS)
        self._unfilled: list[tuple[Any, Any]] = []
        self.names["copyreg._reconstructor"] = Builder(
            lambda kind, base, value: self.allocate(kind, () if value is None else (value,))
        )

    def find(self, module: str, name: str) -> Any:
        """What an allowed name stands for, or None."""
        return self.names.get(".".join(current_name(module, name)))

    def unknown(self, name: str) -> Any:
        raise Refused(f"it refers to {name}, which is not on the allow-list")

    def persistent(self, key: Any) -> Any:
        raise ValueError("it refers to data outside the pickle")

    def create(self, maker: Any, args: tuple[Any, ...]) -> Any:
        if any(isinstance(argument, range) for argument in args):
            raise ValueError("a container is to be filled from a range")
        if isinstance(maker, Builder):
            return self._built(maker.function, args)
        if isinstance(maker, type) and maker in self.constructors:
            return self._built(self.constructors[maker], args)
        if not callable(maker):
            raise ValueError(f"a {type(maker).__name__} is to be called")
        if not isinstance(maker, SavedObject):
            maker = self.unknown(f"{maker.__module__}.{getattr(maker, '__qualname__', '?')}")
        return SavedObject(maker.saved_class, args)

    def _built(self, builder: Callable[..., Any], args: tuple[Any, ...]) -> Any:
        try:
            return builder(*args)
        except Exception:  # what is made of a stand-in is one too
            if not (odd := [each for each in args if isinstance(each, SavedObject)]):
                raise
            return SavedObject(odd[0].saved_class, args)

    def allocate(self, kind: Any, args: tuple[Any, ...], keywords: Any = None) -> Any:
        """An instance that its attributes are still to complete."""
        return self.create(kind, args + tuple(dict.values(keywords or {})))

    def build(self, target: Any, state: Any) -> Any:
        """The object that stands for `target` once it has this state."""
        if not isinstance(target, Pending):
            self._unfilled.append((target, state))
            return target
        try:
            return target.finish(state)
        except Exception as error:
            is_odd = isinstance(state, tuple) and any(isinstance(p, SavedObject) for p in state)
            if not (is_odd or isinstance(error, Refused)):
                raise
            return SavedObject(self.unknown(target.name).saved_class, (state,))

    def fill(self, target: Any, state: Any) -> None:
        """Give an object its attributes."""
        if isinstance(target, SavedObject):
            for part in state if isinstance(state, tuple) and len(state) == 2 else (state,):
                if type(part) in (dict, OrderedDict):
                    vars(target).update(dict.items(part))
                elif part is not None:
                    target.saved_values.append(part)
        elif type(target) in (*RECORDS, OrderedDict):
            vars(target).update(dict.items(state))
        else:
            raise ValueError(f"a {type(target).__name__} is given attributes")

    def add(self, target: Any, code: str, items: list[Any]) -> None:
        """Give a container its items, as the opcode says."""
        pairs = code.startswith("SET")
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

    def load(self, file: IO[bytes]) -> Any:
        """One pickle; the file is left at its end."""
        machine, self._unfilled = _Machine(self), []
        for opcode, argument, _ in pickletools.genops(file):
            machine.run(opcode.name, argument)
        # Attributes come last: a builder could take one for a method, and call it.
        for target, state in self._unfilled:
            self.fill(target, state)
        (result,) = machine.stack
        return result


class _Machine:
    def __init__(self, tables: Unpickler) -> None:
        self.tables = tables
        self.stack: list[Any] = []
        self.outer: list[list[Any]] = []
        self.memo: dict[int, Any] = {}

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
            items = self.marked() if code.endswith("S") else self.last(1 + (code == "SETITEM"))
            self.tables.add(self.stack[-1], code, items)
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
        if code == "NEWOBJ_EX":
            return self.tables.allocate(*self.last(3))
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

    def build(self, target: Any, state: Any) -> Any:
        finished = self.tables.build(target, state)
        if isinstance(target, Pending):
            self.memo.update(dict.fromkeys(target.memo_keys, finished))
        elif finished is not target:
            self.memo.update({key: finished for key, old in self.memo.items() if old is target})
        return finished
