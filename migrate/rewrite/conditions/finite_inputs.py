"""of a layer that is only ever called on tensors free of infinities"""

from ...analysis.arithmetic import is_finite
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    calls = subject.call and context.project.aliases.calls_of(context.file, subject.call)
    return bool(calls) and all(
        call.args and is_finite(context.types, file, call.args[0].value) for file, call in calls
    )
