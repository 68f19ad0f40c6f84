"""Classes that only turn out to be modules at run time, and functions that a class holds."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.classes import Class
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...maps.entries import MODULE
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from . import modules
from .references import RENAMED_METHODS

_MESSAGE = phrase("the base is unknown until it runs, so the method has Cell's name for it too")


def _may_be_module(context: Context, cls: Class | None) -> bool:
    if cls is None or cls.serves_module or not context.project.has_torch:
        return False
    if cls.is_in_dependency and not cls.inherited_entries:
        return True  # a module that is not seen may mix it in
    return any(_has_computed_base(context, each) for each in cls.lineage)


def _has_computed_base(context: Context, cls: Class) -> bool:
    """A base that is imported from another library is not one."""
    file, names = cls.scope.file, context.project.names
    bases = (base.value for base in cls.node.bases)
    return cls.has_unknown_base and any(names.external(file, base) is None for base in bases)


@rule(wraps=True)
def on_method(context: Context, original: cst.FunctionDef, updated: cst.FunctionDef) -> Replacement:
    name = original.name.value
    if name not in RENAMED_METHODS:
        return updated
    if not _may_be_module(
        context, context.project.classes.of_method(context.file.scopes[id(original)])
    ):
        return updated
    context.remark(Code.DISPATCH, f"{MODULE}.{name}", _MESSAGE)
    alias = cst.parse_statement(f"{RENAMED_METHODS[name]} = {name}\n")
    return [updated, alias.with_changes(leading_lines=[cst.EmptyLine(indent=False)])]


@rule(before=[modules.on_attribute], named=RENAMED_METHODS)
def on_inherited(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    is_super = tree.dotted(getattr(original.value, "func", None)) == "super"
    if not is_super:
        return updated
    if not _may_be_module(context, context.project.classes.around(context.file, original)):
        return updated
    return updated.with_changes(value=context.support("members", updated.value))


@rule(named=("type",))
def on_class_from_parts(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """As in `type(name, bases, {"forward": forward})`."""
    if tree.dotted(original.func) != "type" or len(original.args) != 3:
        return updated
    if RENAMED_METHODS.keys().isdisjoint(map(_key, tree.descendants(original.args[2]))):
        return updated
    context.remark(Code.DISPATCH, MODULE, _MESSAGE)
    *others, last = updated.args
    body = context.support("with_cell_names", syntax.bare(last.value))
    return updated.with_changes(args=[*others, last.with_changes(value=body)])


def _key(node: Node) -> str | None:
    return tree.dotted(node.keyword) if type(node) is cst.Arg else tree.text_of(node)


@rule(wraps=True, under=(cst.IfExp, cst.Assign, cst.AnnAssign))
def on_held_function(
    context: Context, original: cst.Name | cst.Attribute, updated: Expression
) -> Expression:
    """PyTorch's functions are built in, so that one in a class is not given the instance."""
    file = context.file
    node: Node = original
    if updated is original:
        return updated
    while type(parent := file.parent(node)) is cst.IfExp and parent.test is not node:
        node = parent
    if not isinstance(parent, cst.Assign | cst.AnnAssign) or parent.value is not node:
        return updated
    api = context.table.find(context.external(original) or "")
    if not api or api.entry.kind != "function" or api.is_member:
        return updated
    target = parent.targets[0].target if isinstance(parent, cst.Assign) else parent.target
    if type(target) is cst.Attribute:
        is_held = values.kinds(context.type_of(target.value)) == {"class"}
    else:
        is_held = file.scope_of(parent).is_class and not _is_field(context, parent)
    return context.emit("staticmethod($function)", {"function": updated}) if is_held else updated


def _is_field(context: Context, statement: Node) -> bool:
    """The default of a dataclass goes to the instance."""
    owner = cst.ensure_type(context.file.scope_of(statement).node, cst.ClassDef)
    return type(statement) is cst.AnnAssign and bool(owner.decorators)
