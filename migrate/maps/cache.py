"""Keep the bundled entries in the user's cache folder: reading them takes most of a short run."""

import hashlib
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import platformdirs

from ..saving import write_whole
from .entries import Entry

VERSION = 1


def cached(name: str, inputs: Iterable[Path], read: Callable[[], list[Entry]]) -> list[Entry]:
    """`inputs` are all the files, of data and of code, that the entries depend on."""
    file = platformdirs.user_cache_path("tomind") / f"{_digest(name.encode())[:16]}.pickle"
    state = _digest(sys.version.encode(), *(path.read_bytes() for path in inputs))

    def heading(data: bytes) -> bytes:
        return f"version {VERSION} {state} {_digest(data)}".encode()

    with suppress(OSError):
        found, _, data = file.read_bytes().partition(b"\n")
        if found == heading(data):
            return pickle.loads(data)
    entries = read()
    data = pickle.dumps(entries)
    with suppress(OSError):  # a home that cannot be written to only costs time
        write_whole(file, heading(data) + b"\n" + data)
    return entries


def _digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()
