"""The layout of a .safetensors file, with NumPy alone. The library's NumPy side has no bfloat16."""

import json
import math
from collections.abc import Mapping
from typing import IO, Any

import numpy as np

from .plain_values import Refused
from .stored import Stored, held_as

# In the order of a file, where the widest come first so that every tensor is aligned.
CODES = {
    **{"uint64": "U64", "int64": "I64", "float64": "F64", "complex64": "C64"},
    **{"float32": "F32", "uint32": "U32", "int32": "I32"},
    **{"bfloat16": "BF16", "float16": "F16", "uint16": "U16", "int16": "I16"},
    **{"int8": "I8", "uint8": "U8", "bool": "BOOL"},
}
_DTYPES = {code: dtype for dtype, code in CODES.items()}
_METADATA = "__metadata__"


def is_safetensors(head: bytes) -> bool:
    """A small length, and then a JSON object."""
    return head[4:9] == b"\0\0\0\0{"


class Contents:
    """Views of a file's bytes, so that a mapped file is read only where it is asked for."""

    def __init__(self, data: np.ndarray) -> None:
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        if start > data.size:
            raise ValueError("the file ends in the middle of its header")
        header = json.loads(data[8:start].tobytes())
        header.pop(_METADATA, None)
        self.entries = dict(sorted(header.items(), key=lambda entry: entry[1]["data_offsets"]))
        self._data = data[start:]

    def __getitem__(self, name: str) -> Stored:
        entry = self.entries[name]
        if (dtype := _DTYPES.get(entry["dtype"])) is None:
            raise Refused(f"{name} has the type {entry['dtype']}, which MindSpore lacks on CPU")
        start, end = entry["data_offsets"]
        raw = self._data[start:end]
        if start < 0 or raw.size != math.prod(entry["shape"]) * held_as(dtype).itemsize:
            raise ValueError(f"the data of {name} does not fill the shape {entry['shape']}")
        return Stored(np.asarray(raw).view(held_as(dtype)).reshape(entry["shape"]), dtype)


def write_tensors(
    tensors: Mapping[str, Stored], file: IO[bytes], metadata: Mapping[str, str] | None = None
) -> None:
    for name, tensor in tensors.items():
        if tensor.dtype not in CODES:
            raise ValueError(f"safetensors has no {tensor.dtype}, which {name} is")
    if not all(isinstance(text, str) for pair in (metadata or {}).items() for text in pair):
        raise TypeError(f"the metadata must be strings, but is {metadata}")
    names = sorted(tensors, key=lambda name: (list(CODES).index(tensors[name].dtype), name))
    header: dict[str, Any] = {} if metadata is None else {_METADATA: dict(metadata)}
    end = 0
    for name in names:
        values, code = tensors[name].values, CODES[tensors[name].dtype]
        start, end = end, end + values.nbytes
        header[name] = {"dtype": code, "shape": values.shape, "data_offsets": [start, end]}
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False).encode()
    text += b" " * (-len(text) % 8)
    file.write(len(text).to_bytes(8, "little") + text)
    for name in names:
        file.write(tensors[name].values.tobytes())
