"""Members of tensors and modules that are named by a string, as in `hasattr(x, "cpu")`."""

import libcst as cst

from ...analysis import layers, tree, values
from ...analysis.members import Receiver
from ...analysis.torch_members import MODULE_MEMBERS, TENSOR_MEMBERS
from ...analysis.tree import Expression
from ...findings import Code
from ...maps import look_alikes
from ...maps.entries import SUPPORT, TENSOR, Api
from ...phrases import phrase
from .. import syntax
from ..callables import callables_for
from ..context import Context
from ..notes import report_support
from ..registry import rule
from .members import CALLERS, apis_named, dispatcher, is_unchanged

# Often asked for, and there in MindSpore too.
_IN_BOTH = look_alikes.ARRAY_ATTRIBUTES & TENSOR_MEMBERS | set(
    "device item load_state_dict numpy state_dict tolist training".split()
)
# Code tells an array, a list or an enum from a tensor by these, and MindSpore's tensors have them.
_ONLY_IN_MINDSPORE = set(
    "astype choose copy fill itemset ptp reverse searchsorted strides value".split()
)
_FINDERS = {"getattr": "member", "hasattr": "finds_member"}
_GETTERS = ("operator.methodcaller", "operator.attrgetter")


@rule(named=_FINDERS)
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    function = tree.dotted(original.func) or ""
    if function not in _FINDERS:
        return updated
    if len(original.args) < 2 or any(argument.star for argument in original.args):
        return updated
    owner, name = context.type_of(original.args[0].value), tree.text_of(original.args[1].value)
    is_handed = context.project.reach.is_handed(context.file, original.args[0].value)
    if not (is_handed or values.tensors(owner) or any(map(layers.is_layer, owner))):
        return updated
    if context.external(original.args[0].value):
        return updated
    if name is None:
        calls = _guarded_by(context, original) if function == "hasattr" else [original]
        if not any(_may_name_method(context, call, owner) for call in calls):
            return updated
        context.remark(Code.DISPATCH, TENSOR, phrase("the member's name is unknown until it runs"))
        return updated.with_changes(func=context.emit(f"{SUPPORT}.{_FINDERS[function]}"))
    receiver = context.types.members.receiver(owner, name)
    if function == "hasattr":
        return _has(context, updated, name, receiver)
    apis = apis_named(context, name, receiver)
    return _get(context, updated, [api for api in apis if not is_unchanged(api)])


@rule(wraps=True)
def on_call_of_found(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """`getattr(x, "std")(1)` is one call, as `x.std(1)` is."""
    lookup = updated.func
    if type(original.func) is not cst.Call or type(lookup) is not cst.Call or len(lookup.args) != 3:
        return updated
    finder = tree.method_of(lookup, *CALLERS)
    if finder is None or id(finder.value) not in context.needs:
        return updated
    caller = syntax.renamed(finder, CALLERS[finder.attr.value])
    return syntax.call_like(updated, caller, [*lookup.args, *updated.args])


def _guarded_by(context: Context, test: cst.Call) -> list[cst.Call]:
    """The calls of `getattr` in its function that look for the same member."""
    file = context.file
    asked = [tree.code_of(argument.value) for argument in test.args]
    calls = (call for call in file.nodes[cst.Call] if tree.dotted(call.func) == "getattr")
    return [
        call
        for call in calls
        if file.scope_of(call) is file.scope_of(test)
        and [tree.code_of(argument.value) for argument in call.args[:2]] == asked
    ]


def _may_name_method(context: Context, call: cst.Call, owner: values.Type) -> bool:
    """Where what is found is called, or handed on by a proxy, or is a tensor's."""
    function = context.file.enclosing(call, (cst.FunctionDef,))
    if function and function.name.value in ("__getattr__", "__getattribute__"):
        return True
    if values.is_tensor(owner):
        return True
    if context.project.classes.of_self(context.file, call.args[0].value):
        return False  # a child or a method of the class's own
    receiver = context.types.members.receiver(owner, "float")
    return (receiver.tensor or receiver.module) and is_called(context, call)


def is_called(context: Context, node: Expression) -> bool:
    parent = context.file.parent(node)
    if type(parent) is cst.IfExp and parent.test is not node:
        return is_called(context, parent)
    targets = parent.targets if type(parent) is cst.Assign else ()
    bindings = filter(None, (context.file.bindings.get(id(each.target)) for each in targets))
    uses = (use.node for binding in bindings for use in binding.uses)
    return any(map(context.file.call_of, (node, *uses)))


def _has(context: Context, call: cst.Call, name: str, receiver: Receiver) -> cst.Call:
    answers = {}
    if receiver.tensor and (name in TENSOR_MEMBERS or name in _ONLY_IN_MINDSPORE):
        answers["tensor"] = name in TENSOR_MEMBERS
    if receiver.module and name in MODULE_MEMBERS:
        answers["cell"] = True
    if not answers or name in _IN_BOTH:
        return call
    context.remark(
        Code.DISPATCH, TENSOR, phrase("MindSpore's tensors and cells have other members")
    )
    stated = [syntax.argument(cst.Name(str(answer)), kind) for kind, answer in answers.items()]
    return syntax.call_like(call, context.emit(f"{SUPPORT}.has_member"), [*call.args, *stated])


def _get(context: Context, call: cst.Call, apis: list[Api]) -> cst.Call:
    if not (functions := callables_for(context, apis)):
        return call
    api, (owner, text, *default) = apis[0], (argument.value for argument in call.args)
    report_support(context, api)
    context.remark(Code.DISPATCH, api.name, phrase("the receiver's type is unknown until it runs"))
    lookup = dispatcher(api)
    if api.entry.kind == "attribute":
        kind = [] if api.name.startswith(TENSOR) else [context.emit("nn.Cell")]
        lookup, functions = "attribute", [functions[0], *kind]
    if not default:
        return context.support(lookup, owner, text, *functions)
    finder = context.emit(f"{SUPPORT}.{lookup}")
    return context.support("found_or", *default, finder, owner, text, *functions)


@rule(named=("methodcaller", "attrgetter"))
def on_getter(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if original.args and context.external(original.func) in _GETTERS and context.imports_torch:
        api = context.table.tensor_member(tree.text_of(original.args[0].value) or "")
        if api and not is_unchanged(api):
            _report_unseen(context, api.name)
    return updated


def _report_unseen(context: Context, api: str) -> None:
    problem = phrase(
        "a tensor's member that is found this way is MindSpore's, and may mean something else"
    )
    advice = phrase("Write the member out, as in `lambda x: x.std(1)`, and convert again")
    context.remark(Code.UNSURE, api, problem, advice)
