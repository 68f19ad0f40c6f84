"""Load the user's files with their statements observed, and tell which line is running."""

import ast
import importlib
import importlib.util
import linecache
import os
import sys
import types
from collections.abc import Callable, Iterator
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ..job import source_digest
from ..result import Place
from .sites import Instrumenter, Site

_NOT_THE_USERS = frozenset(
    {"site-packages", "dist-packages", "ms_support", "ms_support.py", "_find_ms_support.py"}
)
_OWN_FOLDER = Path(__file__).resolve().parents[2]


def is_library(path: Path) -> bool:
    """Python itself, and tomind, may be installed below the project's folder."""
    homes = Path(os.__file__).parent, _OWN_FOLDER
    return not _NOT_THE_USERS.isdisjoint(path.parts) or any(map(path.is_relative_to, homes))


class Program:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.sites: list[Site] = []
        self.digests: dict[str, str] = {}
        self.on_import: dict[str, Callable[[Any], None]] = {}  # by the module's name
        self._by_line: dict[str, dict[int, Site]] = {}

    def install(self) -> None:
        get_code, exec_module = SourceFileLoader.get_code, SourceFileLoader.exec_module

        def observed_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            is_users = self.relative(loader.path) is not None
            return self._compile(loader.path) if is_users else get_code(loader, name)

        def execute(loader: SourceFileLoader, module: types.ModuleType) -> None:
            exec_module(loader, module)
            if module.__name__ in self.on_import:
                self.on_import[module.__name__](module)

        SourceFileLoader.get_code = observed_code  # type: ignore[assignment]
        SourceFileLoader.exec_module = execute  # type: ignore[assignment]

    def relative(self, filename: str) -> str | None:
        path = Path(os.path.abspath(filename))
        is_users = path.is_relative_to(self.root) and not is_library(path)
        return path.relative_to(self.root).as_posix() if is_users else None

    def _compile(self, filename: str) -> CodeType:
        data, path = Path(filename).read_bytes(), self.relative(filename) or filename
        tree, text = ast.parse(data, filename), importlib.util.decode_source(data)
        instrumenter = Instrumenter(path, text, self.sites)
        tree = instrumenter.visit(tree)
        self._by_line[filename], self.digests[path] = instrumenter.by_line, source_digest(text)
        return compile(tree, filename, "exec", dont_inherit=True)

    def site_at(self, filename: str, line: int | None) -> Site | None:
        return self._by_line.get(filename, {}).get(line or 0)

    def frames(self, frame: FrameType | None) -> Iterator[tuple[FrameType, Site]]:
        """The user's frames, from the innermost outwards."""
        while frame is not None:
            if site := self.site_at(frame.f_code.co_filename, frame.f_lineno):
                yield frame, site
            frame = frame.f_back

    def line_of(self, frame: FrameType, site: Site) -> Place:
        """The one line of a statement that the frame is at."""
        text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        return Place(site.place.path, frame.f_lineno, text.strip())

    def running(self) -> Site | None:
        return next((site for _, site in self.frames(sys._getframe())), None)

    def _packages(self, file: Path) -> list[str]:
        """The names of the packages around a file, from the outermost."""
        names = []
        for folder in file.parents:
            if folder == self.root or not (folder / "__init__.py").exists():
                break
            names.append(folder.name)
        return names[::-1]

    def import_file(self, file: Path) -> types.ModuleType:
        packages = self._packages(file) if file.is_relative_to(self.root) else []
        sys.path[:0] = [str(file.parents[len(packages)]), str(self.root)]
        if packages:
            parts = packages if file.stem == "__init__" else [*packages, file.stem]
            return importlib.import_module(".".join(parts))
        # By path, since the name may be taken, as `code` and `random` are.
        module = self._module(file.stem, file)
        sys.modules.setdefault(file.stem, module)
        exec(self._compile(str(file)), vars(module))
        return module

    def run_script(self, file: Path, arguments: list[str]) -> None:
        """As `python FILE` would, or `python -m` for a file of a package."""
        module = sys.modules["__main__"] = self._module("__main__", file)
        packages = self._packages(file)
        module.__package__ = ".".join(packages) or None
        sys.path[:0] = [str(file.parent), *[str(file.parents[len(packages)])] * bool(packages)]
        sys.argv = [os.path.relpath(file), *arguments]
        exec(self._compile(str(file)), vars(module))

    def _module(self, name: str, file: Path) -> types.ModuleType:
        module = types.ModuleType(name)
        module.__file__ = str(file)
        return module
