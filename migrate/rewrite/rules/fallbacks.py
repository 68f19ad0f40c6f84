"""A call that was not converted, in a `try` that is ready for it to fail, fails at once."""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Expression, Node
from ..context import Context
from ..registry import rule


@rule(wraps=True)
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """While a module loads it would be put off, and the program would miss its own fallback."""
    maker = tree.method_of(updated.func, "unsupported")
    if not (maker and id(maker.value) in context.needs):
        return updated
    if not is_guarded(context, original, "RuntimeError", "NotImplementedError"):
        return updated
    return updated.with_changes(func=cst.Attribute(updated.func, cst.Name("fail")))


def is_guarded(context: Context, node: Node, *errors: str) -> bool:
    """Whether a `try` of the same function catches one of these errors from the node."""
    catching = {*errors, "Exception", "BaseException"}
    while (parent := context.file.parent(node)) and not tree.is_any(parent, tree.FUNCTIONS):
        for handler in parent.handlers if type(parent) is cst.Try and parent.body is node else ():
            if not handler.type or catching & set(map(tree.dotted, tree.descendants(handler.type))):
                return True
        node = parent
    return False
