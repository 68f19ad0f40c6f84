"""Which file of the project an import refers to, and which files are connected by imports."""

import copy
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

Location = tuple[str, ...]  # a module's path from the source root, with no extension

_IMPORT = re.compile(
    rb"[\n;:][ \t]*(?:from[ \t]+(\.*)[ \t]*([\w.\x80-\xff]*)[ \t]+)?"
    rb"import[ \t]*(\([^)]*\)|(?:\\\r?\n|[^\n;#])*)",
)
_IMPORT_BY_NAME = re.compile(rb"""(?:import_module|__import__)\(\s*f?["'](\w+)""")
_INSTALLED = sys.stdlib_module_names | {"torch", "torchvision", "numpy"}
DEPENDENCIES = PurePosixPath("ms_deps")  # the output's folder of converted packages


class Layout:
    def __init__(self, paths: Iterable[PurePosixPath], root_name: str = "") -> None:
        self.root_name = root_name
        self.files: dict[Location, PurePosixPath] = {location_of(path): path for path in paths}
        self.locations = {at[:end] for at in self.files for end in range(len(at) + 1)}
        self.folders_by_name: dict[str, list[Location]] = defaultdict(list)
        for location in sorted(self.locations - {()}):
            self.folders_by_name[location[-1]].append(location[:-1])
        self.left_out: frozenset[str] = frozenset()  # installed packages that need converting too

    def with_dependencies(
        self, paths: Iterable[PurePosixPath], left_out: Iterable[str]
    ) -> "Layout":
        """Their modules are found by their full names alone."""
        wider, added = copy.copy(self), Layout(paths)
        wider.files, wider.locations = self.files | added.files, self.locations | added.locations
        wider.left_out = frozenset(left_out)
        return wider

    def locate(self, importer: PurePosixPath, level: int, module: str) -> Location | None:
        """The module or package that is imported, or None if it is not the project's."""
        folder, parts = importer.parent.parts, tuple(module.split(".")) if module else ()
        if level:
            found = folder[: len(folder) - level + 1] + parts
            return found if level <= len(folder) + 1 and found in self.locations else None
        converted = (DEPENDENCIES.name, *parts)
        if is_dependency(importer):
            return converted if converted in self.locations else None
        # A script sees its own folder, and is usually started from there or from above.
        roots = [folder[:end] for end in range(len(folder), -1, -1)]
        if parts[0] in _INSTALLED:
            # A folder such as `utils/torch/` does not hide the library from the files near it.
            roots = [root for root in roots if root not in self.files]
            roots = [root for root in roots if root + parts[:1] in self.files]
        else:
            roots.sort(key=lambda root: root in self.files)
            others = self.folders_by_name.get(parts[0], ())
            others = [root for root in others if root + parts in self.locations]
            roots += [converted[:1]]
            roots += others if len(others) == 1 else []
        for root in (*roots, converted[:1]):
            if root + parts in self.locations and root + parts != location_of(importer):
                return root + parts
        if parts[0] == self.root_name and () in self.files and parts[1:] in self.locations:
            return parts[1:]
        return None

    def connected(self, sources: Mapping[PurePosixPath, bytes]) -> list[list[PurePosixPath]]:
        """Groups of files with no import between groups, so that each converts on its own."""
        neighbours: dict[PurePosixPath, set[PurePosixPath]] = {path: set() for path in sources}
        for path, source in sources.items():
            for other in self.imported_by(path, source):
                if other in neighbours:
                    neighbours[path].add(other)
                    neighbours[other].add(path)
        groups = []
        for path in sorted(sources):
            group, todo = [], [path]
            while todo:
                if (current := todo.pop()) in neighbours:
                    group.append(current)
                    todo += neighbours.pop(current)
            if group:
                groups.append(sorted(group))
        return groups

    def packages_imported_by(self, source: bytes) -> set[str]:
        """The first parts of its absolute imports, and perhaps more."""
        listings = (module or listed for dots, module, listed in _imports_in(source) if not dots)
        text = b" ".join([*listings, *_IMPORT_BY_NAME.findall(source)]).decode(errors="replace")
        return set(re.findall(r"(?<![\w.])[^\W\d]\w*", text))

    def imported_by(self, path: PurePosixPath, source: bytes) -> Iterator[PurePosixPath | None]:
        for folder in path.parents if path.match("test_*.py") or path.match("*_test.py") else ():
            yield self.files.get((*folder.parts, "conftest"))  # pytest imports it first
        # From the text, because grouping comes before parsing. A surplus edge does no harm.
        for dots, module, listed in _imports_in(source):
            names = re.findall(r"\w[\w.]*", listed.decode(errors="replace"))
            if dots or module:
                base = self.locate(path, len(dots), module.decode(errors="replace"))
                found = [] if base is None else [base, *((*base, name) for name in names)]
            else:
                found = [at for name in names if (at := self.locate(path, 0, name)) is not None]
            for location in found:
                yield from (self.files.get(location[:end]) for end in range(len(location) + 1))


def _imports_in(source: bytes) -> list[tuple[bytes, bytes, bytes]]:
    """The dots, the module and the listing of each. A pattern with no `^` is much faster."""
    return _IMPORT.findall(b"\n" + source.removeprefix(b"\xef\xbb\xbf"))


def is_dependency(path: PurePosixPath) -> bool:
    return path.parts[:1] == DEPENDENCIES.parts


def location_of(path: PurePosixPath) -> Location:
    if path.suffix != ".py":
        return (*path.parent.parts, f"./{path.name}")  # a notebook or a script: no import names it
    return path.parent.parts if path.stem == "__init__" else path.with_suffix("").parts
