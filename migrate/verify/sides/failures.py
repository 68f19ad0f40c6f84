"""Describe an exception by the user's line, its operands, and where their shapes arose."""

import re
import traceback
from pathlib import Path
from typing import Any

from ...phrases import phrase
from ..job import OUTPUT
from ..result import Failure, Operand, Place
from .observer import Observer

_MAX_OPERANDS = 8
_LISTED = re.compile(r"In file (.+?\.py):(\d+)")
# MindSpore appends C++ stacks and links under such headings.
_APPENDIX = re.compile(r"\n\s*-{20,}\n- (?:C\+\+|Framework|The Traceback)")


def describe(observer: Observer, error: BaseException) -> Failure:
    framework, program = observer.framework, observer.program
    message = _APPENDIX.split(str(error))[0].strip()[:1000]
    failure = Failure(framework.name, "raised", f"{type(error).__name__}: {message}".rstrip(": "))
    if isinstance(error, SystemExit):
        failure.kind, failure.message = (
            "exited",
            phrase("it called sys.exit({code})", code=repr(error.code)),
        )
    elif isinstance(error, SyntaxError) and Path(error.filename or "").is_relative_to(program.root):
        path = Path(error.filename or "").relative_to(program.root).as_posix()
        failure.place = Place(path, error.lineno or 1, (error.text or "").strip())
        return failure
    if observer.job.expression:
        failure.during = (
            phrase("the backward pass") if observer.is_differentiating else observer.phase
        )
    found: dict[str, Any] = {}
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if site := program.site_at(frame.f_code.co_filename, line):
            failure.place = site.place
            for operand in site.operands():
                found |= framework.tensors(observer.look_up(operand, frame), operand)
            break
    if "compiled" in observer.phase and not failure.place:
        failure.place = _compiler_place(observer, error)
    if observer.failed_call and observer.failed_call[0] is error:
        call = observer.failed_call[1]
        failure.module = observer.trace.module_name(call.path)
        if framework.is_whole(call.module):
            layer, named = type(call.module).__name__, set(map(id, found.values()))
            given = {f"{layer} input {at}": tensor for at, tensor in call.inputs.items()}
            own = framework.state(call.module, layer, "parameters")
            own = {name: weight for name, weight in own.items() if name.count(".") == 1}
            found = {k: t for k, t in given.items() if id(t) not in named} | found | own
            observer.origins.note(own.values(), observer.known(call.module).built)
    for name, tensor in list(found.items())[:_MAX_OPERANDS]:
        details = list(tensor.shape), framework.dtype(tensor), *observer.origins.of(tensor)
        failure.operands.append(Operand(name, *details))
    return failure


def _compiler_place(observer: Observer, error: BaseException) -> Place | None:
    """Compiled code has no frames; MindSpore lists its lines, in the error or in its log."""
    text = str(error) + (observer.folder / OUTPUT).read_text(errors="replace")
    sites = (
        observer.program.site_at(name, int(line)) for name, line in _LISTED.findall(text)[::-1]
    )
    return next((site.place for site in sites if site), None)
