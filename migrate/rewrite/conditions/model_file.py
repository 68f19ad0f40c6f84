"""in a call whose result, or a part of it, is used as a model or leaves its function whole"""

import libcst as cst

from ...analysis import tree
from ...analysis.scopes import SourceFile
from ...analysis.tree import Node
from ..when import Subject

_OF_MODELS = frozenset(
    """
    children eval forward load_state_dict module modules named_children named_modules
    named_parameters parameters state_dict train
    """.split()
)
_PASSING_ON = frozenset("bfloat16 cpu cuda double float get half pop to".split())


def holds(subject: Subject) -> bool:
    if type(subject.call) is not cst.Call:
        return False
    options = {a.keyword.value: tree.literal(a.value) for a in subject.call.args if a.keyword}
    if options.get("weights_only") == "True":
        return False
    return _is_model(subject.context.file, subject.call, "weights_only" in options, set())


def _is_model(file: SourceFile, node: Node | None, may_leave: bool, seen: set[int]) -> bool:
    if id(node) in seen:
        return False
    seen.add(id(node))
    parent = file.parent(node)
    if type(parent) is cst.Attribute:
        call = file.call_of(parent) if parent.attr.value in _PASSING_ON else None
        is_whole = may_leave and parent.attr.value not in ("get", "pop")
        return _is_model(file, call, is_whole, seen) if call else parent.attr.value in _OF_MODELS
    if type(parent) is cst.Subscript:
        return _is_model(file, parent, False, seen)
    if type(parent) in (cst.BooleanOperation, cst.IfExp):
        return _is_model(file, parent, may_leave, seen)
    if type(parent) is cst.Assign:
        bound = [file.bindings.get(id(target.target)) for target in parent.targets]
        uses = (use.node for binding in bound if binding for use in binding.uses)
        is_kept = any(type(target.target) is cst.Attribute for target in parent.targets)
        return (may_leave and is_kept) or any(_is_model(file, u, may_leave, seen) for u in uses)
    if type(parent) is cst.Arg:
        callee = tree.dotted(getattr(file.parent(parent), "func", None)) or ""
        return may_leave and not callee.endswith(("load_state_dict", "print", "isinstance", "len"))
    return type(parent) is cst.Call or (may_leave and type(parent) is cst.Return)
