"""not moved to the host to be kept there, while the original may change"""

import libcst as cst

from ...analysis import tree
from ...analysis.tree import Node
from ..when import Subject

_VIEWS = ("data", "detach", "float", "contiguous")
_HOLDERS = (cst.DictComp, cst.ListComp, cst.DictElement, cst.Return)


def holds(subject: Subject) -> bool:
    context, call = subject.context, subject.call
    if type(call) is not cst.Call or subject.node is None or context.options.target == "cpu":
        return True
    if not _goes_to_host(call) or not _is_kept(subject, call):
        return True
    return context.project.aliases.is_private(context.file, subject.node)


def _goes_to_host(call: cst.Call) -> bool:
    if type(call.func) is cst.Attribute and call.func.attr.value == "cpu":
        return True
    given = (argument.value for argument in call.args)
    texts = (tree.text_of(n.args[0].value if type(n) is cst.Call and n.args else n) for n in given)
    return "cpu" in texts


def _is_kept(subject: Subject, node: Node | None) -> bool:
    file = subject.context.file
    parent = file.parent(node)
    if type(parent) is cst.Attribute and parent.attr.value in _VIEWS:
        return _is_kept(subject, file.call_of(parent) or parent)
    if type(parent) is cst.Element:
        return _is_kept(subject, file.parent(parent))
    if type(parent) is cst.Arg:
        called = getattr(file.parent(parent), "func", None)
        return type(called) is cst.Attribute and called.attr.value == "append"
    if type(parent) is cst.Assign:
        return tree.code_of(parent.targets[0].target) != tree.code_of(subject.node)
    return type(parent) in _HOLDERS
