"""PyTorch's names in text: `eval`, `exec`, `globals()[name]` and imports by a string."""

import re

import libcst as cst

from ...analysis import tree
from ...analysis.names import IMPORTERS, ProjectModule
from ...analysis.scopes import Imported, Scope
from ...analysis.tree import Expression, Node
from ...findings import Code
from ...maps import torch_names
from ...maps.entries import SUPPORT
from ...maps.table import REPLACED_PACKAGES, is_replaced
from ...phrases import clauses, phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from . import lookups

_LOCATOR = "pydoc.locate"
_IMPORTING = {name.rpartition(".")[2] for name in (*IMPORTERS, _LOCATOR, "__import__")}
_FOUND_LATE = phrase("PyTorch's names are converted at run time, and one with no conversion raises")


@rule(named=("eval", "exec"))
def on_eval(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if tree.dotted(original.func) not in ("eval", "exec") or not _is_builtin(
        context, original.func
    ):
        return updated
    if not original.args:
        return updated
    stars, names = _imported(context, context.file.scope_of(original))
    if not (stars or names):
        return updated
    given = (node for argument in original.args[1:2] for node in tree.descendants(argument))
    if original.args[1:] and not {"globals", "None"} & set(map(tree.dotted, given)):
        stars, names = [], {}  # the text sees only what it is handed
    if (text := tree.text_of(original.args[0].value)) is not None:
        names = {name: names[name] for name in re.findall(r"\w+", text) if name in names}
        if not (stars or names or "." in text):
            return updated
    context.remark(
        Code.BEHAVIOUR,
        "torch",
        clauses(_FOUND_LATE, phrase("operators in the text are MindSpore's")),
    )
    return updated.with_changes(
        func=_with_imported(context, "with_names", updated.func, stars, names)
    )


@rule(wraps=True, under=(cst.Arg, cst.Attribute))
def on_searched_module(
    context: Context, original: cst.Name | cst.Attribute | cst.Subscript, updated: Expression
) -> Expression:
    """As in `getattr(losses, name)`, where losses.py has lost its `from torch.nn import L1Loss`."""
    scope = _scope_of_module(context, original) if _is_searched(context, original) else None
    return _restored(context, scope, updated) if scope else updated


@rule(wraps=True, named=("globals",))
def on_globals(context: Context, original: cst.Call, updated: Expression) -> Expression:
    if tree.dotted(original.func) != "globals" or not _is_read_by_key(context, original):
        return updated
    whole = _restored(context, context.file.scope, updated)
    return updated if whole is updated else context.emit("vars($module)", {"module": whole})


def _restored(context: Context, scope: Scope, module: Expression) -> Expression:
    stars, names = _imported(context, scope)
    names = {name: full for name, full in names.items() if context.table.find(full)}
    if not (stars or names):
        return module
    context.remark(Code.BEHAVIOUR, "torch", _FOUND_LATE)
    return _with_imported(context, "restored", syntax.bare(module), stars, names)


def _is_read_by_key(context: Context, node: Expression) -> bool:
    parent = context.file.parent(node)
    if type(parent) is cst.Attribute:
        return parent.attr.value in ("get", "items", "keys", "values")
    is_read = type(parent) is cst.Subscript and not context.file.is_target(parent)
    return is_read or type(parent) is cst.ComparisonTarget


def _is_searched(context: Context, node: Expression) -> bool:
    if type(parent := context.file.parent(node)) is cst.Attribute:
        return parent.attr.value == "__dict__" and _is_read_by_key(context, parent)
    if (call := context.file.call_given(node)) is None:
        return False
    function = tree.dotted(call.func)
    return function in ("getattr", "hasattr") or (
        function == "vars" and _is_read_by_key(context, call)
    )


def _scope_of_module(context: Context, node: Expression) -> Scope | None:
    if type(node) is cst.Subscript and context.external(node.value) == "sys.modules":
        return context.file.scope if tree.dotted(tree.index_parts(node)[0]) == "__name__" else None
    found = context.project.names.referents(context.file, node)
    return _scope_at(context, found[0]) if found else None


def _scope_at(context: Context, module: object) -> Scope | None:
    names = context.project.names
    path = names.layout.files.get(module.location) if isinstance(module, ProjectModule) else None
    return names.files[path].scope if path and path in names.files else None


def _imported(
    context: Context, scope: Scope | None, seen: tuple[Scope, ...] = ()
) -> tuple[list[str], dict[str, str]]:
    """PyTorch's namespaces that the scope sees whole, and what its names stand for in PyTorch."""
    if scope is None or scope in seen:
        return [], {}
    stars, names = _imported(context, scope.parent, seen)
    for imported in scope.star_imports:
        module = context.project.names.module(scope.file, imported)
        if isinstance(module, str):
            stars += [module] * is_replaced(module)
        else:
            more_stars, more_names = _imported(context, _scope_at(context, module), (*seen, scope))
            stars, names = stars + more_stars, names | more_names
    for name, bindings in () if scope.is_class else scope.bindings.items():
        found = context.project.names.follow(bindings[0])[0]
        names.pop(name, None)
        is_lost = not context.project.names.is_within_package(bindings[0])
        if isinstance(found, str) and is_replaced(found) and is_lost:
            names[name] = found
    return list(dict.fromkeys(stars)), names


def _with_imported(
    context: Context, function: str, first: Expression, stars: list[str], names: dict[str, str]
) -> cst.Call:
    call = context.support(function, first, *map(syntax.string, stars))
    named = [syntax.argument(syntax.string(names[name]), name) for name in sorted(names)]
    return call.with_changes(args=[*call.args, *named])


def _is_builtin(context: Context, name: Expression) -> bool:
    return not context.project.names.referents(context.file, name)


@rule(before=[lookups.on_call], named=_IMPORTING)
def on_import_by_string(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    function = context.external(original.func) or tree.dotted(original.func)
    if function not in (*IMPORTERS, _LOCATOR, "__import__") or not original.args:
        return updated
    if context.external(original):
        return updated  # it is an import by other means
    name = tree.text_of(original.args[0].value)
    if function == _LOCATOR:
        is_foreign = not _may_name_torch(original.args[0].value)
        return (
            updated if is_foreign else updated.with_changes(func=context.emit(f"{SUPPORT}.locate"))
        )
    if name and name.startswith(".") and original.args[1:]:  # relative to a package
        is_torch = is_replaced(tree.text_of(original.args[1].value) or "")
        importer = context.emit(f"{SUPPORT}.import_module")
        return updated.with_changes(func=importer) if is_torch else updated
    if name is None:
        if function != IMPORTERS[0] or not _may_name_torch(original.args[0].value):
            return updated
        context.remark(Code.BEHAVIOUR, "torch", _FOUND_LATE)
        return updated.with_changes(func=context.emit(f"{SUPPORT}.import_module"))
    if context.project.names.module(context.file, Imported(0, name)) != name or not is_replaced(
        name
    ):
        return updated
    context.remark(Code.BEHAVIOUR, name, _FOUND_LATE)
    is_top = function == "__import__" and len(original.args) == 1
    return context.support(
        "import_module", syntax.string(name.partition(".")[0] if is_top else name)
    )


def _may_name_torch(name: Node | None) -> bool:
    """Not where the text starts with something else, as in `"models." + name`."""
    while isinstance(name, cst.BinaryOperation | cst.Call):
        name = (
            name.left
            if isinstance(name, cst.BinaryOperation)
            else getattr(name.func, "value", None)
        )
    if type(name) is cst.FormattedString and type(name.parts[0]) is cst.FormattedStringText:
        return name.parts[0].value.startswith(REPLACED_PACKAGES)
    text = tree.text_of(name)
    return not text or text == "." or text.startswith((*REPLACED_PACKAGES, "{", "%"))


@rule()
def on_loaded_module(
    context: Context, original: cst.Comparison, updated: cst.Comparison
) -> Expression:
    """As in `"torch" in sys.modules`."""
    if context.external(original.comparisons[0].comparator) != "sys.modules":
        return updated
    if (name := tree.text_of(original.left)) is not None:
        return updated.with_changes(left=syntax.string("mindspore")) if name == "torch" else updated
    if not context.imports_torch or not _may_name_torch(original.left):
        return updated
    if _lists_torch_modules(context):
        first = updated.comparisons[0].with_changes(comparator=context.support("loaded_modules"))
        updated = updated.with_changes(comparisons=[first, *updated.comparisons[1:]])
    return updated.with_changes(left=context.support("successor_of", syntax.bare(updated.left)))


@rule()
def on_taken_module(
    context: Context, original: cst.Subscript | cst.Call, updated: cst.Subscript | cst.Call
) -> Expression:
    """As in `sys.modules["torch"]`."""
    owner = context.external(original.func if isinstance(original, cst.Call) else original.value)
    if owner not in ("sys.modules", "sys.modules.get") or context.file.is_target(original):
        return updated
    keys = (
        [item.value for item in original.args]
        if isinstance(original, cst.Call)
        else tree.index_parts(original)
    )
    name = tree.text_of(keys[0]) if keys else ""
    if name is None and tree.dotted(keys[0]) != "__name__" and _lists_torch_modules(context):
        context.remark(Code.BEHAVIOUR, "torch", _FOUND_LATE)
        modules = context.support("loaded_modules")
        if type(original) is cst.Subscript:
            return updated.with_changes(value=modules)
        return updated.with_changes(func=cst.Attribute(modules, cst.Name("get")))
    if not (name and is_replaced(name) and torch_names.is_module(context.table, name)):
        return updated
    context.remark(Code.BEHAVIOUR, name, _FOUND_LATE)
    return context.support("namespace", syntax.string(name))


def _lists_torch_modules(context: Context) -> bool:
    """Whether one of the file's strings names a module below `torch`."""
    texts = (tree.text_of(node) or "" for node in context.file.nodes[cst.SimpleString])
    return any(t.startswith("torch.") and torch_names.is_module(context.table, t) for t in texts)
