"""The statements of the support package that some names need."""

import ast
import sys
from collections import deque
from collections.abc import Iterable, Iterator

from .source import Place, Statement, bound_name, module_named

WHOLE = "*"  # as a name: every definition of the module


class Selection:
    def __init__(self, wanted: Iterable[Place]) -> None:
        self.needed_by: dict[Place, Place | None] = {}  # the first that asked for each
        self.statements: dict[Statement, Place] = {}
        self._registered: list[Statement] = []
        self._todo: deque[Place] = deque()
        self.add(wanted)

    def add(self, wanted: Iterable[Place]) -> None:
        self._want(wanted, None)
        while self._todo:
            while self._todo:
                self._visit(self._todo.popleft())
            # An entry of a registry is only ever looked up by its keys.
            for statement in self._registered:
                if any(self._has_all(statement.module, keys) for keys in statement.registered_for):
                    self._want(
                        [Place(statement.module, statement.binds[0])], Place(statement.module)
                    )

    @property
    def modules(self) -> list[str]:
        return sorted(place.module for place in self.needed_by if not place.name)

    @property
    def packages(self) -> set[str]:
        """What the statements import, apart from the package itself and Python's library."""
        found = set()
        for place in self.needed_by:
            if imported := module_named(place.module).imported.get(place.name):
                found |= _packages(imported[0])
        for statement in self.statements:
            found.update(*map(_packages, statement.imports))
        return found - sys.stdlib_module_names

    def _want(self, places: Iterable[Place], user: Place | None) -> None:
        for place in places:
            if place not in self.needed_by:
                self.needed_by[place] = user
                self._todo.append(place)

    def _visit(self, place: Place) -> None:
        module = module_named(place.module)
        self._want([Place(place.module)], place)
        if place.name == WHOLE:
            self._want((Place(place.module, name) for name in module.making), place)
        elif not place.name:
            self._registered += [each for each in module.statements if each.registered_for]
        elif imported := module.imported.get(place.name):
            self._want(filter(None, [module.origin(*imported)]), place)
        for statement in module.making.get(place.name, ()) if place.name else module.effects:
            if statement not in self.statements:
                self.statements[statement] = place
                self._want(_needs(statement), place)

    def _has_all(self, module: str, names: set[str]) -> bool:
        return all(home_of(Place(module, name)) in self.needed_by for name in names)


def home_of(place: Place) -> Place:
    """Where a name is defined, which a module may only have imported."""
    module = module_named(place.module)
    imported = module.imported.get(place.name)
    origin = module.origin(*imported) if imported else None
    return home_of(origin) if origin else place


def _needs(statement: Statement) -> Iterator[Place]:
    module = module_named(statement.module)
    for name in statement.reads:
        if module.has(name):
            yield Place(module.name, name)
            yield from _members(statement, name, home_of(Place(module.name, name)))
    for node in statement.imports:
        for alias in node.names:
            if node is statement.as_import:  # for its effect
                yield Place(module.name, bound_name(alias))
            elif origin := module.origin(node, alias):
                yield origin
                yield from _members(statement, bound_name(alias), origin)


def _members(statement: Statement, name: str, home: Place) -> Iterator[Place]:
    """If the name stands for a module: what the statement takes from it."""
    if not home.name:
        yield from (Place(home.module, each) for each in statement.attributes.get(name, [WHOLE]))


def _packages(node: ast.Import | ast.ImportFrom) -> set[str]:
    if isinstance(node, ast.Import):
        return {alias.name.partition(".")[0] for alias in node.names}
    return set() if node.level else {str(node.module).partition(".")[0]}
