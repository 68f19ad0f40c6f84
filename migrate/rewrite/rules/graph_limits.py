"""`--jit`: flag each line of a `construct` that will not compile, with what to write."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.tree import Expression, Node, Replacement, Statement
from ...findings import Code, Problem
from ...maps.compiling import load_advice, support_compiles
from ...maps.entries import MODULE, SUPPORT, TENSOR, Entry
from ...phrases import phrase
from .. import target
from ..context import Context
from ..graphs import NO_WRITE, is_compiled
from ..registry import rule

_FORWARD = f"{MODULE}.forward"
_IMPORT = Problem(
    phrase("the compiler imports nothing"), phrase("move this to the top of the file")
)
_OUTER = Problem(phrase("a graph assigns to no outer variable"), phrase("return the value"))
_SYNTAX: dict[type, Problem] = {
    cst.NamedExpr: Problem(
        phrase("the compiler has no `:=`"), phrase("assign on a line of its own")
    ),
    cst.Try: Problem(phrase("the compiler has no `try`"), phrase("test for the case with `if`")),
    cst.Yield: Problem(phrase("the compiler has no generators"), phrase("build a list")),
    cst.Match: Problem(phrase("the compiler has no `match`"), phrase("use `if`")),
    **dict.fromkeys((cst.Import, cst.ImportFrom), _IMPORT),
    **dict.fromkeys((cst.Global, cst.Nonlocal), _OUTER),
    **dict.fromkeys(
        (cst.Set, cst.SetComp), Problem(phrase("the compiler has no sets"), phrase("use a tuple"))
    ),
}


def _flag(context: Context, message: Problem, api: str = _FORWARD, at: Node | None = None) -> None:
    context.remark(Code.GRAPH, api, message, at=at)


@rule(wraps=True, jit=True)
def on_syntax(context: Context, original: Node, updated: Replacement) -> Replacement:
    if type(original) in _SYNTAX and is_compiled(context, original):
        _flag(context, _SYNTAX[type(original)])
    return updated


@rule(wraps=True, jit=True)
def on_loop(context: Context, original: cst.For | cst.While, updated: Replacement) -> Replacement:
    if original.orelse and is_compiled(context, original):
        _flag(
            context,
            Problem(phrase("the compiler has no `else` after a loop"), phrase("keep a flag")),
        )
    return updated


@rule(wraps=True, jit=True)
def on_lambda(context: Context, original: cst.Lambda, updated: Expression) -> Expression:
    around = context.file.enclosing(original, (cst.For, cst.FunctionDef))
    if type(around) is cst.For and is_compiled(context, original):
        _flag(
            context,
            Problem(
                phrase("after a lambda in a loop, a graph returns None"),
                phrase("define it above the loop"),
            ),
        )
    return updated


@rule(wraps=True, jit=True)
def on_own_call(context: Context, original: cst.FunctionDef, updated: Replacement) -> Replacement:
    if original.name.value == "__call__":
        cls = context.project.classes.of_method(context.file.scopes[id(original)])
        if cls and cls.is_module:
            _flag(
                context,
                Problem(
                    phrase("a graph does not run `__call__`"), phrase("move this into `construct`")
                ),
            )
    return updated


@rule(wraps=True, jit=True)
def on_member(context: Context, original: cst.Attribute, updated: Expression) -> Expression:
    if not is_compiled(context, original):
        return updated
    name, methods, file = original.attr.value, load_advice().methods, context.file
    if file.is_target(original) and context.project.classes.of_self(file, original.value):
        _flag(
            context,
            Problem(
                phrase("a graph keeps no attribute"),
                phrase("return the value, or assign it to a Parameter"),
            ),
        )
    elif name in methods and values.tensors(context.type_of(original.value)):
        message = Problem(phrase("this call leaves the graph and its gradients"), methods[name])
        _flag(context, message, f"{TENSOR}.{name}")
    return updated


@rule(wraps=True, jit=True)
def on_call(context: Context, original: cst.Call, updated: Expression) -> Expression:
    if not is_compiled(context, original):
        return updated
    owner = original.func.value if type(original.func) is cst.Attribute else original.func
    for cls in values.details(context.type_of(owner), "class"):
        bases = (tree.dotted(base.value) or "" for base in cls.node.bases)
        if any(base.endswith("NamedTuple") for base in bases):
            _flag(
                context,
                Problem(
                    phrase("a named tuple passes no gradient in a graph"),
                    phrase("use a plain tuple"),
                ),
            )
    if (context.external(original.func) or "").startswith(("random.", "numpy.random.")):
        _flag(
            context,
            Problem(
                phrase("a graph draws this once, as it is compiled"),
                phrase("draw with mindspore.ops"),
            ),
        )
    return updated


@rule(wraps=True, jit=True)
def on_support_names(context: Context, original: Statement, updated: Replacement) -> Replacement:
    is_inside = is_compiled(context, original)
    for need, path in target.emitted(context, updated, context.in_graph):
        name = path[1] if path[0] == SUPPORT and path[1:] else None
        if name is None:
            continue
        api = target.api_at(context, need.at)
        entry = getattr(context.table.find(api), "entry", None)
        is_layer = entry and entry.support == name and any(s.call for s in entry.samples)
        if not (is_inside or is_layer):
            continue
        if name in load_advice().assigned_back or (entry and _may_be_inplace(entry, need.at)):
            _flag(context, NO_WRITE, api, need.at)
        is_write = name[-1] == "_"  # those that compile have become `result_of`
        if is_write or not support_compiles(name):
            usual = (
                phrase("compute a new tensor")
                if is_write
                else phrase("compute it outside of construct")
            )
            advice = load_advice().support.get(name, usual)
            _flag(
                context,
                Problem(phrase("ms_support.{name} does not compile", name=name), advice),
                api,
                need.at,
            )
    return updated


def _may_be_inplace(entry: Entry, call: Node) -> bool:
    if "inplace" not in entry.signature.parameters or type(call) is not cst.Call:
        return False
    given = tree.keyword_argument(call, "inplace")
    position = list(entry.signature.parameters).index("inplace")
    given = given or next(iter(tree.positional_arguments(call)[position:]), None)
    return given is not None and tree.literal(given) != "False"
