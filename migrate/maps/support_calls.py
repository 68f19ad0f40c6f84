"""The MindSpore APIs that a name of the support package can reach, read from its source."""

import ast
import functools
from collections.abc import Iterator
from dataclasses import dataclass, field

from .look_alikes import is_shared
from .platforms import TENSOR
from .support_index import support_index

_DEVICE_TESTS = ("on_cpu(", "device_target")
_GENERATOR_METHODS = ("uniform",)  # NumPy's, which draws for the package


@dataclass
class _Module:
    # What each imported name stands for: "mindspore.ops", or ".base.writes.clone" in the package.
    imports: dict[str, str] = field(default_factory=dict)
    definitions: dict[str, list[ast.AST]] = field(default_factory=dict)


@functools.cache
def apis_reached(name: str) -> frozenset[str]:
    """For any arguments, and by any method of a class. Not in code that first tests the device."""
    found, todo = set(), [f".{support_index().module_of[name]}.{name}"]
    while todo:
        if (current := todo.pop()) not in found:
            found.add(current)
            todo += _mentions(current) if current[0] == "." else ()
    return frozenset(api for api in found if api.startswith("mindspore."))


@functools.cache
def _mentions(definition: str) -> frozenset[str]:
    parts = definition[1:].split(".")
    for end in range(len(parts) - 1, 0, -1):
        if (path := ".".join(parts[:end])) in support_index().texts:
            module, name = _module(path), parts[end]
            if name in module.imports:
                return frozenset({module.imports[name]})
            nodes = module.definitions.get(name, ())
            return frozenset(found for node in nodes for found in _walk(node, path))
    return frozenset()


def _walk(node: ast.AST, path: str) -> Iterator[str]:
    if name := _dotted(node, path):
        yield name
        return
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If) and any(word in ast.unparse(node.test) for word in _DEVICE_TESTS):
        children = [*node.orelse]
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        method = node.func.attr
        if not (
            _dotted(node.func, path) or is_shared(method, True) or method in _GENERATOR_METHODS
        ):
            yield f"{TENSOR}.{method}"
    for child in children:
        yield from _walk(child, path)


def _dotted(node: ast.AST, path: str) -> str | None:
    if isinstance(node, ast.Attribute):
        owner = _dotted(node.value, path)
        return owner and f"{owner}.{node.attr}"
    if not isinstance(node, ast.Name):
        return None
    module = _module(path)
    return f".{path}.{node.id}" if node.id in module.definitions else module.imports.get(node.id)


@functools.cache
def _module(path: str) -> _Module:
    tree, module = ast.parse(support_index().texts[path]), _Module()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            module.imports |= {alias.asname or alias.name: alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            above = ["", *path.split(".")[: -node.level]] if node.level else []
            source = ".".join([*above, *filter(None, [node.module])])
            module.imports |= {a.asname or a.name: f"{source}.{a.name}" for a in node.names}
    for statement in tree.body:
        for name in _defined_by(statement):
            module.definitions.setdefault(name, []).append(statement)
    return module


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    stored = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [node.id for node in stored if isinstance(node.ctx, ast.Store)]
