"""out of the reach of any gradient"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    is_seen = subject.argument is not None and subject.node is not None
    return is_seen and context.project.history.is_untracked(context.file, subject.node)
