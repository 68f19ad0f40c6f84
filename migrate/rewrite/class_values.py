"""A layer class or a function that is passed around, as in `norm_layer=nn.BatchNorm2d`.

The native style writes MindSpore's own, if every call that the value reaches can stay as it is.
"""

from typing import NamedTuple

from ..analysis import values
from ..analysis.flow import destinations, is_only_tested
from ..analysis.tree import Node
from ..maps.entries import Api, Entry
from .arguments import arguments_of
from .cases import Applied, Site, first_applied
from .context import Context


class Calls(NamedTuple):
    nodes: list[Node]
    applied: list[Applied]  # all with one target


def calls_through(context: Context, entry: Entry, mention: Node) -> Calls | None:
    if context.options.style != "native" or entry.kind not in ("layer", "function"):
        return None
    found = Calls([], [])
    for file, node in destinations(context.types, context.file, mention):
        if is_only_tested(file, node):
            continue
        call = file.call_of(node)
        if call is None or not (applied := _unchanged(context.at_file(file), entry, call)):
            return None
        found.nodes.append(call)
        found.applied.append(applied)
    spellings = {(a.case.target and a.case.target.name, a.case.then) for a in found.applied}
    return found if len(spellings) == 1 else None


def _unchanged(context: Context, entry: Entry, call: Node) -> Applied | None:
    site = Site(Api(entry.name, entry), call, call, arguments_of(call, call))
    applied = first_applied(context, site, entry.cases)
    if applied is None or applied.case.calls_support or applied.case.target is None:
        return None
    if applied.case.target.name.partition(".")[0] in ("", "same"):
        return None
    written = applied.node.func.value if applied.case.then else applied.node
    if list(map(_passed, written.args)) != list(map(_passed, call.args)):
        return None
    # What is chained to the call must suit every class that it may make.
    is_library = values.kinds(context.type_of(call.func)) <= {"external", "none"}
    return applied if is_library or not applied.case.then else None


def _passed(argument: Node) -> tuple[str | None, int]:
    return argument.keyword and argument.keyword.value, id(argument.value)
