"""Containers of cells and parameters, which take all that PyTorch's do."""

import math
import operator
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn

from ..base import private
from ..base.dispatch import inherited
from .cells import Cell, Parameter, add_module, name_weights

__all__ = ["ModuleDict", "ModuleList", "ParameterDict", "ParameterList", "Sequential"]


class _Children(Cell):
    """A list of children. MindSpore's container, where it is a base too, serves `isinstance`."""

    def __init__(self) -> None:
        nn.Cell.__init__(self)
        self.training = True

    def _set_all(self, cells: Iterable[nn.Cell | None]) -> None:
        numbered = {str(position): cell for position, cell in enumerate(cells)}
        private.children(self).clear()
        private.children(self).update(numbered)

    def _add(self, key: str, cell: nn.Cell | None) -> None:
        private.children(self)[key] = cell
        name_weights(self, key, cell)

    def _key_at(self, index: Any) -> str:
        return list(private.children(self))[operator.index(index)]

    def __len__(self) -> int:
        return len(private.children(self))

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[nn.Cell]:
        return iter(private.children(self).values())

    def __setitem__(self, index: Any, module: nn.Cell) -> None:
        self._add(self._key_at(index), module)

    def __delitem__(self, index: Any) -> None:
        kept = list(self)
        del kept[index]
        self._set_all(kept)

    def __iadd__(self, other: Iterable[nn.Cell]) -> Any:
        return self.extend(other)

    def append(self, module: nn.Cell) -> Any:
        self._add(str(len(self)), module)
        return self

    def extend(self, modules: Iterable[nn.Cell]) -> Any:
        for module in list(modules):
            self.append(module)
        return self

    def insert(self, index: int, module: nn.Cell) -> Any:
        cells = list(self)
        cells.insert(index, module)
        self._set_all(cells)
        for key, cell in private.children(self).items():
            name_weights(self, key, cell)
        return self

    def pop(self, key: int | slice) -> Any:
        found = self[key]
        del self[key]
        return found


class Sequential(_Children, nn.SequentialCell):
    def __init__(self, *args: Any) -> None:
        super().__init__()
        if len(args) == 1 and isinstance(args[0], Mapping):
            private.children(self).update(args[0])
        else:
            self._set_all(args)
        self.check_names_and_refresh_name()

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return type(self)(OrderedDict(list(private.children(self).items())[index]))
        return private.children(self)[self._key_at(index)]

    def __add__(self, other: Iterable[nn.Cell]) -> "Sequential":
        return Sequential(*self, *other)

    def __mul__(self, count: int) -> "Sequential":
        return Sequential(*list(self) * count)

    __rmul__ = __mul__

    def add_module(self, name: str, module: nn.Cell | None) -> None:
        inherited(add_module)(self, name, module)

    register_module = add_module

    def construct(self, input: Any) -> Any:
        for cell in self:
            input = cell(input)
        return input


class ModuleList(_Children, nn.CellList):
    def __init__(self, modules: Iterable[nn.Cell | None] | None = None) -> None:
        super().__init__()
        self.__cell_as_list__ = True  # how the graph compiler knows a list of cells
        self._set_all(() if modules is None else modules)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return ModuleList(list(self)[index])
        return private.children(self)[self._key_at(index)]

    def __add__(self, other: Iterable[nn.Cell]) -> "ModuleList":
        return ModuleList([*self, *other])


class _Table(Cell):
    """The methods of a dict, over one of a cell's tables of members."""

    def _table(self) -> dict[str, Any]:
        raise NotImplementedError

    def __getitem__(self, key: str) -> Any:
        return self._table()[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._table()[key] = value

    def __delitem__(self, key: str) -> None:
        del self._table()[key]

    def __len__(self) -> int:
        return len(self._table())

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[Any]:
        return iter(self._table())

    def __contains__(self, key: str) -> bool:
        return key in self._table()

    def clear(self) -> None:
        for key in list(self):
            del self[key]

    def pop(self, key: str) -> Any:
        value = self[key]
        del self[key]
        return value

    def keys(self) -> Iterable[str]:
        return self._table().keys()

    def values(self) -> Iterable[Any]:
        return self._table().values()

    def items(self) -> Iterable[tuple[str, Any]]:
        return self._table().items()

    def update(self, members: Any) -> None:
        for key, value in members.items() if hasattr(members, "items") else members:
            self[key] = value


class ModuleDict(_Table):
    def __init__(self, modules: Any = None) -> None:
        super().__init__()
        self.update(() if modules is None else modules)

    def _table(self) -> dict[str, Any]:
        return private.children(self)

    def __setitem__(self, key: str, value: Any) -> None:
        super().__setitem__(key, value)
        name_weights(self, key, value)


def _hold(cell: Cell, key: str, value: Any) -> None:
    """What is no tensor leaves None among the parameters, which keeps its place."""
    private.children(cell).pop(key, None)
    if isinstance(value, nn.Cell):
        private.children(cell)[key] = value
        name_weights(cell, key, value)
    elif not isinstance(value, Tensor):
        cell.__dict__.setdefault("_others", {})[key] = value
    elif not isinstance(value, ms.Parameter):
        value = Parameter(value)
    private.own_parameters(cell)[key] = value if isinstance(value, Tensor) else None


def _held(cell: Cell) -> dict[str, Any]:
    weights, others = private.own_parameters(cell), vars(cell).get("_others", {})
    found = {key: others.get(key) if value is None else value for key, value in weights.items()}
    return found | private.children(cell)


class ParameterDict(_Table):
    def __init__(self, parameters: Any = None) -> None:
        super().__init__()
        self.update(() if parameters is None else parameters)

    def _table(self) -> dict[str, Any]:
        return _held(self)

    def __setitem__(self, key: str, value: Any) -> None:
        _hold(self, key, value)

    def __delitem__(self, key: str) -> None:
        del private.own_parameters(self)[key]
        private.children(self).pop(key, None)

    def get(self, key: str, default: Any = None) -> Any:
        return self._table().get(key, default)

    def update(self, members: Any) -> None:
        # PyTorch sorts the keys of a plain dict.
        is_plain = isinstance(members, Mapping) and not isinstance(members, OrderedDict)
        super().update(sorted(members.items()) if is_plain else members)


def _position(key: str) -> float:
    return int(key) if key.isdigit() else math.inf


class ParameterList(Cell):
    def __init__(self, values: Iterable[Any] | None = None) -> None:
        super().__init__()
        self.extend(() if values is None else values)

    def __len__(self) -> int:
        return len(_held(self))

    def __bool__(self) -> bool:
        return len(self) > 0

    def __iter__(self) -> Iterator[Any]:
        held = _held(self)
        return iter([held[key] for key in sorted(held, key=_position)])

    def __getitem__(self, index: Any) -> Any:
        return ParameterList(list(self)[index]) if isinstance(index, slice) else list(self)[index]

    def __setitem__(self, index: int, value: Any) -> None:
        _hold(self, str(range(len(self))[index]), value)

    def __iadd__(self, values: Iterable[Any]) -> "ParameterList":
        return self.extend(values)

    def append(self, value: Any) -> "ParameterList":
        _hold(self, str(len(self)), value)
        return self

    def extend(self, values: Iterable[Any]) -> "ParameterList":
        for value in list(values):
            self.append(value)
        return self
