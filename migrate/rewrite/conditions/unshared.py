"""not read afterwards"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    is_seen = subject.argument is not None and subject.node is not None
    return is_seen and context.project.aliases.is_private(context.file, subject.node)
