"""In-place methods as `--style native` writes them: a new tensor, which is then stored."""

from enum import Enum, auto

import libcst as cst

from ..analysis import tree, values
from ..analysis.storage import is_stored, keeps_own_history, without_data
from ..analysis.tree import Expression, Node
from ..maps.entries import Api
from .arguments import Argument, arguments_of
from .assumptions import has_usual_dtypes
from .calls import native_case
from .cases import Applied, Site
from .context import Context

_KEEPING_DTYPE = ("tensor", "float_tensor", "numeric_tensor", "real_tensor")


class Store(Enum):
    NOWHERE = auto()  # nothing reads the target again
    VARIABLE = auto()  # only its own variable does, which can be bound anew
    MEMORY = auto()  # it is a weight or a buffer


def chain_of(context: Context, call: Node) -> list[cst.Call]:
    """The in-place calls of `x.mul_(a).add_(b)`, from the first on, if this is one of them."""
    file = context.file
    if type(call) is not cst.Call or _api_of(context, call) is None:
        return []
    chain = [call]
    while type(inner := tree.receiver(chain[0])) is cst.Call and _api_of(context, inner):
        chain.insert(0, inner)
    while type(member := file.parent(chain[-1])) is cst.Attribute:
        if not ((outer := file.call_of(member)) and _api_of(context, outer)):
            break
        chain.append(outer)
    return chain


def store_for(context: Context, chain: list[cst.Call]) -> Store | None:
    """None where the write needs the support package."""
    project, file, target = context.project, context.file, tree.receiver(chain[0])
    trial = context.at_file(file)
    if not all(out_of_place(trial, call, call) for call in chain):
        return None
    if name := tree.dotted(without_data(target)):
        later = (
            part for call in chain[1:] for item in call.args for part in tree.descendants(item)
        )
        if any(tree.dotted(part) == name for part in later):
            return None  # it reads what an earlier link wrote
    if type(file.parent(chain[-1])) is not cst.Expr:
        is_made_here = type(target) in (cst.Call, cst.BinaryOperation)
        is_temporary = is_made_here and not any(project.aliases.sharing.roots(file, target))
        return Store.NOWHERE if is_temporary and project.aliases.is_private(file, target) else None
    if is_stored(project, file, target):
        return Store.MEMORY if tree.is_pure(target) else None
    if type(target) is not cst.Name or not project.aliases.is_private(file, target, target.value):
        return None
    is_weight = any(facts.parameter for facts in values.tensors(context.type_of(target)))
    return None if is_weight or keeps_own_history(project, file, target) else Store.VARIABLE


def out_of_place(
    context: Context, original: cst.Call, updated: cst.Call
) -> tuple[Api, Applied] | None:
    api = _api_of(context, original)
    assert api
    operands = [tree.receiver(original), *(argument.value for argument in original.args)]
    if not all(has_usual_dtypes(context.type_of(operand)) for operand in operands):
        return None
    plain = Api(api.name[:-1], api.entry)
    call = updated.with_changes(func=updated.func.with_changes(attr=cst.Name(plain.short_name)))
    arguments = [
        Argument(tree.receiver(original), tree.receiver(call)),
        *arguments_of(original, call),
    ]
    applied = native_case(context, Site(plain, original, call, arguments, has_receiver=True))
    if applied is None or applied.case.unsupported or applied.case.calls_support:
        return None
    return api, applied


def _api_of(context: Context, call: Expression) -> Api | None:
    if type(call) is not cst.Call or type(call.func) is not cst.Attribute:
        return None
    name = call.func.attr.value
    if not name.endswith("_") or name in context.types.members.own_names:
        return None
    api = context.project.aliases.sharing.tensor_api(context.file, call.func)
    is_plain = api and api.in_place and api.entry.returns in _KEEPING_DTYPE
    return api if api and is_plain and not api.entry.random else None
