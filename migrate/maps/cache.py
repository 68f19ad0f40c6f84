"""Keep what is slow to work out in the user's cache folder."""

import functools
import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from ..saving import write_whole

Value = TypeVar("Value")
VERSION = 1
_SECONDS_KEPT = 30 * 24 * 3600


class Slot:
    """One value for each name, which holds for one state of all that it was made from."""

    def __init__(self, name: str, state: str) -> None:
        place = f"{sys.prefix} {Path(__file__).parent} {name}".encode(errors="replace")
        self.file = platformdirs.user_cache_path("tomind") / f"{digest(place)[:32]}.pickle"
        self.state = digest(sys.version.encode(), place, state.encode())

    def load(self) -> Any:
        """None if it is not there."""
        with suppress(OSError):
            found, _, data = self.file.read_bytes().partition(b"\n")
            if found == self._heading(data):
                with suppress(OSError):
                    os.utime(self.file)  # it is in use
                return pickle.loads(data)
        return None

    def load_or_make(self, make: Callable[[], Value]) -> Value:
        if (value := self.load()) is None:
            self.store(value := make())
        return value

    def store(self, value: object) -> None:
        data = pickle.dumps(value)
        with suppress(OSError):  # a home that cannot be written to only costs time
            write_whole(self.file, self._heading(data) + b"\n" + data)
            _remove_old_files(self.file.parent)

    def _heading(self, data: bytes) -> bytes:
        return f"version {VERSION} {self.state} {digest(data)}".encode()


@functools.cache
def _remove_old_files(folder: Path) -> None:
    """Projects and environments come and go."""
    for file in folder.glob("*.pickle"):
        if time.time() - file.stat().st_mtime > _SECONDS_KEPT:
            file.unlink()


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()
