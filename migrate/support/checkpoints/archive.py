"""Tensors and plain values in PyTorch's zip layout, so that PyTorch can read them too."""

import io
import pickle
import types
import zipfile
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any, NoReturn

import mindspore as ms
import numpy as np
from mindspore import Tensor

from ..base import private
from ..base.files import replacing
from .pth import STORAGE_CLASSES, VERSION, VERSION_RECORD

__all__ = ["save_state"]


def save_state(obj: Any, f: Any) -> None:
    """As `save`, for a state dict: it takes no cell, and saves parameters as plain tensors."""
    write_archive(obj, f, TensorWriter)


def write_archive(obj: Any, f: Any, kind: type, protocol: int = 2) -> None:
    """`f` is a path, whose old contents stay until the new ones are complete, or a binary file."""
    with replacing(f) as file, zipfile.ZipFile(file, "w") as archive:
        _record(archive, "version", b"3\n")
        _record(archive, "byteorder", b"little")
        _record(archive, VERSION_RECORD, b"%d\n" % VERSION)
        kind(pickled := io.BytesIO(), protocol, archive).dump(obj)
        _record(archive, "data.pkl", pickled.getbuffer())


def _record(archive: zipfile.ZipFile, name: str, data: Any) -> None:
    archive.writestr(zipfile.ZipInfo(f"archive/{name}"), data)


@dataclass(frozen=True)
class Name:
    """A name in the file that need not exist in this process, such as torch's."""

    module: str
    name: str

    def __call__(self) -> NoReturn:  # pickle accepts only callables as builders
        raise NotImplementedError


class _Storage(tuple[Any, ...]):
    pass


# The C pickler can write only names that it can import.
class TensorWriter(pickle._Pickler):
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

    def persistent_id(self, obj: Any) -> Any:
        return tuple(obj) if type(obj) is _Storage else None

    def save(self, obj: Any, save_persistent_id: bool = True) -> None:
        if isinstance(obj, ms.Type):
            obj = Name("torch", str(obj).lower())
        if type(obj) is Name:
            self.write(pickle.GLOBAL + f"{obj.module}\n{obj.name}\n".encode())
        else:
            super().save(obj, save_persistent_id)  # type: ignore[misc]

    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Tensor):  # MindSpore's state dict holds parameters, and PyTorch's none
            return self._tensor(obj, private.needs_grad(obj) and not isinstance(obj, ms.Parameter))
        if hasattr(type(obj), "as_torch_call"):  # a device or a Size
            name, arguments = obj.as_torch_call()
            return Name("torch", name), arguments
        return NotImplemented

    def _tensor(self, tensor: Tensor, requires_grad: bool) -> tuple[Name, tuple[Any, ...]]:
        dtype, shape = str(tensor.dtype).lower(), tuple(tensor.shape)
        values = np.ascontiguousarray(values_of(tensor)).reshape(-1)
        key = str(len(self.archive.filelist))
        _record(self.archive, f"data/{key}", values.view(np.uint8).data)
        strides = tuple(int(np.prod(shape[axis + 1 :])) for axis in range(len(shape)))
        layout: tuple[Any, ...] = (0, shape, strides, requires_grad, OrderedDict())
        if dtype in STORAGE_CLASSES:
            kind, count = Name("torch", STORAGE_CLASSES[dtype]), values.size
            storage = _Storage(("storage", kind, key, "cpu", count))
            return Name("torch._utils", "_rebuild_tensor_v2"), (storage, *layout)
        kind = Name("torch.storage", "UntypedStorage")
        storage = _Storage(("storage", kind, key, "cpu", values.nbytes))
        return Name("torch._utils", "_rebuild_tensor_v3"), (storage, *layout, tensor.dtype)


def values_of(tensor: Tensor) -> np.ndarray:
    if not tensor.size:
        return np.zeros(0, np.uint8)
    if tensor.dtype != ms.bfloat16:
        return tensor.asnumpy()
    return np.asarray(tensor.float().asnumpy().view(np.uint32) >> np.uint32(16)).astype(np.uint16)
