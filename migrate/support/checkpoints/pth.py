"""Read the files that torch.save writes, with neither torch nor MindSpore."""

import io
import math
import struct
import tarfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from typing import IO, Any

import numpy as np

from .plain_values import Builder, Refused, SavedObject
from .safetensors_format import Contents, is_safetensors
from .stored import Stored, held_as
from .unpickling import Unpickler, explained

# ms_support.save adds this record to PyTorch's layout. Raise it when older readers would misread.
VERSION_RECORD, VERSION = "ms_support_version", 1

_DTYPES = "bool uint8 int8 int16 int32 int64 float16 bfloat16 float32 float64 complex64 complex128"
_KINDS = "Bool Byte Char Short Int Long Half BFloat16 Float Double ComplexFloat ComplexDouble"
STORAGE_CLASSES = {dtype: f"{kind}Storage" for dtype, kind in zip(_DTYPES.split(), _KINDS.split())}
DTYPES = (*STORAGE_CLASSES, "uint16", "uint32", "uint64")

_LEGACY_MAGIC = 0x1950A86A20F9469CFC6C
_MOST_EXPANDED_BYTES = 2**31


@dataclass(frozen=True)
class _StorageClass:
    dtype: str


class PthReader(Unpickler):
    """Gives tensors as `Stored`. A subclass overrides the next five methods to give its own."""

    def __init__(self) -> None:
        super().__init__()
        self.stood_in_for: dict[str, None] = {}
        self._storage_of: Callable[[str, str, int], Any] = lambda key, dtype, count: None
        self._tar_members: dict[str, Any] | None = None
        self._scanning = False
        builders: dict[str, Callable[..., Any]] = {
            "torch._utils._rebuild_tensor": self._view,
            "torch._utils._rebuild_tensor_v2": self._view,
            "torch._utils._rebuild_tensor_v3": self._typed_view,
            "torch._utils._rebuild_parameter": self._parameter,
            "torch._utils._rebuild_parameter_with_state": self._parameter,
            "torch._tensor._rebuild_from_type_v2": lambda make, _, args, __: self.create(
                make, args
            ),
            "torch.nn.parameter.Parameter": self._parameter,
            "torch.Tensor": self._view,
            "torch.Size": self.size,
            "torch.device": self.device,
        }
        self.names |= {name: Builder(function) for name, function in builders.items()}
        self.names |= {f"torch.{name}": self.dtype(name) for name in DTYPES}
        self.names["torch.storage.UntypedStorage"] = _StorageClass("uint8")
        for dtype, name in STORAGE_CLASSES.items():
            for module in ("torch", "torch.cuda"):
                for kind in (name, name.replace("Storage", "Tensor")):
                    self.names[f"{module}.{kind}"] = _StorageClass(dtype)

    def tensor(self, stored: Stored, requires_grad: bool) -> Any:
        return stored

    def parameter(self, tensor: Any, requires_grad: bool) -> Any:
        return tensor

    def dtype(self, name: str) -> Any:
        return name

    def device(self, kind: str, index: int | None = None) -> Any:
        return kind if index is None else f"{kind}:{index}"

    def size(self, sizes: tuple[int, ...]) -> Any:
        return tuple(sizes)

    def unknown(self, name: str) -> Any:
        self.stood_in_for[name] = None
        return SavedObject(name)

    def read(self, file: IO[bytes], path: Any) -> Any:
        """`path` is only for messages."""
        with explained(path):
            if not file.seekable():
                file = io.BytesIO(file.read())
            start = file.tell()
            head = file.read(512)
            file.seek(start)
            if head.startswith(b"PK\x03\x04"):
                return self._read_zip(file)
            if is_safetensors(head):
                return self._read_safetensors(file)
            if head[257:262] == b"ustar":
                return self._read_tar(file)
            if _LEGACY_MAGIC.to_bytes(10, "little") in head or b"%d" % _LEGACY_MAGIC in head:
                return self._read_legacy(file)
            raise Refused(_not_a_checkpoint(head))

    def persistent(self, key: Any) -> Any:
        if self._tar_members is not None:
            return key[0] if isinstance(key, tuple) else self._tar_members[str(key)]
        if key[0] == "module":  # a class, with its source
            return key[1]
        _, kind, name, _, count, *view = key
        if isinstance(kind, SavedObject) and not self._scanning:  # as that of a quantized tensor
            return kind
        if not isinstance(kind, _StorageClass):
            raise Refused(f"it holds a storage of the type {kind}, which MindSpore lacks")
        storage = self._storage_of(name, kind.dtype, count)
        return _part_of(storage, *view[0][1:]) if storage and view and view[0] else storage

    def _read_zip(self, file: IO[bytes]) -> Any:
        try:
            archive = zipfile.ZipFile(file)
        except zipfile.BadZipFile as error:
            raise ValueError(
                f"the index at the end of the archive is unreadable: {error}"
            ) from error
        records = {entry.filename.partition("/")[2]: entry for entry in archive.infolist()}
        if not any(entry.CRC for entry in records.values()):  # after set_crc32_options(False)
            for entry in records.values():
                entry.CRC = None  # type: ignore[assignment]
        if "constants.pkl" in records:
            raise Refused("it is a TorchScript archive; save the model's state_dict() in PyTorch")
        if "data.pkl" not in records:
            raise Refused("it is a zip archive, but has no data.pkl as a checkpoint does")
        if (
            VERSION_RECORD in records
            and (n := int(archive.read(records[VERSION_RECORD]))) > VERSION
        ):
            raise Refused(f"its format has the version {n}, and this ms_support reads {VERSION}")
        swapped = "byteorder" in records and archive.read(records["byteorder"]) == b"big"
        storages: dict[str, Stored] = {}

        def storage_of(key: str, dtype: str, count: int) -> Stored:
            if key not in storages:
                if f"data/{key}" not in records:
                    raise ValueError(f"the record data/{key} is missing")
                with archive.open(records[f"data/{key}"]) as record:
                    storages[key] = _read_values(record, dtype, count)
                    record.read(1)  # reaching the end checks the CRC
                if swapped:
                    storages[key].values.byteswap(inplace=True)
            return Stored(storages[key].values.view(held_as(dtype)), dtype)

        self._storage_of = storage_of
        return self.load(io.BytesIO(archive.read(records["data.pkl"])))

    def _read_safetensors(self, file: IO[bytes]) -> Any:
        start = file.tell()
        data = bytearray(file.seek(0, io.SEEK_END) - start)
        file.seek(start)
        file.readinto(data)  # type: ignore[attr-defined]
        contents = Contents(np.frombuffer(data, np.uint8))
        tensors = {name: contents[name] for name in contents.entries}
        for stored in tensors.values():
            stored.values = np.require(stored.values, requirements="A")
        return {name: self.tensor(stored, False) for name, stored in tensors.items()}

    def _read_legacy(self, file: IO[bytes]) -> Any:
        for _ in ("magic number", "protocol", "system"):
            self.load(file)
        # The storages follow the pickle, which alone tells their types: so it is read twice.
        start, dtypes, scanner = file.tell(), dict[str, str](), PthReader()
        scanner._storage_of = lambda key, dtype, count: dtypes.update({key: dtype})
        scanner._scanning = True
        scanner.load(file)
        storages = {key: _read_counted(file, dtypes[key]) for key in self.load(file)}
        end = file.tell()
        self._storage_of = lambda key, dtype, count: storages[key]
        file.seek(start)
        result = self.load(file)
        file.seek(end)
        return result

    def _read_tar(self, file: IO[bytes]) -> Any:
        """The first format of all, which torchvision's older weights have."""
        members = self._tar_members = {}
        with tarfile.open(fileobj=file, mode="r:") as archive:
            storages, tensors, main = map(archive.extractfile, ("storages", "tensors", "pickle"))
            if storages is None or tensors is None or main is None:
                raise ValueError("a member of the archive is not a file")
            for _ in range(self.load(storages)):
                key, _, kind = self.load(storages)
                members[str(key)] = _read_counted(storages, kind.dtype)
            for key, root, offset, count in self.load(storages):
                members[str(key)] = _part_of(members[str(root)], offset, count)
            for _ in range(self.load(tensors)):
                key, storage, _ = self.load(tensors)
                (rank,) = struct.unpack("<i4x", tensors.read(8))
                *sizes, offset = struct.unpack(f"<{2 * rank + 1}q", tensors.read(16 * rank + 8))
                layout = (offset, sizes[:rank], sizes[rank:])
                members[str(key)] = self._view(members[str(storage)], *layout)
            return self.load(main)

    def _parameter(self, tensor: Any, requires_grad: bool = True, *hooks_and_state: Any) -> Any:
        return tensor if self._scanning else self.parameter(tensor, bool(requires_grad))

    def _typed_view(self, storage: Any, *layout: Any) -> Any:
        if self._scanning:
            return object()
        names = [name for name in DTYPES if self.dtype(name) == layout[5]]
        if not names:
            raise Refused(f"it holds a tensor of the type {layout[5]}, which MindSpore lacks")
        typed = Stored(storage.values.view(held_as(names[0])), names[0])
        return self._view(typed, *layout[:5], *layout[6:])

    def _view(
        self,
        storage: Any,
        offset: int,
        shape: Any,
        strides: Any,
        requires_grad: bool = False,
        hooks: Any = None,
        marks: dict[str, bool] | None = None,
    ) -> Any:
        if self._scanning:
            return object()
        view = Stored(_strided(storage.values, offset, shape, strides), storage.dtype)
        if marks and marks.get("conj"):
            view.values = np.asarray(view.values.conj())
        if marks and marks.get("neg"):
            view.values = np.asarray(-view.values)
        return self.tensor(view, bool(requires_grad))


def _strided(values: np.ndarray, offset: int, shape: Any, strides: Any) -> np.ndarray:
    """Contiguous; it shares the storage's memory if the saved tensor was contiguous too."""
    if not all(type(n) is int and n >= 0 for n in (offset, *shape, *strides)):
        raise ValueError(f"a tensor has the shape {shape} and the strides {strides}")
    if 0 in shape:
        return np.zeros(shape, values.dtype)
    last = offset + sum((size - 1) * step for size, step in zip(shape, strides, strict=True))
    if last >= values.size:
        raise ValueError(f"a tensor of the shape {shape} reaches beyond its storage")
    if math.prod(shape) * values.itemsize > max(values.nbytes, _MOST_EXPANDED_BYTES):
        raise Refused(f"a storage of {values.size} values is expanded to the shape {shape}")
    steps = [step * values.itemsize * (size > 1) for size, step in zip(shape, strides)]
    view: np.ndarray = np.ndarray(shape, values.dtype, values, offset * values.itemsize, steps)
    return view.reshape(-1).reshape(shape) if view.flags.c_contiguous else view.copy()


def _part_of(storage: Stored, offset: int, count: int) -> Stored:
    return Stored(storage.values[offset : offset + count], storage.dtype)


def _read_counted(file: IO[bytes], dtype: str) -> Stored:
    return _read_values(file, dtype, int.from_bytes(file.read(8) or b"\xff" * 8, "little"))


def _read_values(file: IO[bytes], dtype: str, count: int) -> Stored:
    # In pieces, so that a false count takes no more memory than the file has data.
    data, size = bytearray(), count * held_as(dtype).itemsize
    while len(data) < size:
        if not (piece := file.read(min(size - len(data), 2**24))):
            raise ValueError("the file ends in the middle of a tensor's data")
        data += piece
    return Stored(np.frombuffer(data, held_as(dtype)), dtype)


def _not_a_checkpoint(head: bytes) -> str:
    if not head:
        return "it is empty"
    if head.startswith(b"version https://git-lfs"):
        return "it is a Git LFS pointer; run `git lfs pull`"
    if head.lstrip().startswith(b"<"):
        return "it is a web page, so its download probably failed"
    return (
        f"it starts with {head[:8]!r}, so it is truncated or corrupt, or not from torch.save "
        "(mindspore.load_checkpoint reads a .ckpt file of MindSpore's)"
    )
