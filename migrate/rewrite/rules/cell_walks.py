"""`for m in net.modules():` as `for _, m in net.cells_and_names():`, in the native style.

That passes over empty containers and enters MindSpore's recurrent layers, so the loop must pick
its layers by classes that neither concerns.
"""

import libcst as cst

from ...analysis import layers, tree, values
from ...analysis.annotations import annotated
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...maps.entries import MODULE
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..registry import rule
from . import members


@rule(before=[members.on_call], style="native", under=(cst.For,))
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if not _is_plain_walk(context, context.file.parent(original)):
        return updated
    context.remark(
        Code.BEHAVIOUR, f"{MODULE}.modules", phrase("cells_and_names gives each name too")
    )
    return updated.with_changes(
        func=syntax.renamed(cst.ensure_type(updated.func, cst.Attribute), "cells_and_names")
    )


@rule(wraps=True, style="native")
def on_loop(context: Context, original: cst.For, updated: cst.For) -> Replacement:
    if not _is_plain_walk(context, original):
        return updated
    pair = [cst.Element(cst.Name("_")), cst.Element(updated.target)]
    return updated.with_changes(target=cst.Tuple(pair, lpar=[], rpar=[]))


def _is_plain_walk(context: Context, loop: Node | None) -> bool:
    if type(loop) is not cst.For or type(call := loop.iter) is not cst.Call:
        return False
    file = context.file
    if not tree.method_of(call, "modules") or call.args or type(loop.target) is not cst.Name:
        return False
    owners = context.type_of(tree.receiver(call))
    if not (owners and all(map(layers.is_layer, owners))):
        return False
    if "modules" in context.types.members.own_names:
        return False
    if any(use.node.value == "_" for use in file.uses.values()):
        return False
    return all(_picks_by_class(context, line, loop.target.value) for line in loop.body.body)


def _picks_by_class(context: Context, branch: Node, variable: str) -> bool:
    if type(branch) is not cst.If or not _tests_class(context, branch.test, variable):
        return False
    return branch.orelse is None or _picks_by_class(context, branch.orelse, variable)


def _tests_class(context: Context, test: Expression, variable: str) -> bool:
    if type(test) is cst.BooleanOperation:
        sides = (_tests_class(context, side, variable) for side in (test.left, test.right))
        return any(sides) if type(test.operator) is cst.And else all(sides)
    if type(test) is not cst.Call or tree.dotted(test.func) != "isinstance" or len(test.args) != 2:
        return False
    subject, classes = (argument.value for argument in test.args)
    options = [item.value for item in classes.elements] if type(classes) is cst.Tuple else [classes]
    tested = values.union(annotated(context.types.classes, context.file, c) for c in options)
    return tree.dotted(subject) == variable and all(map(_is_always_listed, tested))


def _is_always_listed(atom: values.Atom) -> bool:
    if atom.kind == "made":
        return "weight" in atom.detail.members
    return atom.kind == "instance" and all(
        {entry.name for entry in cls.inherited_entries} <= {MODULE}
        and not (cls.defined("__len__") or cls.defined("__bool__"))
        for cls in atom.detail.family
    )
