"""free of negative numbers"""

from ...analysis.arithmetic import is_unsigned
from ..when import Subject


def holds(subject: Subject) -> bool:
    return subject.argument is not None and is_unsigned(
        subject.context.types, subject.context.file, subject.node
    )
