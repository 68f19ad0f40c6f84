"""false, or asks for a write that nothing else can see"""

import libcst as cst

from ...analysis.aliases import rebound_by
from ..when import Subject


def holds(subject: Subject) -> bool:
    if subject.written == "False":
        return True
    context, call = subject.context, subject.call
    if type(call) is not cst.Call:
        return False
    aliases, file = context.project.aliases, context.file
    if target := subject.bound.named.get("input"):
        return aliases.is_private(file, target.original, rebound_by(file, call))
    if not aliases.is_harmless_in_place(file, call):
        return False
    return not context.blame(context.external(call.func) or "", aliases.tap_on(file, call))
