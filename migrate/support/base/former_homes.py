"""Finds a definition by the module that an earlier ms_support had it in, as old pickles do."""

import functools
import importlib
import pkgutil
import sys
import types
from importlib.machinery import ModuleSpec
from typing import Any

PACKAGE = __name__.rsplit(".", 2)[0]
_FOLDERS = ("base", "devices", "distributions", "functions", "layers", "loading", "training")


def find_moved(module: str, name: str) -> Any:
    """Among the modules that are loaded. None unless one thing has that name."""
    loaded = {key: vars(m) for key, m in list(sys.modules.items()) if key.startswith(f"{PACKAGE}.")}
    having = [key for key, members in loaded.items() if name in members]
    # A file that moved as a whole has kept its own name.
    namesakes = [key for key in having if key.rpartition(".")[2] == module.rpartition(".")[2]]
    found = {id(loaded[key][name]): loaded[key][name] for key in namesakes or having}
    return found.popitem()[1] if len(found) == 1 else vars(sys.modules[PACKAGE]).get(name)


def _member(module: str, name: str) -> Any:
    if not name.startswith("__"):
        if module.count(".") == PACKAGE.count(".") + 1:
            return importlib.import_module(f"{module}.{name}")
        if (found := find_moved(module, name)) is not None:
            return found
    raise AttributeError(
        f"{module} has no {name!r}; `tomind support --all` writes all of {PACKAGE}"
    )


class _FormerModules:
    """Asked last, so only for what has no file."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if not name.startswith(tuple(f"{PACKAGE}.{folder}" for folder in _FOLDERS)):
            return None
        return ModuleSpec(name, self, is_package=name.rpartition(".")[0] == PACKAGE)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """The usual kind will do."""

    def exec_module(self, module: types.ModuleType) -> None:
        vars(module)["__getattr__"] = functools.partial(_member, module.__name__)


def serve_former_modules() -> None:
    finder = _FormerModules()
    for found in pkgutil.walk_packages(sys.modules[PACKAGE].__path__, f"{PACKAGE}."):
        if found.name.removeprefix(f"{PACKAGE}.").partition(".")[0] != "name_table":
            finder.exec_module(importlib.import_module(found.name))
    sys.meta_path.append(finder)
    for folder in _FOLDERS:
        importlib.import_module(f"{PACKAGE}.{folder}")
