"""torch.load, for PyTorch's files and for those that `save` writes."""

import enum
import os
import pickle
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn

from ..base.gradients import requires_grad_
from ..devices.devices import device
from ..functions.dtype_info import Size
from ..layers.cells import Cell, blank_cell
from . import objects
from .plain_values import Builder
from .pth import DTYPES, PthReader
from .stored import Stored
from .unpickling import Refused

__all__ = ["add_safe_globals", "load", "safe_globals"]

MINDSPORE_DTYPES = {name: getattr(ms, "bool_" if name == "bool" else name) for name in DTYPES}

_vouched_for: list[str] = []


def load(
    f: Any,
    map_location: Any = None,
    pickle_module: Any = None,
    *,
    weights_only: bool | None = None,
    mmap: bool | None = None,
    encoding: str = "utf-8",
) -> Any:
    """Only `weights_only=False` lets the file make instances of the program's own classes.

    `map_location` is unused: a process has one device.
    """
    check_pickle_module(pickle_module)
    if encoding == "bytes":
        raise ValueError("encoding='bytes' is not supported: Python 2's strings are read as text")
    reader = CheckpointReader(stand_ins=weights_only is False)
    if not isinstance(f, str | os.PathLike):
        path = getattr(f, "name", "the file object")
        loaded = reader.read(f, path)
    else:
        with open(path := os.fspath(f), "rb") as file:
            loaded = reader.read(file, path)
    if reader.stood_in_for:
        warnings.warn(
            f"{path} holds {', '.join(reader.stood_in_for)}; these were not rebuilt, and have "
            "only their saved attributes",
            stacklevel=2,
        )
    return loaded


def check_pickle_module(module: Any) -> None:
    if module not in (None, pickle):
        raise ValueError("pickle_module is not supported: checkpoints go through an allow-list")


def tensor_of(stored: Stored) -> Tensor:
    """On the same memory, unless it is bfloat16."""
    if stored.dtype == "bfloat16":
        return Tensor(stored.widened(), ms.bfloat16)
    return ms.from_numpy(stored.values) if stored.values.size else Tensor(stored.values)


def add_safe_globals(safe_globals: Iterable[Any]) -> None:
    """Instances of these classes load without `weights_only=False`."""
    for entry in safe_globals:
        if isinstance(entry, tuple):
            _vouched_for.append(entry[1])
        elif isinstance(entry, type):
            _vouched_for.append(f"{entry.__module__}.{entry.__qualname__}")


@contextmanager
def safe_globals(safe_globals: Iterable[Any]) -> Iterator[None]:
    before = len(_vouched_for)
    add_safe_globals(safe_globals)
    added = slice(before, len(_vouched_for))
    try:
        yield
    finally:
        del _vouched_for[added]


class CheckpointReader(PthReader):
    """Gives MindSpore's tensors, and rebuilds the Cells that `save` wrote."""

    def __init__(self, stand_ins: bool) -> None:
        super().__init__()
        self.stand_ins = stand_ins
        self._made: dict[int, Any] = {}
        self.names["ms_support.cell"] = Builder(self._cell)
        self.names["ms_support.primitive"] = Builder(objects.primitive)
        self.names["mindspore.common.parameter.ParameterTuple"] = Builder(
            lambda parameters: tuple.__new__(ms.ParameterTuple, parameters)
        )

    def tensor(self, stored: Stored, requires_grad: bool) -> Tensor:
        return requires_grad_(tensor_of(stored)) if requires_grad else tensor_of(stored)

    def parameter(self, tensor: Any, requires_grad: bool) -> ms.Parameter:
        if not isinstance(tensor, Tensor):
            raise ValueError(f"a parameter holds a {type(tensor).__name__}")
        return ms.Parameter(tensor, requires_grad=requires_grad)

    def dtype(self, name: str) -> ms.Type:
        return MINDSPORE_DTYPES[name]

    def device(self, kind: str, index: int | None = None) -> Any:
        named = object.__new__(device)  # the constructor would also choose the process's device
        named.type, named.index = kind, index
        return named

    def size(self, sizes: tuple[int, ...]) -> Size:
        return Size(sizes)

    def find(self, module: str, name: str) -> Any:
        if (found := super().find(module, name)) is not None:
            return found
        found = objects.imported(module, name)
        is_allowed = objects.is_cell_class(found) or objects.only_computes(found)
        return found if is_allowed or self._trusts(found) else None

    def _trusts(self, value: Any) -> bool:
        if not objects.is_rebuildable(value):
            return False
        return self.stand_ins or f"{value.__module__}.{value.__qualname__}" in _vouched_for

    def _rebuilds(self, maker: Any) -> bool:
        """A Cell's class is named this way only by PyTorch, whose modules hold other members."""
        return isinstance(maker, type) and not objects.is_cell_class(maker) and self._trusts(maker)

    def allocate(self, kind: Any, args: tuple[Any, ...]) -> Any:
        if not self._rebuilds(kind):
            return self.create(kind, args)
        return self._own(kind.__new__(kind, *args))

    def unknown(self, name: str) -> Any:
        if self.stand_ins or name in _vouched_for:
            return super().unknown(name)
        raise Refused(
            f"it holds {name}, which is not on the allow-list. For a file that you trust, pass "
            "weights_only=False; of a whole model that PyTorch saved, then take .state_dict()"
        )

    def create(self, maker: Any, args: tuple[Any, ...]) -> Any:
        if self._rebuilds(maker):
            return maker(*args) if issubclass(maker, enum.Enum) else self._own(maker(*args))
        if objects.is_plain_class(maker) and not objects.is_cell_class(maker):
            if issubclass(maker, enum.Enum):
                return maker(args[0])
            if not args:
                return self._own(object.__new__(maker))
        return super().create(maker, args)

    def fill(self, target: Any, state: Any) -> None:
        if id(target) not in self._made:
            super().fill(target, state)
        elif isinstance(target, Cell) and self._trusts(type(target)):
            target.__setstate__(state)
            objects.restore_cell(target, {})
        elif isinstance(target, nn.Cell):
            objects.restore_cell(target, state)
        elif hasattr(type(target), "__setstate__") and self._trusts(type(target)):
            target.__setstate__(state)
        else:
            attributes, slots = state if isinstance(state, tuple) else (state, {})
            if attributes:
                vars(target).update(dict.items(attributes))
            for name, value in dict.items(slots) if self._trusts(type(target)) else ():
                object.__setattr__(target, name, value)

    def _own(self, made: Any) -> Any:
        """Only what was made for this file gets attributes from it, and nothing of the program."""
        return self._made.setdefault(id(made), made)

    def _cell(self, module: str, name: str) -> nn.Cell:
        kind = objects.imported(module, name)
        if not objects.is_cell_class(kind):
            raise Refused(
                f"it holds a {module}.{name}, and the program has imported no such Cell class; "
                "import it before loading, since a file cannot"
            )
        return self._own(blank_cell(kind))
