"""A call that was not converted, in a `try` that is ready for it to fail, fails at once."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node
from ..context import Context
from ..registry import rule

_CATCHING = {"BaseException", "Exception", "RuntimeError", "NotImplementedError"}


@rule(cst.Call, wraps=True)
def on_call(context: Context, original: Node, updated: Node) -> Node:
    """While a module loads it would be put off, and the program would miss its own fallback."""
    maker = getattr(getattr(updated, "func", None), "func", None)
    is_refused = type(maker) is cst.Attribute and maker.attr.value == "unsupported"
    if not (is_refused and id(maker.value) in context.needs and _has_fallback(context, original)):
        return updated
    return updated.with_changes(func=cst.Attribute(updated.func, cst.Name("fail")))


def _has_fallback(context: Context, node: Node) -> bool:
    while (parent := context.file.parent(node)) and type(parent) not in tree.FUNCTIONS:
        if type(parent) is cst.Try and parent.body is node and any(map(_catches, parent.handlers)):
            return True
        node = parent
    return False


def _catches(handler: Node) -> bool:
    return handler.type is None or not _CATCHING.isdisjoint(
        map(tree.dotted, tree.descendants(handler.type))
    )
