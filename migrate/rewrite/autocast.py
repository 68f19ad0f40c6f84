"""Whether a line may run in an autocast region, where only the support package casts.

A region reaches every line that it calls, so one region counts for the project.
"""

from typing import TYPE_CHECKING, NamedTuple

from ..analysis import dtypes, tree, values
from ..analysis.remembering import remembered
from ..analysis.scopes import SourceFile
from ..analysis.switches import Cause
from ..analysis.tree import Node
from ..maps.entries import AUTOCAST, Entry
from ..phrases import phrase

if TYPE_CHECKING:
    from .context import Context

_FLOAT16 = ("torch.float16", "torch.half")


class Region(NamedTuple):
    cause: Cause
    may_be_on_cpu: bool
    may_be_bfloat16: bool


def cause(context: "Context") -> Cause | None:
    """The native style keeps MindSpore's own operators, and casts nothing."""
    if context.options.style == "native":
        return None
    is_for_cpu = context.options.target == "cpu"
    found = (each.cause for each in regions(context) if each.may_be_on_cpu or not is_for_cpu)
    return next(found, None if context.options.jit else context.types.switches.unseen)


def regions(context: "Context") -> list[Region]:
    decided, switches = context.decisions.made, context.types.switches
    if AUTOCAST not in decided:
        apis = filter(None, map(context.table.find, switches.mentions))
        entries = dict.fromkeys(api.entry for api in apis if api.entry.sets == AUTOCAST)
        found = (_region(context, e, *place) for e in entries for place in switches.of(e))
        decided[AUTOCAST] = list(filter(None, found))
    known: list[Region] = decided[AUTOCAST]
    return known


def _region(context: "Context", entry: Entry, file: SourceFile, node: Node) -> Region | None:
    call = file.call_of(node)
    given: dict[str, str | None] = {}  # None: it may be anything
    if call is not None and not any(argument.star for argument in call.args):
        given = {name: each.default for name, each in entry.signature.parameters.items()}
        names = (parameter.name for parameter in entry.signature.positional)
        for argument in call.args:
            text = tree.literal(argument.value) or context.project.names.external(
                file, argument.value
            )
            given[argument.keyword.value if argument.keyword else next(names, "")] = text
    if given.get("enabled") == "False":
        return None
    device = "'cuda'" if entry.name.startswith("torch.cuda.") else given.get("device_type")
    return Region(
        Cause(file, node, phrase("uses autocast")),
        may_be_on_cpu=device in (None, "'cpu'"),
        may_be_bfloat16=given.get("dtype") not in _FLOAT16,
    )


@remembered
def widened(found: values.Type) -> values.Type:
    """A computed float may be of half precision there, and one of half precision float32."""

    def widen(facts: values.TensorFacts) -> values.TensorFacts:
        if facts.parameter or facts.dtypes.isdisjoint(dtypes.FLOATS - dtypes.DOUBLE):
            return facts
        return facts._replace(dtypes=facts.dtypes | dtypes.HALF | dtypes.FLOAT)

    return values.with_facts(found, widen)
