"""Whether a value may be bfloat16, for which MindSpore has few kernels on CPU.

A cast of a model reaches every line that the model runs, so one mention counts for the project.
"""

import re
from collections.abc import Iterable

import libcst as cst

from ..analysis import dtypes, tree, values
from ..analysis.scopes import SourceFile
from ..analysis.switches import Cause
from ..analysis.tree import Expression, Node
from ..phrases import phrase
from . import autocast
from .context import Context

_NAME = "bfloat16"
_SPELLINGS = (_NAME, "BFloat16Tensor")
_WORDS = {*_SPELLINGS, "getattr"}
_ABOUT_DTYPES = re.compile("dtype|precision", re.IGNORECASE)
_HOLDERS = (cst.Element, cst.Tuple, cst.List, cst.Set, cst.IfExp, cst.Arg)


def mention(context: Context) -> Cause | None:
    """The first line that may make such a tensor, if the program is to run on CPU."""
    if context.options.target not in (None, "cpu"):
        return None
    if _NAME not in context.decisions.made:
        places = context.types.switches.nodes(cst.Attribute, cst.Name, cst.Call)
        named = (place for place in places if tree.word_of(place[1]) in _WORDS)
        found = (place for place in named if _makes_one(context, *place))
        context.decisions.made[_NAME] = next(
            (Cause(*place, phrase("uses {name}", name=_NAME)) for place in found), None
        )
    regions = autocast.regions(context) if context.autocast else []
    of_regions = (r.cause for r in regions if r.may_be_on_cpu and r.may_be_bfloat16)
    cause: Cause | None = context.decisions.made[_NAME] or next(of_regions, None)
    return cause


def _makes_one(context: Context, file: SourceFile, node: Expression) -> bool:
    if type(node) is cst.Call:
        return _looks_up_dtype(context, file, node)
    if tree.word_of(node) not in _SPELLINGS:
        return False
    if not (file.call_of(node) or context.project.names.external(file, node)):
        return False
    parent = file.parent(node)
    while type(parent) in _HOLDERS:
        parent = file.parent(parent)
    is_region = type(parent) is cst.Call and "autocast" in (tree.dotted(parent.func) or "")
    return not is_region and type(parent) not in (cst.Comparison, cst.ComparisonTarget)


def _looks_up_dtype(context: Context, file: SourceFile, call: cst.Call) -> bool:
    """As `getattr(torch, config.dtype)`, whose text may come from outside the code."""
    if tree.dotted(call.func) != "getattr" or len(call.args) < 2:
        return False
    if context.project.names.external(file, call.args[0].value) != "torch":
        return False
    if (name := tree.text_of(call.args[1].value)) is not None:
        return name == _NAME
    return bool(_ABOUT_DTYPES.search(tree.code_of(file.parent(call))))


def cause(context: Context) -> Cause | None:
    """Why the support package is to serve. The native style keeps MindSpore's own."""
    if (key := (_NAME, context.file)) not in context.decisions.made:
        context.decisions.made[key] = _cause(context)
    found: Cause | None = context.decisions.made[key]
    return found


def _cause(context: Context) -> Cause | None:
    if context.options.style == "native" or context.options.target not in (None, "cpu"):
        return None
    of_dependency = context.types.switches.beside_dependency.get(context.file)
    if of_dependency and of_dependency.node is context.file.module:  # its caller may cast it
        return None if context.options.jit else of_dependency
    return mention(context)


def may_hold(context: Context, nodes: Iterable[Node | None]) -> bool:
    """Whether one of these may be such a tensor, a sequence of them, or the dtype."""
    for node in nodes if cause(context) else ():
        found = values.flattened(context.type_of(node)) if node is not None else values.UNKNOWN
        if "dtype" in values.kinds(found) or (node and _is_named(context, node)):
            return True
        if values.is_open(found) or values.tensors(found):
            options = (facts.dtypes for facts in values.possible_tensors(found - values.INTEGRAL))
            if any(each & (dtypes.HALF | dtypes.WEIGHTS) for each in options):
                return True
    return False


def _is_named(context: Context, node: Node) -> bool:
    return context.external(node) == f"torch.{_NAME}"
