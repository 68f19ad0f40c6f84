"""Code that waits for PyTorch's RuntimeError or IndexError, where MindSpore raises another."""

import libcst as cst

from ...analysis import tree
from ...analysis.scopes import Binding
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...phrases import phrase
from ..context import Context
from ..registry import rule

_RAISED_BY_PYTORCH = {"RuntimeError", "IndexError", "OutOfMemoryError"}
_RAISED_BY_MINDSPORE = {"ValueError", "TypeError"}
_EXPECTING = ("raises", "assertRaises", "assertRaisesRegex", "assertRaisesRegexp", "suppress")
_POSITIONS = {**dict.fromkeys(_EXPECTING, 0), "isinstance": 1}  # of the classes, in a call
_MESSAGE = phrase("MindSpore raises ValueError or TypeError for many of these faults")


@rule()
def on_handler(
    context: Context, original: cst.ExceptHandler, updated: cst.ExceptHandler
) -> Replacement:
    statement = cst.ensure_type(context.file.parent(original), cst.Try)
    position = next(i for i, handler in enumerate(statement.handlers) if handler is original)
    own, *later = (_classes(handler.type) for handler in statement.handlers[position:])
    is_in_the_way = own & _RAISED_BY_MINDSPORE and _RAISED_BY_PYTORCH & set().union(*later)
    if not (own & _RAISED_BY_PYTORCH or is_in_the_way) or not _may_compute(context, statement.body):
        return updated
    context.remark(Code.BEHAVIOUR, "torch", _MESSAGE)
    return updated.with_changes(
        type=_call_with(context, "caught", updated.type),
        whitespace_after_except=cst.SimpleWhitespace(" "),
    )


@rule(wraps=True, named=_POSITIONS)
def on_expectation(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    position = _POSITIONS.get(tree.word_of(original) or "")
    if position is None or len(original.args) <= position or original.args[position].star:
        return updated
    if not _classes(original.args[position].value) & _RAISED_BY_PYTORCH:
        return updated
    if not _may_compute(context, context.file.statement_of(original)):
        return updated
    context.remark(Code.BEHAVIOUR, "torch", _MESSAGE)
    arguments = list(updated.args)
    expected = _call_with(context, "expected", arguments[position].value)
    arguments[position] = arguments[position].with_changes(value=expected)
    return updated.with_changes(args=arguments)


def _items(node: Expression | None) -> list[Expression]:
    if type(node) is cst.Tuple and all(type(item) is cst.Element for item in node.elements):
        return [item.value for item in node.elements]
    return [node] if node else []


def _classes(node: Expression | None) -> set[str]:
    return {(tree.dotted(item) or "").rpartition(".")[2] for item in _items(node)}


def _call_with(context: Context, function: str, classes: Expression | None) -> cst.Call:
    return context.support(function, *_items(classes))


def _may_compute(context: Context, block: Node | None) -> bool:
    """Whether a tensor's operation may run in it, or in something that it calls."""
    if context.imports_torch:
        return True
    for node in tree.descendants(block):
        kinds = {atom.kind for atom in context.type_of(node)} if type(node) is cst.Name else set()
        if kinds & {"tensor", "module", "made", "instance"}:
            return True
        called = (
            context.project.names.referents(context.file, node.func)
            if type(node) is cst.Call
            else ()
        )
        if any(
            isinstance(found, Binding) and context.project.reach.imports_torch(found.scope.file)
            for found in called
        ):
            return True
    return False
