"""Methods and attributes of tensors and modules, by the type of their receiver."""

from dataclasses import replace

import libcst as cst

from ...analysis import tree, values
from ...analysis.members import Receiver
from ...analysis.torch_members import MODULE_MEMBERS, TENSOR_MEMBERS
from ...analysis.tree import Expression, Node
from ...findings import Code, Problem
from ...maps import look_alikes
from ...maps.entries import MODULE, SUPPORT, TENSOR, Api
from ...maps.support_index import support_index
from ...phrases import phrase
from .. import assumptions, syntax
from ..arguments import Argument, arguments_of, bind, split_common
from ..callables import callable_for, without_lambda
from ..calls import convert_call, native_case, refuse
from ..cases import Site, apply_case
from ..context import Context
from ..notes import report_case, report_support
from ..registry import rule

# For each support function that finds a method, the one that calls it too.
CALLERS = {"dispatch": "call_method", "cell_dispatch": "call_cell_method"}


@rule()
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    member = original.func
    if type(member) is not cst.Attribute or type(updated.func) is not cst.Attribute:
        return updated
    if updated.func.attr.value != member.attr.value:
        return updated
    of_size = context.table.apis.get(f"torch.Size.{member.attr.value}")
    if not (of_size or _is_member(context, member.attr.value)):
        return updated
    arguments = [Argument(member.value, updated.func.value), *arguments_of(original, updated)]
    if of_size and context.type_of(member.value) == values.SHAPE:
        return convert_call(context, Site(of_size, original, updated, arguments, has_receiver=True))
    receiver = receiver_of(context, member, called=True)
    if receiver is None:
        return updated
    named = apis_named(context, member.attr.value, receiver)
    apis = [api for api in named if api.entry.kind != "attribute"]
    sites = [Site(api, original, updated, arguments, has_receiver=True) for api in apis]
    if not sites:
        return _without_entry(context, member, receiver, updated)
    if "super" in values.kinds(context.type_of(member.value)):
        return _through_super(context, sites[0])
    # Only tensors have names such as `add_`.
    is_own = member.attr.value in context.types.members.own_names
    if receiver.is_sure or (len(sites) == 1 and sites[0].api.mutates and not is_own):
        return convert_call(context, sites[0])
    if not is_own and _is_taken_for_tensor(context, sites):
        assumptions.report(context, sites[0].api.name, [assumptions.Assumption.TENSOR])
        return convert_call(context, sites[0])
    return _dispatched(context, [site for site in sites if _may_change(context, site)], updated)


@rule()
def on_attribute(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    name = original.attr.value
    if not _is_member(context, name) or updated.attr.value != name:
        return updated
    if context.file.is_target(original):
        return updated
    is_called = context.file.call_of(original) is not None
    receiver = receiver_of(context, original, is_called)
    if receiver is None:
        return updated
    apis = apis_named(context, name, receiver)
    if not apis:
        return updated if is_called else _without_entry(context, original, receiver, updated)
    api = apis[0]
    if api.entry.kind == "attribute":
        return _attribute(context, api, receiver, original, updated)
    if is_called or not receiver.is_sure or is_unchanged(api):
        return updated
    if name in look_alikes.SPARSE_MEMBERS and _is_guess(context, original, updated):
        return updated
    # A bound method that is kept, as in `view = x.view`.
    if function := callable_for(context, api):
        if "super" in values.kinds(context.type_of(original.value)):
            instance = _instance_behind_super(context, original, updated.value)
            bind_to = cst.Attribute(context.imported_name("types", "types"), cst.Name("MethodType"))
            given = context.support("inherited", function), instance
            return cst.Call(bind_to, [*map(syntax.argument, given)])
        return context.support(dispatcher(api), updated.value, syntax.string(name), function)
    if _is_guess(context, original, updated):
        return updated
    return refuse(
        context,
        api.name,
        Code.ARGUMENTS,
        phrase("the method converts only where it is called"),
        api.entry,
    )


def _is_member(context: Context, name: str) -> bool:
    return name in TENSOR_MEMBERS or name in MODULE_MEMBERS or name in context.table.member_names


def receiver_of(context: Context, member: cst.Attribute, called: bool) -> Receiver | None:
    """None where the member is surely not a tensor's or a module's."""
    name = member.attr.value
    if not _is_member(context, name) or context.project.names.referents(context.file, member):
        return None
    owner = context.type_of(member.value)
    receiver = context.types.members.receiver(owner, name, context.file.call_of(member))
    if not (receiver.tensor or receiver.module):
        return None
    if receiver.is_sure or values.tensors(owner) or not look_alikes.is_shared(name, called):
        return receiver
    # In a file that never imports torch, `line.split()` is a string's.
    is_builtin = name in look_alikes.BUILTIN_MEMBERS and not context.imports_torch
    is_handed = context.project.reach.is_handed(context.file, member.value)
    return receiver if is_handed and not is_builtin else None


def apis_named(context: Context, name: str, receiver: Receiver) -> list[Api]:
    found = (
        context.table.tensor_member(name) if receiver.tensor else None,
        context.table.module_member(name) if receiver.module else None,
    )
    return [api for api in found if api]


def is_unchanged(api: Api) -> bool:
    entry = api.entry
    targets = [case.method_target or case.target for case in entry.cases]
    is_same = bool(targets) and all(target and target.name == "same" for target in targets)
    return is_same and not (entry.support or api.in_place)


def _without_entry(
    context: Context, member: cst.Attribute, receiver: Receiver, updated: cst.Attribute | cst.Call
) -> Expression:
    name = member.attr.value
    known, owner = (TENSOR_MEMBERS, TENSOR) if receiver.tensor else (MODULE_MEMBERS, MODULE)
    has_entry = context.table.apis.get(f"{owner}.{name}") is not None
    if (
        has_entry
        or name not in known
        or not receiver.is_sure
        or _is_guess(context, member, updated)
    ):
        return updated
    value = refuse(
        context,
        f"{owner}.{name}",
        Code.NO_ENTRY,
        phrase("the tables have no entry for this API"),
        None,
    )
    if isinstance(updated, cst.Attribute):
        return context.emit("$fail($owner)", {"fail": value, "owner": updated.value})
    return syntax.call_like(
        updated, value, [syntax.argument(tree.receiver(updated)), *updated.args]
    )


def _is_guess(context: Context, member: cst.Attribute, updated: Expression) -> bool:
    """A plain attribute of what is only thought to be a tensor may be a field of a batch."""
    return type(updated) is not cst.Call and not values.is_tensor(context.type_of(member.value))


def _through_super(context: Context, site: Site) -> Expression:
    applied = native_case(context, site)
    function = tree.method_of(applied.node) if applied else None
    if applied and function and function.value is tree.receiver(site.updated):
        report_case(context, site.api, applied)
        return applied.node
    if (value := callable_for(context, site.api)) is None:
        return convert_call(context, site)
    owner = tree.receiver(site.updated)
    instance = syntax.argument(_instance_behind_super(context, site.original, owner))
    inherited = context.support("inherited", value)
    return syntax.call_like(site.updated, inherited, [instance, *site.updated.args])


def _instance_behind_super(context: Context, place: Node | None, owner: Expression) -> Expression:
    if type(owner) is cst.Call and tree.dotted(owner.func) == "super":
        if len(given := tree.positional_arguments(owner)) == 2:
            return given[1]
        parameters = context.file.scope_of(place).parameters
        if not owner.args and parameters and not parameters[0].star:
            return cst.Name(parameters[0].name.value)
    return context.emit("$owner.__self__", {"owner": owner})


def _is_taken_for_tensor(context: Context, sites: list[Site]) -> bool:
    """In the native style, where only tensors are known to have a method that is written anew."""
    site, *others = sites
    if context.options.style != "native" or others or not site.api.name.startswith(TENSOR):
        return False
    if look_alikes.is_shared(site.api.short_name, called=True):
        return False
    arguments, _ = split_common(site.api.entry, site.arguments)
    applied = native_case(context, replace(site, arguments=arguments))
    return bool(applied and applied.node is not site.updated and not applied.case.unsupported)


def _may_change(context: Context, site: Site) -> bool:
    """Whether the call could be PyTorch's, and would then be written differently."""
    entry, name = site.api.entry, site.api.short_name
    call = cst.ensure_type(site.original, cst.Call)
    if look_alikes.is_shared(name, called=True):
        takes_text = any(context.type_of(item.value) == values.STR for item in call.args)
        # A tensor's shared methods all return their result: `names.sort()` is a list's.
        if takes_text or type(context.file.parent(call)) is cst.Expr:
            return False
    if name == "values":  # of a dict, unless the code shows otherwise
        return _is_sparse(context, tree.receiver(call))
    if not (entry.cases or entry.support):
        return bool(values.tensors(context.type_of(tree.receiver(call))))
    arguments, common = split_common(entry, site.arguments)
    if common or site.api.in_place:
        return True
    if applied := native_case(context, replace(site, arguments=arguments)):
        if applied.node is site.updated:
            assumptions.report(context, site.api.name, applied.assumptions)
        return applied.node is not site.updated
    signatures = (entry.signature, *(case.signature for case in entry.cases))
    is_open = any(argument.star for argument in arguments)
    return is_open or any(bind(signature, arguments) for signature in signatures)


def _is_sparse(context: Context, receiver: Expression) -> bool:
    """Whether it comes from a method of sparse tensors, or the file calls one on it."""
    if tree.method_of(receiver, "coalesce", "to_sparse", "to_sparse_coo"):
        return True
    name, calls = tree.dotted(receiver), context.file.nodes[cst.Call]
    sparse = (c for c in calls if tree.method_of(c, "indices", "_indices", "_nnz") and not c.args)
    return name is not None and any(tree.dotted(tree.receiver(call)) == name for call in sparse)


def _dispatched(context: Context, sites: list[Site], updated: cst.Call) -> cst.Call:
    if not sites:
        return updated
    api, name = sites[0].api, sites[0].api.short_name
    functions = [callable_for(context, site.api) for site in sites]
    if functions[0] is None:
        if not look_alikes.is_shared(name, called=True) or api.entry.cases:
            problem = api.entry.unsupported or Problem(phrase("this method differs in MindSpore"))
            why = phrase("if the receiver is PyTorch's: {why}", why=problem.why)
            advice = phrase("Annotate the receiver's type, and convert again")
            context.remark(Code.UNSURE, api.name, problem._replace(why=why), advice)
        return updated
    report_support(context, api, sites[0].arguments)
    context.remark(Code.DISPATCH, api.name, phrase("the receiver's type is unknown until it runs"))
    receiver, supports = tree.receiver(updated), {site.api.entry.support for site in sites}
    dispatching = support_index().dispatching
    if dispatching.get(api.entry.support or "") == "any_receiver" and len(supports) == 1:
        function, given = functions[0], [receiver]
    elif name in dispatching and not api.in_place:
        function, given = context.emit(f"{SUPPORT}.{name}"), [receiver]
    elif len(sites) == 1:
        function = context.emit(f"{SUPPORT}.{CALLERS[dispatcher(api)]}")
        given = [receiver, syntax.string(name), without_lambda(functions[0], updated)]
    else:
        function = context.support(
            "dispatch", receiver, syntax.string(name), *filter(None, functions)
        )
        given = []
    return syntax.call_like(updated, function, [*map(syntax.argument, given), *updated.args])


def dispatcher(api: Api) -> str:
    return "dispatch" if api.name.startswith(TENSOR) else "cell_dispatch"


def _attribute(
    context: Context, api: Api, receiver: Receiver, original: cst.Attribute, updated: cst.Attribute
) -> Expression:
    entry, name = api.entry, api.short_name
    is_sure = receiver.is_sure and not (receiver.tensor and _is_guess(context, original, updated))
    if not (entry.cases or entry.support):
        if not is_sure:
            return updated
        value = refuse(context, api.name, Code.NO_COUNTERPART, entry.unsupported, entry)
        return context.emit("$fail($owner)", {"fail": value, "owner": updated.value})
    as_call = cst.Call(updated)
    site = Site(
        api, original, as_call, [Argument(original.value, updated.value)], has_receiver=True
    )
    applied = next(filter(None, (apply_case(context, site, case) for case in entry.cases)), None)
    if applied and (applied.node is as_call or is_sure):
        report_case(context, api, applied)
        return updated if applied.node is as_call else applied.node
    function = callable_for(context, api)
    if function is None:
        return updated
    report_support(context, api)
    if is_sure or support_index().dispatching.get(entry.support or "") == "any_receiver":
        return context.emit("$function($owner)", {"function": function, "owner": updated.value})
    slots = {"owner": updated.value, "name": syntax.string(name), "function": function}
    kind = "" if api.name.startswith(TENSOR) else ", nn.Cell"
    return context.emit(f"{SUPPORT}.attribute($owner, $name, $function{kind})", slots)
