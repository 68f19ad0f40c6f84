"""in a project that takes no second derivative"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    return not context.blame("torch.Tensor", context.project.settings.cause_of("second_order"))
