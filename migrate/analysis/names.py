"""What a name or a dotted chain refers to, through every kind of import."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

import libcst as cst

from ..maps.table import Table, is_replaced
from . import tree
from .layout import DEPENDENCIES, Layout, Location, location_of
from .scopes import Binding, Imported, Origin, Scope, SourceFile
from .tree import Node


@dataclass(frozen=True)
class ProjectModule:
    location: Location

    @property
    def dependency(self) -> str | None:
        """Its dotted name, if it is in a converted package."""
        return ".".join(self.location[1:]) if self.location[:1] == DEPENDENCIES.parts else None


# Text is the dotted name of something outside the project.
Referent = str | ProjectModule | Binding
IMPORTERS = ("importlib.import_module", "pytest.importorskip")
_NO_REFERENTS: list[Referent] = []  # one list for most nodes; never changed
_CHAINS = {cst.Name, cst.Attribute, cst.Call}  # a call, for `getattr` and the importers
_REMEMBERED = 2**16  # nodes; to keep the referents of all would take a tenth of the memory


class Names:
    def __init__(
        self, files: Mapping[PurePosixPath, SourceFile], layout: Layout, table: Table
    ) -> None:
        self.files, self.layout, self.table = files, layout, table
        self._referents: dict[int, list[Referent]] = {}
        self._of_binding: dict[Binding, list[Referent]] = {}
        # The file that was last asked about. An internal error is laid at its door.
        self.focus: SourceFile | None = None
        self._searching: set[tuple[Scope, str]] = set()

    def external(self, file: SourceFile, node: Node | None) -> str | None:
        """The library name that a chain stands for, whichever way it was imported."""
        if (found := self._referents.get(id(node))) is None:
            found = self.referents(file, node)
        if not found:
            return None
        if len(found) != 1:
            found = [referent for referent in found if not is_none(referent)]
            if len(set(found)) != 1:
                return None
        return found[0] if isinstance(found[0], str) else None

    def referents(self, file: SourceFile, node: Node | None) -> list[Referent]:
        """Empty for a builtin, and for an attribute of anything but a module."""
        self.focus, key = file, id(node)
        if (found := self._referents.get(key)) is None:
            if node is None or type(node) not in _CHAINS:
                return _NO_REFERENTS
            if len(self._referents) >= _REMEMBERED:
                self._referents.clear()
            self._referents[key] = _NO_REFERENTS
            found = self._referents[key] = self._resolve(file, node) or _NO_REFERENTS
            self.focus = file
        return found

    def _resolve(self, file: SourceFile, node: Node) -> list[Referent]:
        if type(node) is cst.Attribute:
            found: list[Referent] = []
            for owner in self.referents(file, node.value):
                if isinstance(owner, Binding) and not is_none(owner):
                    return []  # on some path it is an object of the project's own
                found += self.member(owner, node.attr.value)
            return found
        if type(node) is cst.Call:
            return self._getattr(file, node) or self._imported_by(file, node)
        if (use := file.uses.get(id(node))) is None:
            return []
        if not use.reaching:
            return self._from_stars(file.scope, use.node.value)
        if len(use.reaching) == 1:
            return self.follow(use.reaching[0])
        return [found for binding in use.reaching for found in self.follow(binding)]

    def _getattr(self, file: SourceFile, call: cst.Call) -> list[Referent]:
        if type(call.func) is not cst.Name or call.func.value != "getattr" or len(call.args) != 2:
            return []
        owner, name = self.external(file, call.args[0].value), tree.text_of(call.args[1].value)
        is_member = owner and name and name.isidentifier() and self.table.is_namespace(owner)
        return [f"{owner}.{name}"] if is_member else []

    def _imported_by(self, file: SourceFile, call: cst.Call) -> list[Referent]:
        name = tree.text_of(call.args[0].value) if call.args else None
        if not (name and is_replaced(name) and self.table.is_namespace(name)):
            return []
        return [name] if self.external(file, call.func) in IMPORTERS else []

    def follow(self, binding: Binding) -> list[Referent]:
        """Where an import leads; any other binding stands for itself."""
        if not binding.imported and type(binding.node) not in _CHAINS:
            return [binding]
        if (found := self._of_binding.get(binding)) is None:
            self._of_binding[binding] = []
            found = self._of_binding[binding] = self._follow(binding) or [binding]
        return found

    def _follow(self, binding: Binding) -> list[Referent]:
        file = binding.scope.file
        if binding.imported:
            module = self.module(file, binding.imported)
            if module is None or binding.imported.member is None:
                return [module] if module else []
            return self.member(module, binding.imported.member)
        if binding.origin is Origin.VALUE and not binding.path and not binding.scope.is_class:
            # `F = torch.nn.functional` is an import by other means.
            name = self.external(file, binding.node)
            if name and is_replaced(name) and self.table.is_namespace(name):
                return [name]
        return []

    def module(self, file: SourceFile, imported: Imported) -> str | ProjectModule | None:
        location = self.layout.locate(file.path, imported.level, imported.module)
        if location is not None:
            return ProjectModule(location)
        return None if imported.level else imported.module

    def member(self, owner: Referent, name: str) -> list[Referent]:
        if isinstance(owner, str):
            # The package imports itself, so that `torch.torch.ones` works.
            return [owner if owner == name == "torch" else f"{owner}.{name}"]
        if isinstance(owner, Binding):
            return []
        # What the tables convert goes by them, also in a package that is converted.
        if owner.dependency and self.table.replaces_source(f"{owner.dependency}.{name}"):
            return [f"{owner.dependency}.{name}"]
        path = self.layout.files.get(owner.location)
        found: list[Referent] = []
        if path is not None and (file := self.files.get(path)):
            bindings = file.scope.bindings.get(name, [])
            found = [referent for binding in bindings for referent in self.follow(binding)]
            found = found or self._from_stars(file.scope, name)
        if not found and (*owner.location, name) in self.layout.locations:
            return [ProjectModule((*owner.location, name))]
        return found

    def is_within_package(self, binding: Binding) -> bool:
        """Whether it is a converted package's import from one of its own modules."""
        file = binding.scope.file
        home = binding.imported and self.module(file, binding.imported)
        if not (isinstance(home, ProjectModule) and home.dependency):
            return False
        return home.location[:2] == location_of(file.path)[:2]

    def dependency_import(self, file: SourceFile) -> tree.Import | None:
        """The first import of a converted package."""
        for node in file.imports:
            if isinstance(node, cst.Import):
                imports = [Imported(0, alias.evaluated_name) for alias in node.names]
            else:
                imports = [Imported(len(node.relative), tree.dotted(node.module) or "")]
            if any(getattr(self.module(file, each), "dependency", None) for each in imports):
                return node
        return None

    def _from_stars(self, scope: Scope, name: str) -> list[Referent]:
        if not scope.star_imports or name.startswith("_") or (scope, name) in self._searching:
            return []
        self._searching.add((scope, name))
        try:
            for imported in reversed(scope.star_imports):
                module = self.module(scope.file, imported)
                if isinstance(module, str):
                    full = f"{module}.{name}"
                    if self.table.find(full) or self.table.is_namespace(full):
                        return [full]
                elif module and (found := self.member(module, name)):
                    return found
            return []
        finally:
            self._searching.remove((scope, name))


def is_none(referent: Referent) -> bool:
    """As in `except ImportError: torch = None`."""
    return isinstance(referent, Binding) and tree.literal(referent.node) == "None"
