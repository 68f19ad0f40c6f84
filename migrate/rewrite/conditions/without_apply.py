"""a module in a project where no class defines `_apply`, which each move would call"""

from ..when import Subject


def holds(subject: Subject) -> bool:
    types = subject.context.types
    return "_apply" not in types.members.own_names and not types.switches.unseen
