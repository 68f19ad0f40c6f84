"""a torch.Size"""

import libcst as cst

from ...analysis import values
from ...analysis.tree import Node
from ..context import Context
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.argument is not None and _is_size(subject.context, subject.node)


def _is_size(context: Context, node: Node | None, steps: int = 4) -> bool:
    """Whether PyTorch has a torch.Size here, which its old constructors tell from a tuple."""
    if not steps or context.type_of(node) != values.SHAPE:
        return False
    if type(node) is cst.Subscript:
        return _is_size(context, node.value, steps)
    if type(node) is cst.BinaryOperation:
        return _is_size(context, node.left, steps)
    if use := context.file.uses.get(id(node)):
        return bool(use.reaching) and all(
            _is_size(context, b.node, steps - 1) for b in use.reaching
        )
    member = node.func if type(node) is cst.Call else node
    if type(member) is not cst.Attribute or member.attr.value not in ("shape", "size"):
        return False
    return values.may_be_tensor(context.type_of(member.value))
