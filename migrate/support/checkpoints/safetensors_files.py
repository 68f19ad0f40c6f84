"""safetensors.torch and safe_open, for MindSpore's tensors."""

import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import safetensors
from mindspore import Tensor, nn

from ..base.files import replacing
from ..layers.state import load_state_dict, state_dict
from .archive import values_of
from .rebuilding import tensor_of
from .safetensors_format import Contents, write_tensors
from .stored import Stored
from .unpickling import explained

__all__ = [
    "load_file",
    "load_model",
    "load_safetensors_bytes",
    "safe_open",
    "safetensors_bytes",
    "save_file",
    "save_model",
    "storage_ptr",
    "storage_size",
]


class safe_open:
    """The library checks the file, and serves the other frameworks. A process has one device."""

    def __new__(
        cls, filename: Any = None, framework: str = "pt", *args: Any, **options: Any
    ) -> Any:
        if framework in ("pt", "torch", "pytorch"):
            return super().__new__(cls)
        return safetensors.safe_open(filename, framework, *args, **options)

    def __init__(
        self, filename: Any, framework: str, device: Any = "cpu", *, backend: str = "mmap"
    ) -> None:
        self._path = os.fspath(filename)
        with safetensors.safe_open(self._path, "numpy") as checked:
            self._metadata = checked.metadata()
        self._contents = Contents(np.memmap(self._path, np.uint8, "r"))

    def __enter__(self) -> "safe_open":
        return self

    def __exit__(self, *error: object) -> None:
        """The file is unmapped once no slice refers to it."""

    def keys(self) -> list[str]:
        return sorted(self._contents.entries)

    def offset_keys(self) -> list[str]:
        return list(self._contents.entries)

    def metadata(self) -> dict[str, str] | None:
        return self._metadata

    def get_slice(self, name: str) -> "_Slice":
        if name not in self._contents.entries:
            raise safetensors.SafetensorError(f"{self._path} does not contain tensor {name}")
        return _Slice(self._contents, name, self._path)

    def get_tensor(self, name: str) -> Tensor:
        return self.get_slice(name)[...]

    def get_tensors(self) -> dict[str, Tensor]:
        return {name: self.get_tensor(name) for name in self.offset_keys()}


class _Slice:
    def __init__(self, contents: Contents, name: str, path: str) -> None:
        self._contents, self._name, self._path = contents, name, path

    def get_shape(self) -> list[int]:
        return list(self._contents.entries[self._name]["shape"])

    def get_dtype(self) -> str:
        return str(self._contents.entries[self._name]["dtype"])

    def __getitem__(self, index: Any) -> Tensor:
        with explained(self._path):
            whole = self._contents[self._name]
        return tensor_of(Stored(np.array(whole.values[index], order="C"), whole.dtype))


def load_file(filename: Any, device: Any = "cpu", *, backend: str = "mmap") -> dict[str, Tensor]:
    return safe_open(filename, "pt").get_tensors()


def load_safetensors_bytes(data: bytes) -> dict[str, Tensor]:
    with explained("the bytes"):
        contents = Contents(np.frombuffer(data, np.uint8))
        return {name: _Slice(contents, name, "the bytes")[...] for name in contents.entries}


def _stored(tensors: Mapping[str, Tensor]) -> dict[str, Stored]:
    for name, tensor in tensors.items():
        if not isinstance(tensor, Tensor):
            raise ValueError(f"Key `{name}` is invalid: it holds a {type(tensor).__name__}")
    return {
        name: Stored(values_of(tensor).reshape(tensor.shape), str(tensor.dtype).lower())
        for name, tensor in tensors.items()
    }


def save_file(
    tensors: Mapping[str, Tensor], filename: Any, metadata: Mapping[str, str] | None = None
) -> None:
    with replacing(filename) as file:
        write_tensors(_stored(tensors), file, metadata)


def safetensors_bytes(
    tensors: Mapping[str, Tensor], metadata: Mapping[str, str] | None = None
) -> bytes:
    write_tensors(_stored(tensors), file := io.BytesIO(), metadata)
    return file.getvalue()


def storage_ptr(tensor: Tensor) -> int:
    return int(tensor.untyped_storage().data_ptr()) if tensor.size else 0


def storage_size(tensor: Tensor) -> int:
    return int(tensor.untyped_storage().nbytes()) if tensor.size else 0


def _second_names(state: Mapping[str, Tensor], preferred: Iterable[str] = ()) -> dict[str, str]:
    """Each further name of a tied weight, with the one that a file has for it."""
    first: dict[Any, str] = {}
    found, preferred = {}, set(preferred)
    for name in sorted(state, key=lambda name: (name not in preferred, name)):
        if (tensor := state[name]).size:
            place = storage_ptr(tensor), tensor.storage_offset(), tensor.nbytes
            if first.setdefault(place, name) != name:
                found[name] = first[place]
    return found


def save_model(
    model: nn.Cell,
    filename: Any,
    metadata: Mapping[str, str] | None = None,
    force_contiguous: bool = True,
) -> None:
    state = state_dict(model)
    tied = _second_names(state)
    kept = {name: tensor for name, tensor in state.items() if name not in tied}
    save_file(kept, filename, {**tied, **(metadata or {})} or metadata)


def load_model(
    model: nn.Cell,
    filename: Any,
    strict: bool = True,
    device: Any = "cpu",
    *,
    backend: str = "mmap",
) -> tuple[set[str], list[str]]:
    saved = load_file(filename)
    tied = _second_names(state_dict(model), saved)
    absent, surplus = load_state_dict(model, saved, strict=False)
    missing = set(absent) - tied.keys()
    unexpected = [*surplus, *(name for name in tied if name in saved)]
    if strict and (missing or unexpected):
        raise RuntimeError(
            f"{filename} does not fit {type(model).__name__}. Missing key(s): {sorted(missing)}. "
            f"Unexpected key(s): {sorted(unexpected)}"
        )
    return missing, unexpected
