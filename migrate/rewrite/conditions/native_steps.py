"""in a project whose training steps all suit MindSpore's own optimizers"""

from ..steps import steps_of
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    steps = steps_of(context)
    context.blame("torch.optim", steps.obstacle)
    return bool(steps.found)
