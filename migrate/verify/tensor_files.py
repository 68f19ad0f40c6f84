"""The arrays of a trace, streamed to safetensors files and mapped back into memory.

The format is written here because PyTorch does not bring the `safetensors` package, and a side
must need nothing but its framework.
"""

import contextlib
import hashlib
import json
import mmap
from pathlib import Path

import numpy as np

from ..phrases import phrase
from .trace import TENSOR_FILES, BadTrace

SHARD_BYTES = 32 * 2**20
_CODES = {"bool": "BOOL", "complex64": "C64"}
_CODES |= {f"float{bits}": f"F{bits}" for bits in (16, 32, 64)}
_CODES |= {f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)}
_CODES |= {f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)}
_DTYPES = {code: name for name, code in _CODES.items()}


def can_store(array: np.ndarray) -> bool:
    return array.dtype.name in _CODES or array.dtype == np.complex128


def fingerprint(array: np.ndarray) -> str:
    digest = hashlib.sha1(f"{array.dtype}{array.shape}".encode())
    digest.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:20]


class TensorWriter:
    """Equal arrays are stored once."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.size = 0
        self._stored: set[str] = set()
        self._waiting: dict[str, np.ndarray] = {}
        self._flushed = self._shards = 0

    def add(self, array: np.ndarray) -> str:
        """The key under which it is stored."""
        if array.dtype == np.complex128:  # the format has no such type
            array = array.astype(np.complex64)
        key = fingerprint(array)
        if key not in self._stored:
            self._stored.add(key)
            self._waiting[key] = array.copy()
            self.size += array.nbytes
            if self.size - self._flushed >= SHARD_BYTES:
                self.flush()
        return key

    def flush(self) -> None:
        if not self._waiting:
            return
        # The widest types first, so that every array is aligned.
        ordered = sorted(self._waiting.items(), key=lambda entry: -entry[1].itemsize)
        header, end = {}, 0
        for key, array in ordered:
            start, end = end, end + array.nbytes
            code = _CODES[array.dtype.name]
            header[key] = {"dtype": code, "shape": array.shape, "data_offsets": [start, end]}
        text = json.dumps(header).encode()
        text += b" " * (-len(text) % 8)
        with (self.folder / TENSOR_FILES.replace("*", f"{self._shards:04}")).open("wb") as file:
            file.write(len(text).to_bytes(8, "little") + text)
            for _, array in ordered:
                file.write(array.tobytes())
        self._waiting, self._flushed, self._shards = {}, self.size, self._shards + 1


class TensorReader:
    def __init__(self, folder: Path, needed: set[str]) -> None:
        self._index: dict[str, tuple[Path, int, str, list[int]]] = {}
        try:
            self._read_headers(folder)
            if missing := needed - self._index.keys():
                raise ValueError(
                    phrase("{count} of its tensors are in none of its files", count=len(missing))
                )
        except (ValueError, KeyError, TypeError, AttributeError, OSError) as error:
            raise BadTrace(
                phrase("{folder}: the trace is damaged: {error}", folder=folder, error=error)
            ) from error

    def _read_headers(self, folder: Path) -> None:
        for path in sorted(folder.glob(TENSOR_FILES)):
            size = path.stat().st_size
            with path.open("rb") as file:
                length = int.from_bytes(file.read(8), "little")
                if not 0 < length <= size - 8:
                    raise ValueError(phrase("{name} is not a safetensors file", name=path.name))
                header = json.loads(file.read(length))
            for key, entry in header.items():
                start, end = (8 + length + offset for offset in entry["data_offsets"])
                if end > size:
                    raise ValueError(phrase("{name} is cut short", name=path.name))
                self._index[key] = path, start, _DTYPES[entry["dtype"]], entry["shape"]

    def __getitem__(self, key: str) -> np.ndarray:
        """Read-only. Its pages leave memory when the array does."""
        path, start, dtype, shape = self._index[key]
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return np.frombuffer(mapped, dtype, int(np.prod(shape)), start).reshape(shape)

    def require_intact(self) -> None:
        """An array's key is its fingerprint, in every version of the format."""
        for key, (path, *_) in self._index.items():
            with contextlib.suppress(ValueError, TypeError, OverflowError):
                if fingerprint(self[key]) == key:
                    continue
            problem = phrase("{name} is not as it was written", name=path.name)
            raise BadTrace(
                phrase(
                    "{parent}: the trace is damaged: {problem}", parent=path.parent, problem=problem
                )
            )
