"""a device, and an expression that can be left out"""

from ...analysis import tree
from ...findings import Code
from ...phrases import phrase
from ..when import Subject


def holds(subject: Subject) -> bool:
    context, node = subject.context, subject.node
    if subject.argument is None:
        return True
    if node is None or not context.project.placement.has_no_effect(context.file, node):
        return False
    placement = context.project.placement
    if subject.argument.keyword == "device" or placement.is_place(context.file, node):
        return True
    if context.options.style != "native" or not placement.is_place(
        context.file, node, by_name=True
    ):
        return False
    message = phrase(
        "`{code}` is taken for a device by its name, and not for a dtype", code=tree.code_of(node)
    )
    context.remark(Code.PLACEMENT, "torch.Tensor.to", message)
    return True
