"""a whole parameter, or a buffer that no gradient reaches, in a call whose result is not used"""

import libcst as cst

from ...analysis.storage import is_stored
from ..when import Subject


def holds(subject: Subject) -> bool:
    context = subject.context
    if subject.argument is None or subject.node is None:
        return False
    if type(context.file.parent(subject.call)) is not cst.Expr:
        return False
    return is_stored(context.project, context.file, subject.node)
