"""torch.save, which also takes whole cells, and the program's own classes."""

import pickle
import types
import zipfile
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..layers.cells import Cell, cell_state
from .archive import Name, TensorWriter, write_archive
from .objects import SUPPORT, check_pickle_module, name_of, primitive_settings

__all__ = ["save"]


def save(
    obj: Any,
    f: Any,
    pickle_module: Any = pickle,
    pickle_protocol: int = 2,
    _use_new_zipfile_serialization: bool = True,
    _disable_byteorder_record: bool = False,
) -> None:
    check_pickle_module(pickle_module)
    write_archive(obj, f, _Writer, pickle_protocol)


class _Writer(TensorWriter):
    def __init__(self, file: IO[bytes], protocol: int, archive: zipfile.ZipFile) -> None:
        super().__init__(file, protocol, archive)
        self.in_cell = False
        self.detached: dict[int, tuple[Tensor, _Call]] = {}

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        if isinstance(obj, type | types.FunctionType | types.BuiltinFunctionType):
            with suppress(LookupError):  # pickle then says why it cannot be saved
                module, name = name_of(obj)
                if module.startswith(f"{SUPPORT}."):  # where a factory may have made it
                    obj = Name(module, name)
        elif type(obj) is OrderedDict and not self.in_cell and _is_state_dict(obj):
            obj = OrderedDict((key, self._detached(value)) for key, value in obj.items())
        outer, self.in_cell = self.in_cell, self.in_cell or isinstance(obj, nn.Cell)
        super().save(obj, save_persistent_id)
        self.in_cell = outer

    def _detached(self, value: Any) -> Any:
        """MindSpore's state_dict() holds the Parameters themselves, and PyTorch's plain tensors."""
        if not isinstance(value, ms.Parameter):
            return value
        if id(value) not in self.detached:
            self.detached[id(value)] = value, _Call(self._tensor(value, requires_grad=False))
        return self.detached[id(value)][1]

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, ms.Parameter):
            data = _Call(self._tensor(obj, requires_grad=False))
            return Name("torch._utils", "_rebuild_parameter"), (
                data,
                obj.requires_grad,
                OrderedDict(),
            )
        if isinstance(obj, _Call):
            return obj.reduced
        if isinstance(obj, nn.Cell):
            state = obj.__getstate__() if isinstance(obj, Cell) else cell_state(obj)
            return Name("ms_support", "cell"), _cell_name(obj), state
        if isinstance(obj, ops.Primitive):
            return Name("ms_support", "primitive"), (type(obj), primitive_settings(obj))
        return super().reducer_override(obj)


@dataclass
class _Call:
    reduced: tuple[Name, tuple[Any, ...]]


def _is_state_dict(entries: dict[Any, Any]) -> bool:
    return bool(entries) and all(isinstance(value, Tensor) for value in entries.values())


def _cell_name(cell: nn.Cell) -> tuple[str, str]:
    try:
        return name_of(type(cell))
    except LookupError:
        raise pickle.PicklingError(
            f"cannot save a {type(cell).__qualname__}: its class is not defined at the top of a "
            "module; save its state_dict()"
        ) from None
