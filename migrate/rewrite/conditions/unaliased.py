"""not written, by itself or through the result"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return id(subject.call) not in subject.context.project.views.steps
