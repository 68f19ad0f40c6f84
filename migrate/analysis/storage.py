"""The tensors that a model keeps, which MindSpore can overwrite where they lie."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from . import tree, values
from .history import is_seen_tracked
from .members import WEIGHTS
from .scopes import Origin, SourceFile
from .tree import Expression, Node

if TYPE_CHECKING:
    from .project import Project


def without_data(node: Expression) -> Expression:
    return node.value if type(node) is cst.Attribute and node.attr.value == "data" else node


def is_stored(project: Project, file: SourceFile, node: Expression) -> bool:
    """Whether it is a whole parameter, or a whole buffer whose write no gradient follows."""
    whole = without_data(node)
    found = project.types.of(file, whole) - values.NONE
    if found == values.GUESSED and type(whole) is cst.Attribute and whole.attr.value in WEIGHTS:
        return True  # of a layer whose class is not seen
    if values.is_tensor(found) and all(facts.parameter for facts in values.tensors(found)):
        return True
    is_quiet = whole is not node or project.history.is_untracked(file, node)
    return (is_quiet or is_in_constructor(file, node)) and owns_memory(project, file, whole)


def owns_memory(project: Project, file: SourceFile, node: Node) -> bool:
    """Whether it is an attribute of `self` that is no view, and has none that must follow it."""
    types, sharing = project.types, project.aliases.sharing
    if type(node) is not cst.Attribute or not values.is_tensor(types.of(file, node) - values.NONE):
        return False
    name, sources = node.attr.value, types.numbers.sources(file, node)
    linked = (tree.dotted(base) or "" for base in project.views.bases.values())
    if any(base.endswith(f".{name}") for base in linked):
        return False
    for where, access in types.members.accesses[name]:
        if where.is_target(access) and not types.classes.of_self(where, access.value):
            return False
    made = [b for b in sources if b.origin is not Origin.AUGMENTED]
    return bool(made) and all(
        type(b.node) in (cst.Call, cst.BinaryOperation)
        and not b.path
        and not sharing.operands(b.scope.file, b.node)
        and not sharing.may_come_from_outside(b.scope.file, b.node)
        for b in made
        if tree.literal(b.node) != "None"
    )


def keeps_own_history(project: Project, file: SourceFile, target: Node) -> bool:
    """Whether it has a gradient or a history that a write keeps, and a new tensor would lack."""
    types, history, name = project.types, project.history, tree.dotted(target)
    for member in ("grad", "requires_grad", "requires_grad_"):
        accesses = types.members.accesses.get(member, ())
        if any(where is file and tree.dotted(access.value) == name for where, access in accesses):
            return True
    if not history.is_quiet(file, target):
        return False
    use = file.uses.get(id(target))
    made = (b for b in use.reaching if b.origin is Origin.VALUE and b.node) if use else ()
    return is_seen_tracked(types, file, target) or not all(
        history.is_untracked(b.scope.file, b.node) for b in made
    )


def is_in_constructor(file: SourceFile, node: Node) -> bool:
    """Or in a method that sets first values. No gradient goes through either."""
    function = file.enclosing(node, (cst.FunctionDef,))
    return function is not None and function.name.value in ("__init__", "reset_parameters")
