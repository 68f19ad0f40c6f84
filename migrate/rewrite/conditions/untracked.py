"""not seen to require grad"""

from ...analysis.history import is_seen_tracked
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    is_seen = subject.argument is not None and subject.node is not None
    return is_seen and not is_seen_tracked(context.types, context.file, subject.node)
