"""torch.save. The file has PyTorch's zip layout, so PyTorch can read its tensors too."""

import io
import os
import pickle
import secrets
import shutil
import types
import warnings
import zipfile
from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any, NoReturn

import mindspore as ms
import numpy as np
from mindspore import Tensor, nn, ops

from ..base import private
from ..devices.devices import device
from ..functions.dtype_info import Size
from ..layers.cells import Cell, cell_state
from .objects import name_of, primitive_settings
from .pth import STORAGE_CLASSES, VERSION, VERSION_RECORD
from .reading import MINDSPORE_DTYPES, CheckpointReader, check_pickle_module

__all__ = ["save"]

_DTYPE_NAMES = {dtype: name for name, dtype in MINDSPORE_DTYPES.items()}


def save(
    obj: Any,
    f: Any,
    pickle_module: Any = pickle,
    pickle_protocol: int = 2,
    _use_new_zipfile_serialization: bool = True,
    _disable_byteorder_record: bool = False,
) -> None:
    """`f` is a path, whose old contents stay until the new ones are complete, or a binary file."""
    check_pickle_module(pickle_module)
    with _writing(f) as file, zipfile.ZipFile(file, "w") as archive:
        _record(archive, "version", b"3\n")
        _record(archive, "byteorder", b"little")
        _record(archive, VERSION_RECORD, b"%d\n" % VERSION)
        writer = _Writer(pickled := io.BytesIO(), pickle_protocol, archive)
        writer.dump(obj)
        _record(archive, "data.pkl", pickled.getbuffer())
    reader = CheckpointReader(stand_ins=True)
    if foreign := [".".join(name) for name in writer.named if reader.find(*name) is None]:
        warnings.warn(
            f"this checkpoint holds {', '.join(foreign)}, which ms_support.load does not rebuild: "
            "it will need weights_only=False, and give only their attributes",
            stacklevel=2,
        )


@contextmanager
def _writing(target: Any) -> Iterator[IO[bytes]]:
    if not isinstance(target, str | os.PathLike):
        yield target
        target.flush()
    elif os.path.exists(target) and not os.path.isfile(target):  # a device or a pipe
        with open(target, "wb") as file:
            yield file
    else:
        path = os.path.realpath(target)
        folder = os.path.dirname(path)
        if not os.path.isdir(folder):
            raise RuntimeError(f"Parent directory {folder} does not exist.")
        unfinished = os.path.join(folder, f".saving-{secrets.token_hex(6)}")
        try:
            with open(unfinished, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):  # there may be no old file, or no modes on this file system
                shutil.copymode(path, unfinished)
            os.replace(unfinished, path)
        finally:
            with suppress(FileNotFoundError):
                os.remove(unfinished)


def _record(archive: zipfile.ZipFile, name: str, data: Any) -> None:
    archive.writestr(zipfile.ZipInfo(f"archive/{name}"), data)


@dataclass(frozen=True)
class _Name:
    """A name in the file that need not exist in this process, such as torch's."""

    module: str
    name: str

    def __call__(self) -> NoReturn:  # pickle accepts only callables as builders
        raise NotImplementedError


class _Storage(tuple[Any, ...]):
    pass


# The C pickler can write only names that it can import.
class _Writer(pickle._Pickler):
    write: Callable[[bytes], Any]
    # MindSpore imports dill, which puts its own savers in the table that this class inherits.
    dispatch = {
        **{kind: s for kind, s in pickle._Pickler.dispatch.items() if s.__module__ == "pickle"},
        dict: vars(pickle._Pickler)["save_dict"],
        type: vars(pickle._Pickler)["save_type"],
        types.FunctionType: vars(pickle._Pickler)["save_global"],
    }

    def __init__(self, file: IO[bytes], protocol: int, archive: zipfile.ZipFile) -> None:
        super().__init__(file, max(protocol, 2) if protocol >= 0 else protocol)
        self.archive = archive
        self.named: dict[tuple[str, str], None] = {}
        self.in_cell = False
        self.detached: dict[int, tuple[Tensor, _Call]] = {}

    def persistent_id(self, obj: Any) -> Any:
        return tuple(obj) if type(obj) is _Storage else None

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        if isinstance(obj, type | types.FunctionType | types.BuiltinFunctionType):
            with suppress(LookupError):  # pickle then says why it cannot be saved
                module, name = name_of(obj)
                self.named[module, name] = None
                obj = (
                    obj
                    if (module, name) == (obj.__module__, obj.__qualname__)
                    else _Name(module, name)
                )
        elif isinstance(obj, ms.Type):
            obj = _Name("torch", _DTYPE_NAMES[obj])
        elif type(obj) is OrderedDict and not self.in_cell and _is_state_dict(obj):
            obj = OrderedDict((key, self._detached(value)) for key, value in obj.items())
        if type(obj) is _Name:
            self.write(pickle.GLOBAL + f"{obj.module}\n{obj.name}\n".encode())
            return
        outer, self.in_cell = self.in_cell, self.in_cell or isinstance(obj, nn.Cell)
        super().save(obj, save_persistent_id)  # type: ignore[misc]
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
            return _utility("_rebuild_parameter"), (data, obj.requires_grad, OrderedDict())
        if isinstance(obj, Tensor):
            return self._tensor(obj, private.needs_grad(obj))
        if isinstance(obj, _Call):
            return obj.reduced
        if isinstance(obj, nn.Cell):
            state = obj.__getstate__() if isinstance(obj, Cell) else cell_state(obj)
            return _Name("ms_support", "cell"), _cell_name(obj), state
        if isinstance(obj, ops.Primitive):
            return _Name("ms_support", "primitive"), (type(obj), primitive_settings(obj))
        if isinstance(obj, Size):
            return _Name("torch", "Size"), (tuple(obj),)
        if isinstance(obj, device):
            return _Name("torch", "device"), (obj.type, obj.index)[: 1 + (obj.index is not None)]
        return NotImplemented

    def _tensor(self, tensor: Tensor, requires_grad: bool) -> tuple[_Name, tuple[Any, ...]]:
        dtype, shape = _DTYPE_NAMES[tensor.dtype], tuple(tensor.shape)
        values = np.ascontiguousarray(_array(tensor)).reshape(-1)
        key = str(len(self.archive.filelist))
        _record(self.archive, f"data/{key}", values.view(np.uint8).data)
        strides = tuple(int(np.prod(shape[axis + 1 :])) for axis in range(len(shape)))
        layout: tuple[Any, ...] = (0, shape, strides, requires_grad, OrderedDict())
        if dtype in STORAGE_CLASSES:
            kind, count = _Name("torch", STORAGE_CLASSES[dtype]), values.size
            storage = _Storage(("storage", kind, key, "cpu", count))
            return _utility("_rebuild_tensor_v2"), (storage, *layout)
        kind = _Name("torch.storage", "UntypedStorage")
        storage = _Storage(("storage", kind, key, "cpu", values.nbytes))
        return _utility("_rebuild_tensor_v3"), (storage, *layout, tensor.dtype)


@dataclass
class _Call:
    reduced: tuple[_Name, tuple[Any, ...]]


def _is_state_dict(entries: dict[Any, Any]) -> bool:
    return bool(entries) and all(isinstance(value, Tensor) for value in entries.values())


def _utility(name: str) -> _Name:
    return _Name("torch._utils", name)


def _cell_name(cell: nn.Cell) -> tuple[str, str]:
    try:
        return name_of(type(cell))
    except LookupError:
        raise pickle.PicklingError(
            f"cannot save a {type(cell).__qualname__}: its class is not defined at the top of a "
            "module; save its state_dict()"
        ) from None


def _array(tensor: Tensor) -> np.ndarray:
    if not tensor.size:
        return np.zeros(0, np.uint8)
    if tensor.dtype != ms.bfloat16:
        return tensor.asnumpy()
    return np.asarray(tensor.float().asnumpy().view(np.uint32) >> np.uint32(16)).astype(np.uint16)
