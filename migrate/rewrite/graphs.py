"""`--jit`: which of an entry's spellings to take, by the record of those that compile."""

import libcst as cst

from ..analysis import tree
from ..analysis.tree import Expression, Node
from ..findings import Code, Problem
from ..maps.compiling import load_advice, load_record, support_compiles
from ..maps.entries import SUPPORT, Api
from ..phrases import phrase
from .context import Context

NO_WRITE = Problem(
    phrase("a graph makes a new tensor here"),
    phrase("check that no other name reads the old one afterwards"),
)


def is_compiled(context: Context, node: Node | None) -> bool:
    """Whether `--jit` was given, and a `construct` may run the node."""
    while context.options.jit and (node := context.file.enclosing(node, (cst.FunctionDef,))):
        if id(node) in context.project.compiled:
            return True
    return False


def is_local(context: Context, node: Expression) -> bool:
    """Whether it names a variable of its own function, which may so be assigned."""
    use = context.file.uses.get(id(node))
    return bool(use and use.reaching and all(b.scope is use.scope for b in use.reaching))


def support_called(context: Context, node: Expression) -> str | None:
    """The support function, if the node is a call of one that a rule wrote."""
    function = tree.method_of(node)
    need = context.needs.get(id(function.value)) if function else None
    return function.attr.value if function and need and need.module == SUPPORT else None


def avoids(context: Context, api: Api) -> bool:
    """Whether the support compiles, and MindSpore's own spelling does not."""
    return _fails(context, api) and support_compiles(api.entry.support or "")


def check_native(context: Context, api: Api) -> None:
    if _fails(context, api) and api.short_name not in load_advice().methods:
        message = phrase("MindSpore's spelling does not compile, or is wrong in a graph")
        context.remark(Code.GRAPH, api.name, message, phrase("Write it with other operations"))


def _fails(context: Context, api: Api) -> bool:
    if api.entry.kind == "layer":
        return context.options.jit and api.entry.name in load_record().native_fails
    return is_compiled(context, context.at) and api.name in load_record().native_fails
