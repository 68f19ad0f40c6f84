"""A layer class or a function that is passed around, as in `norm_layer=nn.BatchNorm2d`.

The native style writes MindSpore's own, if every call that the value reaches can stay as it is.
"""

from typing import NamedTuple

import libcst as cst

from ..analysis import tree, values
from ..analysis.classes import Class
from ..analysis.flow import destinations, is_only_tested
from ..analysis.tree import Expression
from ..maps.entries import Api, Entry
from .arguments import arguments_of
from .cases import Applied, Site, first_applied
from .context import Context


class Calls(NamedTuple):
    nodes: list[cst.Call]
    applied: list[Applied]
    target: str
    then: str | None


def calls_through(context: Context, entry: Entry, mention: Expression) -> Calls | None:
    if context.options.style != "native" or entry.kind not in ("layer", "function"):
        return None
    nodes, found = [], []
    for file, node in destinations(context.types, context.file, mention):
        if is_only_tested(file, node):
            continue
        call = file.call_of(node)
        if call is None or not (applied := _unchanged(context.at_file(file), entry, call)):
            return None
        nodes.append(call)
        found.append(applied)
    spellings = {(a.case.target.name, a.case.then) for a in found if a.case.target}
    return Calls(nodes, found, *spellings.pop()) if len(spellings) == 1 else None


def _unchanged(context: Context, entry: Entry, call: cst.Call) -> Applied | None:
    site = Site(Api(entry.name, entry), call, call, arguments_of(call, call))
    applied = first_applied(context, site, entry.cases)
    if applied is None or applied.case.calls_support or applied.case.target is None:
        return None
    if applied.case.target.name.partition(".")[0] in ("", "same"):
        return None
    chained = tree.method_of(applied.node)
    written = cst.ensure_type(
        chained.value if chained and applied.case.then else applied.node, cst.Call
    )
    if list(map(_passed, written.args)) != list(map(_passed, call.args)):
        return None
    return applied if not applied.case.then or _start_in_training(context, call.func) else None


def _start_in_training(context: Context, callee: Expression) -> bool:
    """Whether `set_train()` changes nothing for the other layers that the call may make."""
    found = context.type_of(callee)
    if not values.kinds(found) <= {"external", "class", "none", "unknown"}:
        return False
    classes = values.details(found, "class")
    if not all(cls.is_module for cls in classes):
        return False
    suspects = context.project.classes if values.is_open(found) else classes
    return not any(cls.is_module and _chooses_mode(cls) for cls in suspects)


def _chooses_mode(cls: Class) -> bool:
    constructors = (b.node for base in cls.lineage for b in base.scope.bindings.get("__init__", ()))
    nodes = (node for constructor in constructors for node in tree.descendants(constructor))
    names = {node.attr.value for node in nodes if type(node) is cst.Attribute}
    return bool(cls.defined("train") or names & {"eval", "train", "training"})


def _passed(argument: cst.Arg) -> tuple[str | None, int]:
    return tree.dotted(argument.keyword), id(argument.value)
