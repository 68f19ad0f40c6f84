"""Remove PyTorch's imports."""

from pathlib import Path

import libcst as cst

from ...analysis import tree
from ...analysis.scopes import Binding, Imported
from ...analysis.tree import Node
from ...maps.table import BUNDLED, is_replaced
from ...report.findings import Code
from ..context import Context
from ..registry import rule
from .references import is_alias_definition, value_of


@rule(cst.Import, cst.ImportFrom, cst.Assign)
def on_import(context: Context, original: Node, updated: Node) -> Node:
    """A list takes the statement's place; it is empty if all that it imported was PyTorch's."""
    if type(original) is cst.Assign:
        return (
            _removed(context, original, []) if is_alias_definition(context, original) else updated
        )
    if type(original.names) is cst.ImportStar:
        _flag_library(context, original, [])
        imported = Imported(len(original.relative), tree.dotted(original.module) or "")
        module = context.project.names.module(context.file, imported)
        return _removed(context, original, []) if _is_torch(module) else updated
    kept, replacements = [], []
    for alias in original.names:
        binding = context.file.bindings[id(alias)]
        name, *others = context.project.names.follow(binding)
        is_gone = all(map(_is_torch, (name, *others))) or _is_mapped(context, binding)
        if not (isinstance(name, str) and is_gone):
            kept.append(alias)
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


def _is_torch(referent: object) -> bool:
    return isinstance(referent, str) and is_replaced(referent)


def _is_mapped(context: Context, binding: Binding) -> bool:
    """Whether a team's own tables convert all that the file does with this import."""
    name, *others = context.project.names.follow(binding)
    if not context.options.maps or others or not isinstance(name, str):
        return False
    used = {_whole_name(context, use.node) for use in binding.uses} or {name}
    if _must_stay_bound(context, binding):
        used.add(name)
    apis = (context.table.longest_match(each or "")[0] for each in used)
    return all(api and Path(api.entry.file).parent != BUNDLED for api in apis)


def _whole_name(context: Context, node: Node) -> str | None:
    while type(parent := context.file.parent(node)) is cst.Attribute and context.external(parent):
        node = parent
    return context.external(node)


def _removed(context: Context, original: Node, replacements: list[Node]) -> list[Node]:
    context.import_sites.append(context.file.parent(original))
    return replacements


def _must_stay_bound(context: Context, binding: Binding) -> bool:
    """As where a fallback import binds the same name, or `__all__` lists it."""
    if binding.scope.is_class or any(not context.external(use.node) for use in binding.uses):
        return True
    if binding.scope.parent is not None:
        return False
    referents = {
        found
        for other in binding.scope.bindings.get(binding.name, ())
        for found in context.project.names.follow(other)
        if not (isinstance(found, Binding) and tree.literal(found.node) == "None")
    }
    listed = (
        tree.text_of(node)
        for exported in binding.scope.bindings.get("__all__", ())
        for node in tree.descendants(exported.node)
    )
    return len(referents) > 1 and len(context.project.files) > 1 or binding.name in listed


def _flag_library(context: Context, statement: Node, kept: list[Node]) -> None:
    if type(statement) is cst.Import:
        modules = [alias.evaluated_name for alias in kept]
    else:
        modules = [] if statement.relative else [tree.dotted(statement.module) or ""]
    for module in modules:
        is_external = context.project.names.layout.locate(context.file.path, 0, module) is None
        if is_external and not is_replaced(module) and (entry := context.table.refusal_for(module)):
            context.remark(Code.LIBRARY, entry.name, entry.unsupported)
