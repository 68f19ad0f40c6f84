"""Statements that conversion has left with nothing to do, as `x = x.cpu()`. Comments stay."""

import libcst as cst

from ...analysis import tree
from ...analysis.placement import MOVES
from ...analysis.scopes import Origin
from ...analysis.tree import Expression, Node, Replacement
from .. import positions, syntax
from ..context import Context
from ..registry import rule
from . import modules

_Body = cst.SimpleStatementLine | cst.BaseSuite
_Branch = cst.If | cst.Else
_VIEWS_OF_DICT = ("items", "keys", "values")


@rule(before=[modules.on_assign])
def on_assign(context: Context, original: cst.Assign, updated: cst.Assign) -> Replacement:
    if (
        updated is original
        or len(original.targets) != 1
        or context.file.scope_of(original).is_class
    ):
        return updated  # in a class, `x = x` copies a variable from outside
    target, value = updated.targets[0].target, updated.value
    if _is_same_place(context, target, value):
        return cst.Pass(updated.semicolon)
    if type(target) is not cst.Tuple or type(value) is not cst.Tuple:
        return updated
    parts = (*target.elements, *value.elements)
    if len(target.elements) != len(value.elements) or cst.StarredElement in map(type, parts):
        return updated
    pairs = zip(target.elements, value.elements)
    kept = [(a, b) for a, b in pairs if not _is_same_place(context, a.value, b.value)]
    if not kept:
        return cst.Pass(updated.semicolon)
    names = {item.value.value for item in target.elements if type(item.value) is cst.Name}
    is_rebound = cst.NamedExpr in map(type, tree.descendants(value))
    if len(kept) == len(target.elements) or len(names) < len(target.elements) or is_rebound:
        return updated
    left, right = (_shortened(whole, items) for whole, items in zip((target, value), zip(*kept)))
    return updated.with_changes(targets=[updated.targets[0].with_changes(target=left)], value=right)


def _shortened(display: cst.Tuple, items: tuple[cst.BaseElement, ...]) -> Expression:
    if len(items) == 1:
        return syntax.fitted(items[0].value, None)
    last = items[-1].with_changes(comma=display.elements[-1].comma)
    return display.with_changes(elements=[*items[:-1], last])


def _is_same_place(context: Context, target: Expression, value: Expression) -> bool:
    if type(target) is not type(value) or type(target) not in (
        cst.Name,
        cst.Attribute,
        cst.Subscript,
    ):
        return False
    is_same = tree.code_of(syntax.bare(target)) == tree.code_of(syntax.bare(value))
    return is_same and tree.is_pure(target) and not _may_run_code(context, target)


def _may_run_code(context: Context, place: Expression) -> bool:
    """Whether one of the project's own properties or hooks may see the assignment."""
    if type(place) is cst.Name:
        return False
    names = (place.attr.value, "__setattr__") if type(place) is cst.Attribute else ("__setitem__",)
    defined = (
        cls.scope.bindings.get(name, ()) for cls in context.project.classes for name in names
    )
    return any(binding.origin is Origin.FUNCTION for found in defined for binding in found)


@rule()
def on_expression(context: Context, original: cst.Expr, updated: cst.Expr) -> Replacement:
    is_left_over = tree.method_of(original.value, *MOVES) and tree.is_pure(updated.value)
    return cst.Pass(updated.semicolon) if is_left_over else updated


@rule(wraps=True)
def on_line(
    context: Context, original: cst.SimpleStatementLine, updated: cst.SimpleStatementLine
) -> Replacement:
    """Part of a line stays as `pass`, since verify pairs its statements by their number."""
    return updated.with_changes(body=[]) if _only_passes(original, updated) else updated


def _only_passes(original: _Body, updated: _Body) -> bool:
    is_new = updated is not original and cst.Pass not in map(type, original.body)
    return is_new and set(map(type, updated.body)) == {cst.Pass}


@rule(wraps=True)
def on_if(context: Context, original: cst.If, updated: cst.If) -> Replacement:
    if type(context.file.parent(original)) is cst.If:
        return updated
    trimmed = _trimmed(context, original, updated)
    return _vacant_line(context, updated) if trimmed is None else trimmed


def _trimmed(context: Context, original: _Branch, updated: _Branch) -> _Branch | None:
    """A branch and those after it, less the empty ones at the end."""
    if updated is original:
        return updated
    if type(original) is cst.If and type(updated) is cst.If and original.orelse and updated.orelse:
        rest = _trimmed(context, original.orelse, updated.orelse)
        if (
            rest is None
            and not _is_idle(context, original, updated)
            and _comments(context, updated.orelse)
        ):
            return updated
        if rest is not None or not _is_idle(context, original, updated):
            return updated if rest is updated.orelse else updated.with_changes(orelse=rest)
    return None if _is_idle(context, original, updated) else updated


def _is_idle(context: Context, original: _Branch | cst.For, updated: _Branch | cst.For) -> bool:
    """Whether a branch or a loop has lost its body, and has no test that does something."""
    test, block = getattr(original, "test", None), updated.body
    if type(block) is cst.SimpleStatementSuite:
        is_empty = _only_passes(original.body, block)
    else:
        is_empty = all(map(syntax.is_vacant, block.body))
    imports = (site for site in context.import_sites if context.file.parent(site) is original.body)
    if not is_empty or any(imports):  # MindSpore's imports may go there
        return False
    return test is None or context.project.placement.has_no_effect(context.file, test)


@rule(wraps=True)
def on_loop(context: Context, original: cst.For, updated: cst.For) -> Replacement:
    """As in `for key in batch.keys(): batch[key] = batch[key].to(device)`."""
    member = original.iter.func if type(original.iter) is cst.Call else None
    if original.orelse or type(member) is not cst.Attribute:
        return updated
    if member.attr.value not in _VIEWS_OF_DICT or not tree.is_pure(member):
        return updated
    file = context.file
    start, end = file.spans[id(original)]
    bindings = [file.bindings.get(id(node)) for node in tree.descendants(original.target)]
    uses = (use for binding in bindings if binding for use in binding.uses)
    if _is_idle(context, original, updated) and all(start <= use.order <= end for use in uses):
        return _vacant_line(context, updated)
    return updated


def _comments(context: Context, node: Node) -> list[str]:
    return positions.comments_in(node, context.file.module)


def _vacant_line(context: Context, statement: cst.If | cst.For) -> tree.Line:
    line = cst.SimpleStatementLine([], leading_lines=statement.leading_lines)
    inner = _comments(context, statement.with_changes(leading_lines=()))
    return syntax.with_comments_above(line, inner)
