"""What a program learns when it asks which packages are installed.

PyTorch is, since its calls were converted. A package that needs it is only if it was converted too.
"""

import importlib.metadata
import importlib.util
import re
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import Any

from .settings import torch_version

__all__ = ["find_spec", "package_distribution", "package_metadata", "package_version"]

_CONVERTED = Path(__file__).resolve().parents[2] / "ms_deps"
_NEEDS_TORCH = re.compile(r"torch(?![\w.-])(?!.*\bextra\b)")


class _Torch(importlib.metadata.Distribution):
    def read_text(self, filename: str) -> str | None:
        return f"Name: torch\nVersion: {torch_version}\n" if filename == "METADATA" else None

    def locate_file(self, path: Any) -> Any:
        return Path(path)


def find_spec(name: str, package: str | None = None) -> ModuleSpec | None:
    top = importlib.util.resolve_name(name, package).partition(".")[0]
    if top == "torch":
        return importlib.util.find_spec("mindspore")
    is_converted = (_CONVERTED / top).is_dir() or (_CONVERTED / f"{top}.py").is_file()
    if not is_converted and any(map(_needs_torch, importlib.metadata.distributions(name=top))):
        return None
    return importlib.util.find_spec(name, package)


def _needs_torch(distribution: importlib.metadata.Distribution) -> bool:
    return any(map(_NEEDS_TORCH.match, distribution.requires or ()))


def package_distribution(distribution_name: str) -> importlib.metadata.Distribution:
    if distribution_name == "torch":
        return _Torch()
    for found in importlib.metadata.distributions(name=distribution_name, path=[str(_CONVERTED)]):
        return found
    if _needs_torch(found := importlib.metadata.distribution(distribution_name)):
        raise importlib.metadata.PackageNotFoundError(distribution_name)
    return found


def package_metadata(distribution_name: str) -> Any:
    return package_distribution(distribution_name).metadata


def package_version(distribution_name: str) -> str:
    return package_distribution(distribution_name).version
