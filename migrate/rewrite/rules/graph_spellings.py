"""`--jit`: other spellings for what rules write, where a graph cannot hold the usual one."""

from collections.abc import Sequence

import libcst as cst

from ...analysis import tree, values
from ...analysis.compiled import maybe_unbound
from ...analysis.indexing import BASIC
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code, Problem
from ...maps.entries import MODULE, SUPPORT
from ...phrases import phrase
from .. import syntax
from ..context import Context
from ..graphs import is_compiled, is_local, support_called
from ..registry import rule
from .own_layers import on_layer

_EMPTY = {"list": "[]", "dict": "{}"}
_ADDING_CHILDREN = ("append", "extend", "insert", "update", "add_module", "setattr")


def _argument_of(context: Context, node: Expression, name: str) -> Expression | None:
    """Of a call of this support function, which a rule wrote. Else None."""
    is_ours = support_called(context, node) == name
    return node.args[0].value if is_ours and type(node) is cst.Call else None


def _place(context: Context, original: cst.Subscript, node: Node) -> list[Expression] | None:
    """The container and the index of `ms_support.at(x)[index]`."""
    if type(node) is not cst.Subscript or not (
        container := _argument_of(context, node.value, "at")
    ):
        return None
    parts = tree.index_parts(original)
    if any(type(part) is cst.Slice for part in parts) and all(
        type(part) is cst.Slice or context.type_of(part) <= BASIC for part in parts
    ):
        return [container, _written_out(context, node.slice)]
    # A tensor that passes through `index` would leave the graph.
    items = [
        element.slice.value
        if type(element.slice) is cst.Index
        else _written_out(context, [cst.SubscriptElement(element.slice)])
        for element in node.slice
    ]
    is_single = len(items) == 1 and type(node.slice[0].comma) is not cst.Comma
    return [container, items[0] if is_single else cst.Tuple([cst.Element(i) for i in items])]


def _written_out(context: Context, elements: Sequence[cst.SubscriptElement]) -> cst.Subscript:
    return cst.Subscript(context.emit(f"{SUPPORT}.index"), elements)


@rule(wraps=True, before=[on_layer], jit=True)
def on_item(context: Context, original: cst.Subscript, updated: Expression) -> Expression:
    if not is_compiled(context, original) or context.file.is_target(original):
        return updated
    place = _place(context, original, updated)
    return context.support("get_item", *place) if place else updated


@rule(wraps=True, jit=True)
def on_item_written(context: Context, original: cst.Assign, updated: cst.Assign) -> Replacement:
    if not is_compiled(context, original) or len(updated.targets) > 1:
        return updated
    target = original.targets[0].target
    if type(target) is not cst.Subscript or not is_local(context, target.value):
        return updated
    place = _place(context, target, updated.targets[0].target)
    if not place or type(place[0]) is not cst.Name:
        return updated
    call = context.support("set_item", *place, syntax.bare(updated.value))
    return cst.Assign([cst.AssignTarget(place[0])], call, updated.semicolon)


@rule(wraps=True, jit=True)
def on_deleted(context: Context, original: cst.Del, updated: Replacement) -> Replacement:
    """The compiler has no `del`, and None frees a variable's tensor as well."""
    if not is_compiled(context, original):
        return updated
    target = original.target
    deleted = (
        [each.value for each in target.elements] if tree.is_any(target, tree.DISPLAYS) else [target]
    )
    names = [each for each in deleted if type(each) is cst.Name]
    if len(names) < len(deleted):
        context.remark(
            Code.GRAPH,
            f"{MODULE}.forward",
            Problem(phrase("the compiler has no `del`"), phrase("remove the line")),
        )
        return updated
    targets = [cst.AssignTarget(cst.Name(name.value)) for name in names]
    return cst.Assign(targets, cst.Name("None"), original.semicolon)


@rule(wraps=True, jit=True)
def on_empty_container(context: Context, original: cst.Call, updated: Expression) -> Expression:
    """A graph loses what is added to a `list()`."""
    display = _EMPTY.get(tree.dotted(original.func) or "")
    if not display or original.args or context.file.uses[id(original.func)].reaching:
        return updated
    return context.emit(display) if is_compiled(context, original) else updated


@rule(wraps=True, jit=True)
def on_called_layer(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if not is_compiled(context, original):
        return updated
    layer = _argument_of(context, updated.func, "full_layer")
    return updated.with_changes(func=context.support("for_any_input", layer)) if layer else updated


@rule(wraps=True, jit=True)
def on_field(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    """A graph has `max(x, 1)` as a plain tuple."""
    if not is_compiled(context, original):
        return updated
    found, name = context.type_of(original.value), original.attr.value
    places = {n.index(name) if name in n else None for _, n in values.details(found, "record")}
    if values.kinds(found) != {"record"} or len(places) != 1 or None in places:
        return updated
    return context.emit(f"$pair[{places.pop()}]", {"pair": updated.value})


@rule(wraps=True, jit=True)
def on_function(
    context: Context, original: cst.FunctionDef, updated: cst.FunctionDef
) -> Replacement:
    """The compiler refuses a variable that a loop or a branch may leave with no value."""
    is_block = type(updated.body) is cst.IndentedBlock
    if not (is_block and is_compiled(context, original.body)):
        return updated
    if not (names := maybe_unbound(context.file, original)):
        return updated
    targets = [cst.AssignTarget(cst.Name(name)) for name in names]
    body, start = list(updated.body.body), int(original.get_docstring() is not None)
    body.insert(start, syntax.line(cst.Assign(targets, cst.Name("None"))))
    return updated.with_changes(body=updated.body.with_changes(body=body))


@rule(wraps=True, jit=True)
def on_wrapper(
    context: Context, original: cst.FunctionDef, updated: cst.FunctionDef
) -> Replacement:
    """The compiler would follow `__wrapped__`, and leave out what the wrapper does."""
    decorators = (getattr(each.decorator, "func", None) for each in original.decorators)
    is_wrapper = any(each and context.external(each) == "functools.wraps" for each in decorators)
    if not (is_wrapper and is_compiled(context, original)):
        return updated
    link = cst.Attribute(cst.Name(updated.name.value), cst.Name("__wrapped__"))
    return [updated, syntax.line(cst.Del(link))]


@rule(wraps=True, before=[on_wrapper], jit=True)
def on_static_pass(
    context: Context, original: cst.FunctionDef, updated: cst.FunctionDef
) -> Replacement:
    """The compiler takes `construct` for a method."""
    if original.name.value != "forward":
        return updated
    cls = context.project.classes.of_method(context.file.scopes[id(original)])
    decorators = [tree.dotted(each.decorator) for each in original.decorators]
    if not (cls and cls.is_module and decorators == ["staticmethod"]):
        return updated
    uses = context.types.members.accesses.get("forward", ())
    has_self = any(tree.dotted(node) == "self" for node in tree.descendants(original))
    if has_self or any(
        cls in values.details(context.types.of(f, a.value), "class") for f, a in uses
    ):
        advice = phrase("Make it a method, and call it on an instance")
        context.remark(
            Code.GRAPH, f"{MODULE}.forward", phrase("a static pass does not compile"), advice
        )
        return updated
    parameters = updated.params
    first = "posonly_params" if parameters.posonly_params else "params"
    listed = [cst.Param(cst.Name("self")), *getattr(parameters, first)]
    return updated.with_changes(decorators=(), params=parameters.with_changes(**{first: listed}))


@rule(wraps=True, jit=True)
def on_constructor(
    context: Context, original: cst.FunctionDef, updated: cst.FunctionDef
) -> Replacement:
    """A container names the weights that are added to it alone, and a graph needs unique names."""
    if original.name.value != "__init__":
        return updated
    cls = context.project.classes.of_method(context.file.scopes[id(original)])
    is_block = type(updated.body) is cst.IndentedBlock
    if not (cls and cls.is_module and is_block and original.params.params):
        return updated
    if not any(map(_may_add_child, tree.descendants(cls.node))):
        return updated
    owner = cst.Name(original.params.params[0].name.value)
    call = cst.Call(cst.Attribute(owner, cst.Name("update_parameters_name")))
    body = [*updated.body.body, syntax.line(cst.Expr(call))]
    return updated.with_changes(body=updated.body.with_changes(body=body))


def _may_add_child(node: Node) -> bool:
    if type(node) is cst.Call:
        name = node.func.attr if type(node.func) is cst.Attribute else node.func
        return getattr(name, "value", None) in _ADDING_CHILDREN
    is_stored = type(node) is cst.AssignTarget and type(node.target) is cst.Subscript
    return is_stored or (type(node) is cst.AugAssign and type(node.target) is cst.Attribute)
