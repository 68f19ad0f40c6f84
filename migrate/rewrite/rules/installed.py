"""Code that asks whether a package is installed, and in which version."""

import libcst as cst

from ...analysis import tree
from ...analysis.layout import is_dependency
from ...analysis.names import ProjectModule
from ...analysis.scopes import Imported
from ...analysis.tree import Expression
from ...findings import Code
from ...maps import torch_names
from ...maps.entries import SUPPORT
from ...maps.table import is_replaced
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from . import lookups

_FIND, _VERSION = "find_spec", "package_version"
_SUPPORT_FOR = {
    "importlib.util.find_spec": _FIND,
    "pkgutil.find_loader": _FIND,
    **{
        f"{module}.{function}": f"package_{function}"
        for module in ("importlib.metadata", "importlib_metadata")
        for function in ("distribution", "metadata", "version")
    },
}
_ASKING = {"get_distribution", *(name.rpartition(".")[2] for name in _SUPPORT_FOR)}
_ANSWER = phrase(
    "PyTorch counts as installed, and a package that needs it only if it was converted too"
)


@rule(before=[lookups.on_call], named=_ASKING)
def on_question(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    function = context.external(original.func) or ""
    name = tree.text_of(original.args[0].value) if original.args else ""
    is_torch = name == "torch" and function == "pkg_resources.get_distribution"
    support = "package_distribution" if is_torch else _SUPPORT_FOR.get(function)
    if support is None or name == "" or (name or "").startswith("."):
        return updated
    module = name and context.project.names.module(context.file, Imported(0, name))
    if name and module == name and is_replaced(name):
        if support == _FIND and torch_names.is_absent(context.table, name):
            return cst.Name("None")
        if support == _FIND:
            return updated.with_changes(args=[syntax.argument(syntax.string("mindspore"))])
        if name != "torch":
            return updated
        if support == _VERSION:
            return context.emit(f"str({SUPPORT}.torch_version)")
    elif not is_dependency(context.file.path):
        is_converted = isinstance(module, ProjectModule) and module.dependency
        if not (is_converted or (name is None and context.project.has_torch)):
            return updated
    context.remark(Code.BEHAVIOUR, function, _ANSWER)
    return updated.with_changes(func=context.emit(f"{SUPPORT}.{support}"))
