"""a device that the process is on, whether or not a model is moved there"""

from ...analysis.placement import Choice
from ..when import Subject
from . import removable_device


def holds(subject: Subject) -> bool:
    context, placement = subject.context, subject.context.project.placement
    if not removable_device.holds(subject):
        return False
    choices = (
        placement.choices(context.file, subject.node) if subject.argument else {Choice.DEFAULT}
    )
    # To ask for the accelerator keeps a later move from choosing the CPU.
    if Choice.DEFAULT in choices and Choice.OTHER not in choices:
        return not context.blame("torch.nn.Module.to", placement.other_choice)
    return choices == {Choice.NOTHING}
