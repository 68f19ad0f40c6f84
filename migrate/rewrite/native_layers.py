"""Where the layers that only `--style native` writes can stand, and under which names.

Unlike the default style's, such a layer is never exchanged at run time. So a line that would need
the exchange decides for all the files that it is connected with.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import libcst as cst

from ..analysis import tree, values
from ..analysis.switches import Cause
from ..analysis.tree import Expression
from ..findings import Code
from ..maps.entries import Api, Entry
from ..phrases import phrase
from .arguments import arguments_of
from .cases import Site, apply_case
from .class_tests import may_name_support_class, only_names_type, tells_classes_apart
from .class_values import calls_through
from .context import Context

_ASKING_CLASS = ("type", "isinstance")


@dataclass(frozen=True)
class Standing:
    obstacle: Cause | None
    is_built: bool  # some line builds MindSpore's layer
    is_mixed: bool  # some line may build another for the same class of PyTorch's


def usable(context: Context, api: Api) -> Api:
    """With the default style's entry, if a line rules its variant out."""
    base = api.entry.base
    if base is None or (cause := standing(context, api.entry).obstacle) is None:
        return api
    message = phrase(
        "the API converts as in the default style, since {cause}", cause=context.told(cause)
    )
    context.remark(Code.ELSEWHERE, api.name, message)
    return Api(api.name, base, api.in_place)


def standing(context: Context, entry: Entry) -> Standing:
    known = context.decisions.made
    if (key := (Standing, entry.name)) not in known:
        known[key] = _standing(context, context.table.entries[entry.name])
    return known[key]


def renaming(context: Context) -> list[Entry]:
    """The layers with names of their own that the project builds."""
    if Entry not in (known := context.decisions.made):
        entries = (entry for entry in context.table.entries.values() if entry.renames)
        known[Entry] = [entry for entry in entries if standing(context, entry).is_built]
    return known[Entry]


def _standing(context: Context, entry: Entry) -> Standing:
    uses = context.types.switches
    items = [*entry.support_if_used, *filter(None, map(_as_use, entry.lacks))]
    obstacles = filter(None, (uses.first_use(item, entry.name) for item in items))
    if entry.kind != "layer":
        return Standing(next(obstacles, None), False, False)
    kinds = [
        _is_built_natively(context.at_file(file), entry, node) for file, node in uses.of(entry)
    ]
    is_mixed = False in kinds or _may_be_found_by_name(context, entry)
    is_mixed |= any(uses.first_use(item, entry.name) for item in entry.mixed_if_used)
    switches = map(
        context.project.settings.cause_of, (*entry.unless, "default_dtype", "second_order")
    )
    obstacle = next(
        filter(None, chain(obstacles, switches, _tests(context, entry, is_mixed))), None
    )
    return Standing(obstacle, obstacle is None and True in kinds, is_mixed)


def _as_use(lack: str) -> str | None:
    if lack.startswith("("):
        return None if lack == "(empty)" else f"{lack.strip('()')}="
    return f".{lack.removesuffix('()')}"


def _is_built_natively(context: Context, entry: Entry, node: Expression) -> bool | None:
    """None where the mention builds nothing."""
    call = context.file.call_of(node)
    if call is None:
        if only_names_type(context, node):
            return None
        calls = calls_through(context, entry, node)
        return bool(calls and all(applied.case.variant for applied in calls.applied))
    site = Site(Api(entry.name, entry), call, call, arguments_of(call, call))
    return any(case.variant and apply_case(context, site, case, True) for case in entry.cases)


def _may_be_found_by_name(context: Context, entry: Entry) -> bool:
    """As by `getattr(nn, name)` or `eval("nn.Linear")`, which give the support package's."""
    uses, (home, _, name) = context.types.switches, entry.name.rpartition(".")
    for file, node in uses.mentions.get(home, ()):
        parent = file.parent(node)
        if type(parent) is cst.Arg or (tree.dotted(parent) or "").endswith(".__dict__"):
            return True
    has_eval = any(tree.dotted(call.func) == "eval" for _, call in uses.nodes(cst.Call))
    return has_eval and uses.first_use(f"'{name}'", entry.name) is not None


def _tests(context: Context, entry: Entry, is_mixed: bool) -> Iterator[Cause]:
    """The lines that would take MindSpore's class for another than PyTorch's."""
    is_renamed = (entry.isinstance or entry.name).split(".")[-1] != entry.name.split(".")[-1]
    for file, node in context.types.switches.nodes(cst.Call, cst.Attribute):
        if type(node) is cst.Attribute and node.attr.value == "__class__":
            owner = node.value
        elif type(node) is cst.Call and tree.dotted(node.func) in _ASKING_CLASS and node.args:
            owner = node.args[0].value
        else:
            continue
        there = context.at_file(file)
        if type(node) is cst.Call and tree.dotted(node.func) == "isinstance":
            matters = is_mixed and may_name_support_class(there, node.args[-1].value)
        else:
            is_named = type(file.parent(node)) is cst.Attribute
            matters = (is_renamed if is_named else is_mixed) and tells_classes_apart(there, node)
        if matters and may_be(there.type_of(owner), entry):
            yield Cause(file, node, phrase("tells layers apart by their classes"))


def may_be(found: values.Type, entry: Entry) -> bool:
    is_made = any(made.name == entry.name for made in values.details(found, "made"))
    return is_made or not values.kinds(found).isdisjoint(("module", "unknown"))
