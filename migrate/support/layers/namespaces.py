"""PyTorch's names where they are only known at run time: in `getattr`, `eval` and the like."""

import ast
import builtins
import functools
import importlib.util
import pydoc
import sys
import types
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from mindspore import Tensor, nn

from ..base.dispatch import cell_dispatch, dispatch, found_or, is_overridden
from ..base.unsupported import NotConverted, unsupported
from .cells import members
from .exchange import full_layer

__all__ = [
    "finds_member",
    "import_module",
    "loaded_modules",
    "locate",
    "member",
    "namespace",
    "restored",
    "with_names",
]

_PACKAGE, _INIT = "ms_support", "torch.nn.init"
_REPLACED = ("torch", "torchvision")


def _table() -> Any:
    """It is large, so it is loaded by the first lookup."""
    return __import__(_PACKAGE, fromlist=["name_table"]).name_table


def _converted(name: str) -> str | None:
    """The name under which the table has it."""
    table, (home, _, short) = _table(), name.rpartition(".")
    while name not in table.CONVERTED and home:
        if home in table.SAME_AS:
            name = f"{table.SAME_AS[home]}.{short}"
            break
        home = home.rpartition(".")[0]
    return name if name in table.CONVERTED else None


@functools.cache
def _listed(name: str) -> dict[str, None]:
    """The members that PyTorch has there, or else those that the table has."""
    table = _table()
    home = f"{table.SAME_AS.get(name, name)}."
    below = (other.removeprefix(home) for other in table.CONVERTED if other.startswith(home))
    recorded = table.MEMBERS.get(name, "").split()
    return dict.fromkeys(recorded or (rest.partition(".")[0] for rest in below))


def _find(name: str, quietly: bool = False) -> Any:
    table, (home, _, short) = _table(), name.rpartition(".")
    if known := _converted(name):
        if known in table.REVIEW and not quietly:
            warnings.warn(f"TM201 {name}: {table.REVIEW[known]}", stacklevel=3)
        return table.CONVERTED[known]()
    if name in table.MEMBERS:
        return namespace(name)
    if short in _listed(home):
        return unsupported("TM301", name)
    raise AttributeError(f"module {home!r} has no attribute {short!r}")


@functools.cache
def _initialisers() -> dict[str, str]:
    """The support package's name for each, taken before any is replaced."""
    found = {
        name: _find(f"{_INIT}.{name}") for name in _listed(_INIT) if _converted(f"{_INIT}.{name}")
    }
    return {name: function.__name__ for name, function in found.items()}


def _replace_everywhere(name: str, value: Any) -> None:
    """Libraries turn the initialisers off while they build a model whose weights they load."""
    for home, module in list(sys.modules.items()):
        if home == _PACKAGE or (home.startswith(f"{_PACKAGE}.") and name in vars(module)):
            setattr(module, name, value)


class _Namespace:
    __slots__ = ("__name__", "_added")
    __name__: str
    _added: dict[str, Any]

    def __init__(self, name: str) -> None:
        object.__setattr__(self, "__name__", name)
        object.__setattr__(self, "_added", {})

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [name for name in _listed(self.__name__) if not name.startswith("_")]
        return self._added[name] if name in self._added else _find(f"{self.__name__}.{name}")

    def __setattr__(self, name: str, value: Any) -> None:
        if self.__name__ == _INIT and name in _initialisers():
            _replace_everywhere(_initialisers()[name], value)
        elif self.__name__.startswith("torch.nn.modules.") and name in _initialisers():
            pass  # PyTorch's layers have imported it, and those here find it in `init`
        elif name in _listed(self.__name__):
            raise NotConverted(f"TM302: converted code would not see a new {self.__name__}.{name}")
        self._added[name] = value

    def __dir__(self) -> list[str]:
        return [*_listed(self.__name__), *self._added]

    @property
    def __dict__(self) -> Any:  # type: ignore[override]
        home = self.__name__
        found = {name: _find(f"{home}.{name}", quietly=True) for name in _listed(home)}
        return types.MappingProxyType(found | self._added)

    def __reduce__(self) -> tuple[Any, ...]:
        return namespace, (self.__name__,)

    def __repr__(self) -> str:
        return f"namespace({self.__name__!r})"


@functools.cache
def namespace(name: str) -> Any:
    """The conversions of the members of one of PyTorch's modules."""
    return _Namespace(name)


def loaded_modules() -> dict[str, Any]:
    """`sys.modules`, as if PyTorch had been imported."""
    names = (name for name in _table().MEMBERS if name.partition(".")[0] == "torch")
    return sys.modules | {name: namespace(name) for name in names}


def _is_replaced(package: str) -> bool:
    return package in _REPLACED and not (Path(__file__).parents[2] / "ms_deps" / package).is_dir()


def import_module(name: str, package: str | None = None) -> Any:
    full = importlib.util.resolve_name(name, package)
    if not _is_replaced(full.partition(".")[0]):
        return importlib.import_module(name, package)
    if full in _table().MEMBERS:
        return namespace(full)
    raise ModuleNotFoundError(f"TM301: no module named {full!r} was converted", name=full)


def locate(path: str, forceload: bool = False) -> Any:
    root, *steps = path.split(".")
    if not _is_replaced(root):
        return pydoc.locate(path, forceload)
    return found_or(None, functools.reduce, getattr, steps, namespace(root))


def member(owner: Any, name: str, *default: Any) -> Any:
    """`getattr`, by the name that a tensor's or a module's member has in PyTorch."""
    if default:
        return found_or(default[0], member, owner, name)
    if not isinstance(owner, Tensor | nn.Cell):
        return getattr(owner, name)
    is_tensor, table = isinstance(owner, Tensor), _table()
    full = f"torch.Tensor.{name}" if is_tensor else f"torch.nn.Module.{name}"
    if full not in table.CONVERTED or (not is_tensor and is_overridden(owner, name)):
        found = owner if is_tensor else members(owner)
        return getattr(found if is_tensor or hasattr(found, name) else full_layer(owner), name)
    if full in table.ATTRIBUTES:
        return _find(full)(owner)
    return (dispatch if is_tensor else cell_dispatch)(owner, name, _find(full))


def finds_member(owner: Any, name: str) -> bool:
    if isinstance(owner, Tensor):
        return name in _listed("torch.Tensor") or name in getattr(owner, "__dict__", ())
    return found_or(NotImplemented, member, owner, name) is not NotImplemented


class restored(types.SimpleNamespace):
    """A module of the program, or its globals, with the names that it imported from PyTorch."""

    def __init__(self, module: Any, /, *stars: str, **imported: str) -> None:
        for star in stars:
            vars(self).update(vars(namespace(star)))
        vars(self).update(module if isinstance(module, dict) else vars(module))
        vars(self).update({name: _find(full, quietly=True) for name, full in imported.items()})


def with_names(run: Callable[..., Any], /, *stars: str, **imported: str) -> Callable[..., Any]:
    """`eval` or `exec`, for text that uses PyTorch's names and those that the file imported."""

    def run_text(source: Any, *scopes: Any) -> Any:
        caller = sys._getframe(1)
        outer, inner = (*scopes, None, None)[:2]
        if outer is None:
            outer, inner = caller.f_globals, caller.f_locals if inner is None else inner
        if isinstance(source, types.CodeType):
            if stars or imported.keys() & source.co_names:
                _refuse("code that was compiled before, and uses PyTorch")
            return run(source, outer, inner)
        own = {*outer, *(inner or ()), *vars(builtins)}
        names = {n: f"{star}.{n}" for star in stars for n in _listed(star) if n not in own}
        mode = run.__name__
        parsed = ast.parse(source.lstrip() if mode == "eval" else source, "<string>", mode)
        changed = ast.fix_missing_locations(_Lookups(names | imported).visit(parsed))
        return run(compile(changed, "<string>", mode), outer, inner)

    return run_text


def _refuse(what: str) -> NoReturn:
    raise NotConverted(f"TM302: {what} cannot be converted at run time; move it into a file")


class _Lookups(ast.NodeTransformer):
    def __init__(self, names: dict[str, str]) -> None:
        self.names = names

    def _call(self, function: Any, *arguments: ast.expr) -> ast.Call:
        home = f"__import__('sys').modules[{__name__!r}]"
        found = ast.parse(f"{home}.{function.__name__}", mode="eval")
        return ast.Call(found.body, list(arguments), [])

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if not isinstance(node.ctx, ast.Load):
            self.names.pop(node.id, None)
        if node.id not in self.names:
            return node
        return self._call(_find, ast.Constant(self.names[node.id]))

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        self.generic_visit(node)
        is_read = isinstance(node.ctx, ast.Load)
        return self._call(member, node.value, ast.Constant(node.attr)) if is_read else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        if any(getattr(part, "id", None) in self.names for part in ast.walk(node)):
            _refuse("a class that uses PyTorch")
        return node

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        modules = [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        if any(name in _table().MEMBERS for name in modules or [a.name for a in node.names]):
            _refuse("text that imports PyTorch")
        return node

    visit_ImportFrom = visit_Import
