"""What a user may choose about how code is written."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Options:
    grad: str = "auto"
    style: str = "auto"
    target: str | None = None  # the device whose missing APIs are flagged
    jit: bool = False  # write models so that they compile, and flag what will not
    maps: tuple[Path, ...] = ()
    strict: bool = False  # let an internal error raise, as tests want
