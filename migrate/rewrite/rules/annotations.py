"""Annotations in quotes, which `typing.get_type_hints` and its users evaluate."""

import libcst as cst

from ...analysis import tree
from ...analysis.scopes import Scope
from ...analysis.tree import Expression, Node
from ...maps.table import is_replaced
from .. import syntax
from ..class_tests import only_names_type
from ..context import Context
from ..registry import rule
from .references import value_of, without_parameters

_HOLDING_TEXT = ("Literal", "Annotated")


@rule(under=(cst.Annotation, cst.BinaryOperation, cst.Element, cst.Index))
def on_quoted(
    context: Context, original: cst.SimpleString, updated: cst.SimpleString
) -> Expression:
    if not only_names_type(context, original):
        return updated
    if _is_plain_text(context, original):
        return updated
    try:
        parsed = cst.parse_expression((tree.text_of(original) or "").strip())
    except cst.ParserSyntaxError:
        return updated
    scope = context.file.scope_of(original)

    def converted(node: Node) -> Node:
        if name := _library_name(context, scope, tree.dotted(node)):
            return syntax.fitted(value_of(context, name, original), None)
        return without_parameters(context, syntax.map_children(node, converted))

    if (expression := converted(parsed)) is parsed:
        return updated
    text = tree.code_of(expression)
    is_safe = original.quote[0] not in text and "\n" not in text
    quoted = cst.SimpleString(f"{original.quote}{text}{original.quote}" if is_safe else repr(text))
    context.quoted[id(quoted)] = quoted, expression
    return quoted


def _is_plain_text(context: Context, node: Expression) -> bool:
    """As in `Literal["nn"]`, or the notes of `Annotated`."""
    generic = context.file.enclosing(node, (cst.Subscript,))
    if generic is None:
        return False
    name = (tree.dotted(generic.value) or "").rpartition(".")[2]
    return name in _HOLDING_TEXT and (name == "Literal" or tree.index_parts(generic)[0] is not node)


def _library_name(context: Context, scope: Scope | None, dotted: str | None) -> str | None:
    if dotted is None:
        return None
    root, *path = dotted.split(".")
    while scope and root not in scope.bindings:
        scope = scope.parent
    names = context.project.names
    found = names.follow(scope.bindings[root][0]) if scope else []
    for step in path:
        found = [member for owner in found for member in names.member(owner, step)]
    return found[0] if found and isinstance(found[0], str) and is_replaced(found[0]) else None
