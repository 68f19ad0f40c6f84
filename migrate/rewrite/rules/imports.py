"""Remove PyTorch's imports."""

import sys

import libcst as cst

from ...analysis import tree
from ...analysis.names import is_none
from ...analysis.scopes import Binding, Imported
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...maps import torch_names
from ...maps.table import is_replaced
from .. import syntax
from ..context import Context
from ..registry import rule
from .fallbacks import is_guarded
from .references import is_alias_definition, value_of


@rule()
def on_alias(context: Context, original: cst.Assign, updated: cst.Assign) -> Replacement:
    return _removed(context, original, []) if is_alias_definition(context, original) else updated


@rule()
def on_import(context: Context, original: tree.Import, updated: tree.Import) -> Replacement:
    """A list takes the statement's place; it is empty if all that it imported was PyTorch's."""
    if isinstance(original.names, cst.ImportStar):
        assert isinstance(original, cst.ImportFrom)
        _flag_library(context, original, [])
        imported = Imported(len(original.relative), tree.dotted(original.module) or "")
        module = context.project.names.module(context.file, imported)
        return _removed(context, original, []) if _is_torch(module) else updated
    kept = []
    replacements: list[Node] = []
    for alias in original.names:
        binding = context.file.bindings[id(alias)]
        found = context.project.names.follow(binding)
        name, *others = [each for each in found if not is_none(each)] or found
        is_gone = all(map(_is_torch, (name, *others))) or _is_mapped(context, binding)
        if package := _package_of_mapped(context, original, alias):
            bare = cst.Import([cst.ImportAlias(cst.Name(package))])
            replacements += [] if is_gone else [bare]
        elif not (isinstance(name, str) and is_gone):
            kept.append(alias)
        elif _fails_in_pytorch(context, original, alias):
            problem = syntax.string(f"PyTorch has no {name}")
            replacements.append(
                cst.Raise(cst.Call(cst.Name("ModuleNotFoundError"), [cst.Arg(problem)]))
            )
        elif _must_stay_bound(context, binding):
            target = cst.AssignTarget(cst.Name(binding.name))
            replacements.append(cst.Assign([target], value_of(context, name, None)))
    if kept:
        _flag_library(context, original, kept)
    if len(kept) == len(original.names):
        return updated
    if kept:
        kept[-1] = kept[-1].with_changes(comma=original.names[-1].comma)
        replacements.insert(
            0, original.with_changes(names=kept, semicolon=cst.MaybeSentinel.DEFAULT)
        )
    return _removed(context, original, replacements)


def _fails_in_pytorch(context: Context, statement: tree.Import, alias: cst.ImportAlias) -> bool:
    """Whether the program expects that this import may fail, and it does."""
    module = "" if isinstance(statement, cst.Import) else f"{tree.dotted(statement.module)}."
    name = module + alias.evaluated_name
    is_tried = is_guarded(context, statement, "ImportError", "ModuleNotFoundError")
    return is_tried and torch_names.is_absent(context.table, name)


def _is_torch(referent: object) -> bool:
    return isinstance(referent, str) and is_replaced(referent)


def _is_mapped(context: Context, binding: Binding) -> bool:
    """Whether the tables convert all that the file does with this import of another library."""
    name, *others = context.project.names.follow(binding)
    if others or not isinstance(name, str) or name.partition(".")[0] in sys.stdlib_module_names:
        return False
    if not (name in context.table.prefixes or context.table.find(name)):
        return False
    used = {_whole_name(context, use.node) for use in binding.uses}
    is_for_torch = context.table.refusal_for(name) and context.table.members_of(name)
    if _must_stay_bound(context, binding) or not (used or is_for_torch):
        used.add(name)
    return all(context.table.longest_match(each or "")[0] for each in used)


def _package_of_mapped(context: Context, statement: Node, alias: cst.ImportAlias) -> str | None:
    """For `import safetensors.torch`, whose package may serve on when the module is converted."""
    module, table = alias.evaluated_name, context.table
    if type(statement) is not cst.Import or alias.asname or "." not in module:
        return None
    if is_replaced(module) or not table.members_of(module):
        return None
    if context.project.names.layout.locate(context.file.path, 0, module) is not None:
        return None
    uses = context.file.bindings[id(alias)].uses
    used = (f"{_whole_name(context, use.node)}." for use in uses)
    is_needed = any(n.startswith(f"{module}.") and not table.longest_match(n)[0] for n in used)
    return None if is_needed else module.partition(".")[0]


def _whole_name(context: Context, node: Expression) -> str | None:
    while type(parent := context.file.parent(node)) is cst.Attribute and context.external(parent):
        node = parent
    return context.external(node)


def _removed(context: Context, original: Node, replacements: list[Node]) -> list[Node]:
    context.import_sites.append(context.file.parents[id(original)])
    return replacements


def _must_stay_bound(context: Context, binding: Binding) -> bool:
    """As where a fallback import binds the same name, or `__all__` lists it."""
    if binding.scope.is_class or any(not context.external(use.node) for use in binding.uses):
        return True
    if binding.scope.parent is not None:
        return False
    if context.project.names.is_within_package(binding):
        return True  # its callers may ask for it by a computed name
    if (
        context.file.path.name == "__init__.py"
        and not binding.uses
        and _is_exported(context, binding)
    ):
        return True
    referents = {
        found
        for other in binding.scope.bindings.get(binding.name, ())
        for found in context.project.names.follow(other)
        if not is_none(found)
    }
    listed = (
        tree.text_of(node)
        for exported in binding.scope.bindings.get("__all__", ())
        for node in tree.descendants(exported.node)
    )
    return len(referents) > 1 and len(context.project.files) > 1 or binding.name in listed


def _is_exported(context: Context, binding: Binding) -> bool:
    """A package passes a class or a function on to callers that may be outside the project."""
    api = context.table.find(str(context.project.names.follow(binding)[0]))
    return bool(api and api.entry.support and not api.entry.review)


def _flag_library(context: Context, statement: tree.Import, kept: list[cst.ImportAlias]) -> None:
    if isinstance(statement, cst.Import):
        modules = [alias.evaluated_name for alias in kept]
    else:
        home = tree.dotted(statement.module) or ""
        members = [f"{home}.{alias.evaluated_name}" for alias in kept]
        named = [name for name in members if name in context.table.namespaces]
        modules = [] if statement.relative else [home, *named]
    layout = context.project.names.layout
    for module in modules:
        if layout.locate(context.file.path, 0, module) is None and not is_replaced(module):
            if problem := context.table.library_problem(module, layout.left_out):
                context.remark(Code.LIBRARY, *problem)
