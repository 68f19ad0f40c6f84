"""Library names, wherever they stand: called, inherited from, tested against or passed around."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.scopes import Origin
from ...analysis.tree import Expression, Node
from ...findings import Code, Problem
from ...maps import torch_names
from ...maps.entries import MODULE, Api, Entry
from ...maps.table import Table, is_replaced
from ...phrases import phrase
from .. import assumptions, native_layers, syntax
from ..arguments import arguments_of
from ..callables import callable_for, name_for
from ..calls import convert_call, is_ruled_out, refuse
from ..cases import Site
from ..class_tests import only_names_type
from ..class_values import Calls, calls_through
from ..context import Context
from ..notes import report_case, report_support
from ..own_chains import is_base_of_plain_chain
from ..registry import rule
from .fallbacks import is_guarded

RENAMED_METHODS = {"forward": "construct", "extra_repr": "extend_repr"}
_PROBES = (("hasattr", 2), ("getattr", 3))  # with the number of their arguments
_EXCEPTIONS = ("Error", "Exception", "Warning")


def library_name(context: Context, node: Node | None) -> str | None:
    """The name, if it is one that conversion must change."""
    name = context.external(node)
    if name is None or is_replaced(name):
        return name
    return name if context.table.longest_match(name)[0] else None


@rule()
def on_reference(
    context: Context, original: cst.Name | cst.Attribute, updated: Expression
) -> Expression:
    return _referred(context, original, updated) if context.external(original) else updated


def _referred(context: Context, original: Expression, updated: Expression) -> Expression:
    """For the whole of a chain such as `torch.nn.ReLU`, unless it is called."""
    name = library_name(context, original)
    if name is None or not is_replaced(name) and name.startswith("copy."):
        return updated
    parent = context.file.parent(original)
    is_part = type(parent) is cst.Attribute or (
        type(parent) is cst.Arg and _in_getattr(context, parent)
    )
    if is_part or context.file.call_of(original) or is_alias_definition(context, parent):
        return updated
    return _named_as_before(context, original, value_of(context, name, original))


@rule()
def on_call(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if library_name(context, original):  # `getattr(nn, "ReLU")`
        return _referred(context, original, updated)
    if probe := probed(context, original):
        asked, exists = probe
        if len(original.args) == 2:
            return cst.Name(str(exists))
        return value_of(context, asked, None) if exists else syntax.bare(updated.args[2].value)
    name = library_name(context, original.func)
    if name is None:
        return updated
    api, rest = context.table.longest_match(name)
    if (
        not is_replaced(name)
        and name.startswith("copy.")
        and not _copies_tensors(context, original)
    ):
        return updated
    if api is None or rest or api.entry.kind in ("value", "attribute"):
        return updated.with_changes(func=value_of(context, name, original.func))
    if api.name.rpartition(".")[0] == MODULE and not api.entry.is_class:
        return updated.with_changes(func=_inherited(context, api))
    converted = convert_call(context, Site(api, original, updated, arguments_of(original, updated)))
    if type(converted) is cst.Call:
        function = _named_as_before(context, original.func, converted.func)
        return converted if function is converted.func else converted.with_changes(func=function)
    return converted


def _in_getattr(context: Context, argument: cst.Arg) -> bool:
    call = context.file.parent(argument)
    if type(call) is cst.Call and call.args[0] is argument and probed(context, call):
        return True
    return library_name(context, call) is not None


def probed(context: Context, call: cst.Call) -> tuple[str, bool] | None:
    """For `hasattr(torch, "name")`, or `getattr` with a default: the name, and if it exists."""
    if type(call.func) is not cst.Name or (call.func.value, len(call.args)) not in _PROBES:
        return None
    owner, member = context.external(call.args[0].value), tree.text_of(call.args[1].value)
    if not (owner and member and is_replaced(owner)):
        return None
    if torch_names.is_absent(context.table, owner):
        return None
    exists = torch_names.exists(context.table, owner, member)
    return None if exists is None else (f"{owner}.{member}", exists)


def _copies_tensors(context: Context, call: cst.Call) -> bool:
    found = context.type_of(call.args[0].value) if call.args else values.NOTHING
    for _ in range(3):
        inner = values.union(values.details(found, "dict"))
        found |= inner | values.item_of(frozenset(a for a in found if a.kind in values.CONTAINERS))
    holders = {"tensor", "module", "made", "instance", "record"}
    return bool(
        values.kinds(found) & holders or context.imports_torch and values.may_be_tensor(found)
    )


def is_alias_definition(context: Context, statement: Node | None) -> bool:
    """As in `F = torch.nn.functional`, which goes the way of an import."""
    if type(statement) is not cst.Assign or len(statement.targets) != 1:
        return False
    binding = context.file.bindings.get(id(statement.targets[0].target))
    if not binding or not binding.name or context.project.names.follow(binding) == [binding]:
        return False
    return all(context.external(use.node) for use in binding.uses)


def value_of(context: Context, name: str, node: Expression | None) -> Expression:
    table = context.table
    api, rest = table.longest_match(name)
    if api is not None and rest == ["__name__"]:
        return syntax.string(api.short_name)
    if api is not None and not (rest and table.is_namespace(f"{api.name}.{rest[0]}")):
        value = _value_of_api(context, api, node if not rest else None)
        for attribute in rest:
            is_layer = api.entry.kind == "layer"
            attribute = RENAMED_METHODS.get(attribute, attribute) if is_layer else attribute
            value = context.emit(f"$value.{attribute}", {"value": value})
        return value
    namespace, _, member = name.rpartition(".")
    if _is_open(table, name):
        return _namespace(context, name, node)
    if member.startswith("__") and _is_open(table, namespace):
        return context.emit(f"$value.{member}", {"value": _namespace(context, namespace, None)})
    if namespace.endswith(".__dict__"):  # as `nn.__dict__.items`
        return context.emit(f"$value.{member}", {"value": value_of(context, namespace, None)})
    if node is not None and torch_names.is_absent(table, name):
        if _has_other_meaning(context, node):
            return node
        if is_guarded(context, node, "AttributeError"):
            return context.support("absent", syntax.string(name))
    if entry := table.refusal_for(name):
        return _refused(context, name, Code.NO_COUNTERPART, entry.unsupported, entry, node)
    return _refused(
        context, name, Code.NO_ENTRY, phrase("the tables have no entry for this API"), None, node
    )


def _is_open(table: Table, name: str) -> bool:
    """Whether it is a namespace in which something converts."""
    if not torch_names.is_module(table, name):
        return False
    return not table.refusal_for(name) or any(api.startswith(f"{name}.") for api in table.apis)


def _has_other_meaning(context: Context, node: Expression) -> bool:
    """As after `except ImportError: name = None`."""
    return type(node) is cst.Name and len(context.project.names.referents(context.file, node)) > 1


def _value_of_api(context: Context, api: Api, node: Expression | None) -> Expression:
    api = native_layers.usable(context, api)
    entry = api.entry
    if not (entry.cases or entry.support):
        return _refused(context, api.name, Code.NO_COUNTERPART, entry.unsupported, entry, node)
    if entry.is_class and node is not None and only_names_type(context, node):
        return _type_for(context, api, node)
    if entry.kind == "value" and entry.cases:
        case = entry.cases[0]
        context.reached.add(case)
        report_support(context, api)
        return context.emit(case.template or (case.target.name if case.target else ""))
    if api.name.rpartition(".")[0] == MODULE and not entry.is_class:
        return _inherited(context, api)
    if node is not None and is_base_of_plain_chain(context, node):
        return context.emit("nn.SequentialCell")
    if node is not None and (calls := own_value(context, api, node)):
        for applied in calls.applied:
            report_case(context, api, applied)
        assumptions.report(context, api.name, [assumptions.Assumption.CALLS])
        return context.emit(calls.target)
    value = callable_for(context, api)
    if value is None:
        problem = entry.unsupported or phrase(
            "the API converts only where it is called with known arguments"
        )
        return _refused(context, api.name, Code.ARGUMENTS, problem, entry, node)
    context.reached.update(case for case in entry.cases[:1] if not entry.support)
    report_support(context, api)
    may_get_out = "out" in entry.forms and not api.in_place and _passes_out(context)
    return context.support("with_out", value) if may_get_out else value


def _passes_out(context: Context) -> bool:
    """Whether the file gives `out=` to a function that is only known at run time."""
    return any(
        argument.keyword and argument.keyword.value == "out" and not context.external(call.func)
        for call in context.file.nodes[cst.Call]
        for argument in call.args
    )


def own_value(context: Context, api: Api, mention: Expression) -> Calls | None:
    """The calls that a mention reaches, if MindSpore's own class or function can stand there."""
    entry = native_layers.usable(context.at_file(context.file), api).entry
    if api.in_place or not entry.support or context.file.call_of(mention):
        return None
    calls = calls_through(context, entry, mention)
    return None if calls is None or is_ruled_out(context, entry) else calls


def _inherited(context: Context, api: Api) -> Expression:
    """As in `nn.Module.train(self, mode)`, which must not come back to the user's override."""
    for case in api.entry.cases:
        target = case.target
        if target and target.name[0] == "." and not api.entry.support:
            return context.emit(f"nn.Cell{target.name}")
    value = callable_for(context, api)
    if value is None:
        return refuse(
            context,
            api.name,
            Code.ARGUMENTS,
            Problem(
                phrase("the method converts only with a receiver"), phrase("call it on an instance")
            ),
            api.entry,
        )
    return context.support("inherited", value)


def _type_for(context: Context, api: Api, node: Expression) -> Expression:
    entry = api.entry
    if entry.base is None or (name := _type_name(entry)) == _type_name(entry.base):
        return context.emit(_type_name(entry))
    is_tested = type(context.file.parent(node)) in (cst.Arg, cst.Element)
    if is_tested and native_layers.standing(context, entry).is_mixed:
        return context.emit(f"({name}, {_type_name(entry.base)})")
    return context.emit(name)


def _type_name(entry: Entry) -> str:
    native = entry.cases[0].target if entry.cases else None
    return entry.isinstance or (native.name if native else name_for(entry)) or "object"


def _refused(
    context: Context,
    name: str,
    code: Code,
    problem: str | Problem | None,
    entry: Entry | None,
    node: Expression | None,
) -> Expression:
    file = context.file
    if type(node) is cst.SimpleString or (node and file.enclosing(node, (cst.Annotation,))):
        return cst.Attribute(context.imported_name("typing", "typing"), cst.Name("Any"))
    value = refuse(context, name, code, problem, entry)
    if node is not None and file.is_target(node):
        return context.emit("$value.value", {"value": value})  # a call cannot be assigned to
    if name.endswith(_EXCEPTIONS) or (node is not None and is_caught(context, node)):
        return context.emit("$value.error", {"value": value})
    decorated = node is not None and (file.call_of(node) or node)
    if decorated and type(file.parent(decorated)) is cst.Decorator:
        member = "decorator" if decorated is node else "decorator_with"
        return context.emit(f"$value.{member}", {"value": value})
    return value


def is_caught(context: Context, node: Node | None) -> bool:
    """Whether the node is a class that an `except` clause names."""
    parent = context.file.parent(node)
    if type(parent) in (cst.Element, cst.Tuple):
        return is_caught(context, parent)
    return isinstance(parent, cst.ExceptHandler | cst.ExceptStarHandler) and parent.type is node


@rule()
def on_refused_generic(
    context: Context, original: cst.Subscript, updated: cst.Subscript
) -> Expression:
    return tree.as_expression(without_parameters(context, updated))


def without_parameters(context: Context, node: Node) -> Node:
    """`Any` takes none."""
    if type(node) is not cst.Subscript or type(node.value) is not cst.Attribute:
        return node
    need = context.needs.get(id(node.value.value))
    return node.value if need and need.module == "typing" else node


def _namespace(context: Context, name: str, node: Expression | None) -> Expression:
    """A namespace as a value, as in `getattr(nn, name)`."""
    parent = context.file.parent(node)
    is_condition = (
        type(parent) is cst.BooleanOperation
        and type(parent.operator) is cst.And
        and parent.left is node
    )
    if is_condition or type(parent) in (cst.Comparison, cst.If, cst.UnaryOperation, cst.Expr):
        return context.emit("ms")  # a test of whether the import worked
    message = phrase(
        "the namespace's members are found at run time, and one that has no conversion raises "
        "when used"
    )
    context.remark(Code.BEHAVIOUR, name, message)
    return context.support("namespace", syntax.string(name))


def _named_as_before(context: Context, original: Expression, value: Expression) -> Expression:
    """Keep `Tensor` or `DataLoader` a bare name where it was imported as one."""
    if type(original) is not cst.Name or type(value) is not cst.Attribute:
        return value
    need, name = context.needs.get(id(value.value)), original.value
    use = context.file.uses[id(original)]
    if not need or need.member or value.attr.value != name or name in context.meanings:
        return value
    bindings = [b for b in context.file.scope.bindings.get(name, ())]
    is_own_import = use.reaching == bindings and all(b.origin is Origin.IMPORT for b in bindings)
    if not bindings or not is_own_import or not _import_goes(context, original):
        return value
    if context.bare_names.setdefault(name, need.module) != need.module:
        return value
    return context.imported_name(name, need.module, name)


def _import_goes(context: Context, node: Expression) -> bool:
    """That of `copy.deepcopy` stays, since only some of its calls are converted."""
    name = library_name(context, node)
    return name is not None and not name.startswith("copy.")
