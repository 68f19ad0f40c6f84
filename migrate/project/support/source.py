"""A module of the support package, as top-level statements with the names that each one needs."""

import ast
import functools
import re
import symtable
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...maps.cache import Slot, digest
from ...maps.support_index import support_index

_OWN_CODE = Path(__file__).read_bytes()
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Place(NamedTuple):
    """A name in a module of the package. With no name, the module itself."""

    module: str
    name: str = ""


Import = ast.Import | ast.ImportFrom


class Statement:
    """It keeps only what is asked of it, so that it is quick to load from the cache."""

    def __init__(self, module: str, node: ast.stmt, above: list[str], own: list[str]) -> None:
        self.module, self.kind, self.end_line = module, type(node), node.end_lineno or node.lineno
        self.comments = "".join(above).lstrip("\n")
        self.follows_blank = above[:1] == ["\n"]
        self.code = "".join(own)
        self.is_definition = isinstance(node, _DEFINITIONS)
        nodes = list(ast.walk(node))
        self.as_import = node if isinstance(node, Import) else None
        self.imports = [each for each in nodes if isinstance(each, Import)]
        # Alone, a `from __future__` import or one of `*` may be refused. It reads no name.
        scope = symtable.symtable("" if self.as_import else self.code, module, "exec")
        self.binds = _bound(node, scope)
        # Names of the module, and built-in ones.
        quoted = (name for each in nodes for name in _quoted_in_annotation(each))
        self.reads = sorted({*_global_names(scope), *quoted})
        self.changes = _changed(nodes)
        self.attributes = _attributes(nodes)
        # The names among the arguments of each decorator that is called `register...`.
        self.registered_for = [
            {a.id for a in getattr(decorator, "args", ()) if isinstance(a, ast.Name)}
            for decorator in getattr(node, "decorator_list", ())
            if ast.unparse(decorator).lstrip("_").startswith("register")
        ]


def _bound(node: ast.stmt, scope: symtable.SymbolTable) -> list[str]:
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, Import):
        return list(map(bound_name, node.names))
    return [s.get_name() for s in scope.get_symbols() if s.is_assigned() or s.is_imported()]


def _changed(nodes: list[ast.AST]) -> set[str]:
    """Names whose objects are modified, as in `x[0] = 1`, `x.seed()` or `setattr(x, ...)`."""
    found = set()
    for node in nodes:
        if isinstance(node, ast.Subscript | ast.Attribute) and type(node.ctx) is not ast.Load:
            found.add(_subject(node))
        elif isinstance(node, ast.Expr):
            found.add(_subject(node.value))
    return found


def _attributes(nodes: list[ast.AST]) -> dict[str, list[str]]:
    """What is taken from each name that is never used as a whole."""
    uses = Counter(node.id for node in nodes if isinstance(node, ast.Name))
    taken = defaultdict(list)
    for node in nodes:
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            taken[node.value.id].append(node.attr)
    return {name: found for name, found in taken.items() if len(found) == uses[name]}


class Module:
    def __init__(self, name: str) -> None:
        self.name = name
        self.statements = list(statements_of(name, support_index().texts[name]))
        self.imported: dict[str, tuple[ast.Import | ast.ImportFrom, ast.alias]] = {}
        # What binds each name, and then what modifies its object.
        self.making: dict[str, list[Statement]] = defaultdict(list)
        self.effects: list[Statement] = []  # these come with any part of the module
        for statement in self.statements:
            self._file(statement)
        self.making = dict(self.making)

    def _file(self, statement: Statement) -> None:
        if node := statement.as_import:
            self.imported |= {bound_name(alias): (node, alias) for alias in node.names}
            if "noqa: F401" in statement.code or getattr(node, "module", "") == "__future__":
                self.effects.append(statement)
            return
        for name in statement.binds:
            self.making[name].append(statement)
        if statement.is_definition or (statement.binds and statement.kind is not ast.For):
            return
        changed = statement.changes
        if changed and changed <= self.making.keys():
            for name in changed:
                self.making[name].append(statement)
        else:
            self.effects.append(statement)

    def has(self, name: str) -> bool:
        return name in self.making or name in self.imported

    def origin(self, node: ast.Import | ast.ImportFrom, alias: ast.alias) -> Place | None:
        """What an import takes from the package. None if it is from outside."""
        if not isinstance(node, ast.ImportFrom) or not node.level:
            return None
        path = [*self.name.split(".")[: -node.level], *filter(None, [node.module])]
        if (whole := ".".join([*path, alias.name])) in support_index().texts:
            return Place(whole)
        return Place(".".join(path), alias.name)


@functools.cache
def module_named(name: str) -> Module:
    slot = Slot(f"support {name}", digest(support_index().texts[name].encode(), _OWN_CODE))
    return slot.load_or_make(lambda: Module(name))


def places_named(name: str) -> list[Place]:
    """Each definition that has this name."""
    word = re.compile(rf"\b{name}\b")
    modules = (key for key, text in support_index().texts.items() if word.search(text))
    return [Place(module, name) for module in modules if name in module_named(module).making]


def bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def statements_of(module: str, text: str) -> Iterator[Statement]:
    """Without `__all__`, which a copy has no use for."""
    lines, end = re.findall(r".*\n|.+", text), 0
    for node in ast.parse(text).body:
        start = min(part.lineno for part in (node, *getattr(node, "decorator_list", ()))) - 1
        above, end = lines[end:start], node.end_lineno or node.lineno
        if not lines[start].startswith("__all__"):
            yield Statement(module, node, above, lines[start:end])


def _global_names(scope: symtable.SymbolTable) -> Iterator[str]:
    for symbol in scope.get_symbols():
        # A class's body reads the module's name until it has bound its own.
        is_outer = symbol.is_global() or scope.get_type() == "class"
        if (is_outer and symbol.is_referenced()) or symbol.is_declared_global():
            yield symbol.get_name()
    for inner in scope.get_children():
        yield from _global_names(inner)


def _quoted_in_annotation(node: ast.AST) -> Iterator[str]:
    if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
        for part in ast.walk(annotation):
            if isinstance(part, ast.Constant) and isinstance(part.value, str):
                with suppress(SyntaxError):  # the text of a Literal
                    quoted = ast.walk(ast.parse(part.value))
                    yield from (name.id for name in quoted if isinstance(name, ast.Name))


def _subject(node: ast.expr) -> str:
    """The name at the start of `x.a[0].b()`, or of what `vars` or `setattr` is given."""
    if isinstance(node, ast.Attribute | ast.Subscript):
        return _subject(node.value)
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
        return _subject(node.args[0]) if node.func.id in ("vars", "setattr") else ""
    if isinstance(node, ast.Call):
        return _subject(node.func)
    return node.id if isinstance(node, ast.Name) else ""
