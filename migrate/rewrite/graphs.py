"""`--jit`: which of an entry's spellings to take, by the record of those that compile."""

import libcst as cst

from ..analysis.tree import Node
from ..maps.compiling import load_advice, load_record, support_compiles
from ..maps.entries import Api
from ..report.findings import Code
from .context import Context


def is_compiled(context: Context, node: Node) -> bool:
    """Whether `--jit` was given, and a `construct` may run the node."""
    while context.options.jit and (node := context.file.enclosing(node, (cst.FunctionDef,))):
        if id(node) in context.project.compiled:
            return True
    return False


def avoids(context: Context, api: Api) -> bool:
    """Whether the support compiles, and MindSpore's own spelling does not."""
    return _fails(context, api) and support_compiles(api.entry.support or "")


def check_native(context: Context, api: Api) -> None:
    if _fails(context, api) and api.short_name not in load_advice().methods:
        message = "MindSpore's spelling does not compile, or is wrong in a graph"
        context.remark(Code.GRAPH, api.name, message, "Write it with other operations")


def _fails(context: Context, api: Api) -> bool:
    if api.entry.kind == "layer":
        return context.options.jit and api.entry.name in load_record().native_fails
    return is_compiled(context, context.at) and api.name in load_record().native_fails
