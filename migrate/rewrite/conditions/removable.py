"""an expression that can be left out"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    if subject.argument is None:
        return True
    return subject.node is not None and context.project.placement.has_no_effect(
        context.file, subject.node
    )
