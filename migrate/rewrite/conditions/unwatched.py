"""a module in a project where no class defines `_apply`, which each move would call"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    return "_apply" not in subject.context.types.members.own_names
