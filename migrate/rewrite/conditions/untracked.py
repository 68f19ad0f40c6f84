"""not seen to require grad"""

from ...analysis.history import is_seen_tracked
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    if subject.argument is None or subject.node is None:
        return False
    return not is_seen_tracked(context.types, context.file, subject.node)
