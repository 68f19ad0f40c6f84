"""Module classes as Cells: their base, method names, reserved attributes and training mode."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.binder import parameters_of
from ...analysis.classes import Class
from ...analysis.scopes import SourceFile
from ...analysis.tree import Expression, Node, Replacement
from ...findings import Code
from ...maps.entries import MODULE, SUPPORT
from ...maps.look_alikes import CELL_RESERVED
from ...phrases import phrase
from .. import syntax
from ..callables import callables_for
from ..context import Context
from ..notes import report_notes
from ..own_chains import is_plain_chain
from ..registry import rule
from . import lookups, members
from .references import RENAMED_METHODS

_PLAIN = values.NUMBERS | {"str", "none", "foreign", "array"}
_STATISTICS = ("running_mean", "running_var", "num_batches_tracked")  # the layers' own buffers
_PROTOCOL = ("__getattr__", "__getstate__", "__setstate__")  # Cell's own work differently
_RENAMED = {*RENAMED_METHODS, *CELL_RESERVED, "train"}
_STARTS_IN_EVAL = phrase("a new Cell starts in eval mode, and a Module in training")
_LIKE_OPTIONS = {"cpu", "cuda", "double", "eval", "float", "half", "to", "train", "type"}


@rule()
def on_class(context: Context, original: cst.ClassDef, updated: cst.ClassDef) -> Replacement:
    cls = context.project.classes.by_node[id(original)]
    if not _needs_support_base(context, cls):
        return updated
    if any(_needs_support_base(context, base) for base in cls.lineage[1:]):
        return updated
    support, bases = context.emit(f"{SUPPORT}.Cell"), list(updated.bases)
    for position, base in enumerate(original.bases):
        api = context.table.find(context.external(base.value) or "")
        if api and api.entry.name == MODULE:
            bases[position] = bases[position].with_changes(value=support)
            return updated.with_changes(bases=bases)
    # Last, so that it comes after any other Cell in the method resolution order.
    return updated.with_changes(bases=[*bases, cst.Arg(support)])


def _needs_support_base(context: Context, cls: Class) -> bool:
    if not cls.is_module:
        return False
    if cls.is_in_dependency:  # so that its heirs, which convert apart, know that it has one
        return True
    types, own = context.types, cls.scope.bindings
    if _assigns_buffer(context, cls) or any(map(cls.defined, _PROTOCOL)):
        return True
    is_layer = any(entry.name != MODULE for entry in cls.inherited_entries)
    for name, bindings in cls.assigned.items():
        if (name in _STATISTICS and is_layer) or any(
            _makes_buffer(context, b.scope.file, b.node) for b in bindings
        ):
            return True
        if _is_reserved(cls, name):
            if not values.kinds(values.union(map(types.of_binding, bindings))) <= _PLAIN:
                return True
    if any(_is_mode_switch(binding.node) for binding in own.get("train", ())):
        return True
    return not is_layer and not cls.defined("__init__") and _reads_training(cls)


def _assigns_buffer(context: Context, cls: Class) -> bool:
    """Cell refuses that. Code outside the class goes through `set_member`."""
    buffers = {name for relative in cls.family for name in relative.buffers}
    for name, bindings in cls.assigned.items() if buffers else ():
        held = values.union(map(context.types.of_binding, bindings))
        may_be_buffer = name in buffers or (None in buffers and values.may_be_tensor(held))
        if may_be_buffer and any(binding.target is not None for binding in bindings):
            return True
    nodes = tree.descendants(cls.node) if buffers else ()
    return any(type(n) is cst.Call and tree.dotted(n.func) == "setattr" for n in nodes)


def _makes_buffer(context: Context, file: SourceFile, value: Node | None) -> bool:
    name = context.project.names.external(file, value.func) if type(value) is cst.Call else None
    api = context.table.find(name or "")
    return api is not None and api.entry.support == "Buffer"


def _reads_training(cls: Class) -> bool:
    nodes = (node for base in cls.lineage for node in tree.descendants(base.node))
    return any(type(node) is cst.Attribute and node.attr.value == "training" for node in nodes)


def _is_reserved(cls: Class, name: str) -> bool:
    if name == "requires_grad":  # to set it on a module is a common slip, which has no effect
        return any(name in c.scope.bindings or name in c.assigned for c in cls.family)
    return name in CELL_RESERVED


def _is_mode_switch(function: Node | None) -> bool:
    """Whether a `train` method overrides Module's, and is not a training loop of that name."""
    if type(function) is not cst.FunctionDef:
        return False
    parameters = parameters_of(function)[1:]
    is_flag = len(parameters) == 1 and (
        parameters[0].name.value == "mode" or tree.literal(parameters[0].default) == "True"
    )
    return is_flag


def new_member_name(context: Context, cls: Class, name: str) -> str:
    """What a member that a class defines is called after conversion."""
    if not cls.serves_module:
        return name
    if name == "train" and any(_is_mode_switch(b.node) for b in cls.defined("train")):
        return "set_train"
    if _is_reserved(cls, name):
        return f"{name}_"
    return RENAMED_METHODS.get(name, name)


@rule()
def on_function(
    context: Context, original: cst.FunctionDef, updated: cst.FunctionDef
) -> Replacement:
    cls = context.project.classes.of_method(context.file.scopes[id(original)])
    name = original.name.value
    if cls is None or (new_name := new_member_name(context, cls, name)) == name:
        return updated
    _report_reserved(context, name, new_name)
    return updated.with_changes(name=cst.Name(new_name))


@rule(named=_RENAMED)
def on_class_variable(context: Context, original: cst.Name, updated: cst.Name) -> Expression:
    """As in `forward = _forward_impl`, or the annotation `phase: str`."""
    binding = context.file.bindings.get(id(original))
    use = context.file.uses.get(id(original))
    binding = binding or (use.reaching[0] if use and use.reaching else None)
    if binding is None or not binding.scope.is_class or original is not updated:
        return updated
    name = new_member_name(
        context, context.project.classes.by_node[id(binding.scope.node)], original.value
    )
    return updated if name == original.value else updated.with_changes(value=name)


@rule(before=[members.on_attribute], named=_RENAMED)
def on_attribute(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    name, project = original.attr.value, context.project
    if project.names.referents(context.file, original):
        return updated
    options = {
        _name_on(context, atom, name) for atom in context.type_of(original.value) - values.NONE
    }
    if len(options) == 1 and None not in options:
        new_name = options.pop() or name
        if context.file.is_target(original):
            _report_reserved(context, name, new_name)
        return syntax.renamed(updated, new_name)
    if name in ("train", "requires_grad"):
        return updated  # these have table entries, which test the receiver
    context.remark(
        Code.DISPATCH, f"{MODULE}.{name}", phrase("the receiver's type is unknown until it runs")
    )
    return context.emit(f"{SUPPORT}.members($owner).{name}", {"owner": updated.value})


def _name_on(context: Context, owner: values.Atom, name: str) -> str | None:
    """None where it depends on what the receiver turns out to be."""
    kind, detail = owner
    if kind in ("instance", "class", "super"):
        return None if detail.may_be_mixed_in(name) else new_member_name(context, detail, name)
    if kind == "module" or (kind == "made" and detail.kind == "layer"):
        return RENAMED_METHODS.get(name)
    if kind == "external" and (api := context.table.find(detail)) and api.entry.kind == "layer":
        return RENAMED_METHODS.get(name, name)
    return None if kind == "unknown" or (kind == "tensor" and detail.guessed) else name


def _report_reserved(context: Context, name: str, new_name: str) -> None:
    if new_name == f"{name}_":
        message = phrase(
            "Cell has its own `{name}`, so this one is `{new_name}`; state_dict keys are kept",
            name=name,
            new_name=new_name,
        )
        context.remark(Code.RESERVED, f"{MODULE}.{name}", message)


@rule()
def on_line(
    context: Context, original: cst.SimpleStatementLine, updated: cst.SimpleStatementLine
) -> Replacement:
    """Set training mode after the call of Module's constructor."""
    call = getattr(original.body[0], "value", None)
    if type(call) is not cst.Call or type(call.func) is not cst.Attribute:
        return updated
    if call.func.attr.value != "__init__" or type(updated) is list:
        return updated
    scope = context.file.scope_of(original)
    cls = context.project.classes.of_method(scope)
    if cls is None or not any(
        e.name == MODULE or is_plain_chain(context, cls) for e in cls.entries
    ):
        return updated
    owner = call.func.value
    api = context.table.find(context.external(owner) or "")
    is_super = type(owner) is cst.Call and tree.dotted(owner.func) == "super"
    if not (is_super or (api and api.entry.name == MODULE)) or not scope.parameters:
        return updated
    if is_super and _needs_support_base(context, cls):
        return updated
    context.remark(Code.TRAINING, MODULE, _STARTS_IN_EVAL)
    instance = scope.parameters[0].name.value
    return [updated, cst.parse_statement(f"{instance}.training = True\n")]


@rule()
def on_assign(context: Context, original: cst.Assign, updated: cst.Assign) -> Replacement:
    """Assignments that a Cell or a tensor would take in another sense."""
    target = original.targets[0].target
    if type(target) is not cst.Attribute or len(original.targets) != 1:
        return updated
    new_target, name = updated.targets[0].target, target.attr.value
    if type(new_target) is not cst.Attribute or new_target.attr.value != name:
        return updated
    if context.project.names.referents(context.file, target):
        return updated
    owner = context.type_of(target.value)
    receiver = context.types.members.receiver(owner, name)
    if name == "requires_grad" and receiver.tensor:
        is_weight = values.is_tensor(owner) and all(f.parameter for f in values.tensors(owner))
        if is_weight and tree.literal(original.value) in ("True", "False"):
            return updated
        return cst.Expr(context.support("set_requires_grad", new_target.value, updated.value))
    if not _may_be_module(owner):
        return updated
    arguments = (new_target.value, syntax.string(name), updated.value)
    api = context.table.module_member(name)
    is_mode = name == "training" and tree.literal(original.value) != "True"
    is_own = context.project.classes.of_self(context.file, target.value)
    is_new_buffer = not is_own and _makes_buffer(context, context.file, original.value)
    if is_mode or is_new_buffer or (api and api.entry.kind == "attribute" and api.entry.support):
        return cst.Expr(context.support("set_member", *arguments))
    if is_own:
        return updated
    value = context.type_of(original.value)
    is_buffer = name in _STATISTICS or _may_be_buffer(context, owner, name, original.value)
    # A SequentialCell would go on running the child that it had before.
    may_be_chain = not all(
        a.kind == "instance" and not a.detail.inherits("torch.nn.Sequential") for a in owner
    )
    if is_buffer or (may_be_chain and _may_be_module(value - values.UNKNOWN)):
        return cst.Expr(context.support("set_member", *arguments))
    return updated


def _may_be_buffer(context: Context, owner: values.Type, name: str, value: Expression) -> bool:
    classes = (c for cls in values.details(owner, "instance") for c in cls.family)
    if _is_added(context, name) or any({name, None} & cls.buffers for cls in classes):
        return True
    is_unseen = not values.kinds(owner).isdisjoint(("unknown", "module"))
    is_parameter = all(facts.parameter for facts in values.tensors(context.type_of(value)))
    is_tensors = context.table.tensor_member(name) is not None
    return is_unseen and not is_parameter and not is_tensors


def _is_added(context: Context, name: str) -> bool:
    """Whether this file registers such a buffer on a module from outside its class."""
    file = context.file
    return any(
        where is file
        and (call := file.call_of(access))
        and call.args
        and tree.text_of(call.args[0].value) == name
        and not context.project.classes.of_self(file, access.value)
        for where, access in context.types.members.accesses.get("register_buffer", ())
    )


@rule(before=[members.on_attribute], named=("training",))
def on_training(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    """Only a class whose constructor was converted is known to start in training mode."""
    file = context.file
    if file.is_target(original) or file.call_of(original):
        return updated
    if context.project.classes.of_self(file, original.value) or context.external(original):
        return updated
    owner = context.type_of(original.value)
    others = frozenset(a for a in owner if a.kind != "instance" or not a.detail.defined("__init__"))
    if not _may_be_module(others):
        return updated
    context.remark(Code.TRAINING, MODULE, _STARTS_IN_EVAL)
    return context.support("is_training", syntax.bare(updated.value))


@rule(before=[members.on_attribute])
def on_kept_method(context: Context, original: cst.Attribute, updated: cst.Attribute) -> Expression:
    """As in `step = model.eval`, where nothing shows that `model` is a module."""
    name, file = original.attr.value, context.file
    api = context.table.module_member(name)
    if not api or api.entry.kind == "attribute" or members.is_unchanged(api):
        return updated
    if file.call_of(original) or file.is_target(original) or not context.imports_torch:
        return updated
    parent = file.parent(original)
    is_passed = type(parent) in (cst.Return, cst.Element, cst.DictElement) or (
        type(parent) is cst.Arg and not parent.star
    )
    if not (lookups.is_called(context, original) or (is_passed and name not in _LIKE_OPTIONS)):
        return updated
    receiver = context.types.members.receiver(context.type_of(original.value), name)
    if receiver.is_sure or not receiver.module or context.project.names.referents(file, original):
        return updated
    apis = members.apis_named(context, name, receiver)
    if not (functions := callables_for(context, apis)):
        return updated
    context.remark(Code.DISPATCH, api.name, phrase("the receiver's type is unknown until it runs"))
    lookup = members.dispatcher(apis[0])
    return context.support(lookup, syntax.bare(updated.value), syntax.string(name), *functions)


@rule(named=("__dict__", "vars"))
def on_instance_dict(
    context: Context, original: cst.Attribute | cst.Call, updated: cst.Attribute | cst.Call
) -> Expression:
    """As in `self.__dict__["_modules"]`."""
    if isinstance(updated, cst.Attribute) and updated.attr.value == "__dict__":
        owner = updated.value
    elif (
        isinstance(updated, cst.Call)
        and tree.dotted(updated.func) == "vars"
        and len(updated.args) == 1
    ):
        owner = updated.args[0].value
    else:
        return updated
    api = context.table.module_member(_key_read_from(context, original) or "")
    if not (api and api.entry.kind == "attribute" and api.entry.support):
        return updated
    report_notes(context, api.name, api.entry)
    return context.support("instance_dict", syntax.bare(owner))


def _key_read_from(context: Context, table: Expression) -> str | None:
    file = context.file
    parent = file.parent(table)
    if type(parent) is cst.Subscript and not file.is_target(parent):
        return tree.text_of(tree.index_parts(parent)[0])
    if type(parent) is cst.ComparisonTarget:
        return tree.text_of(cst.ensure_type(file.parent(parent), cst.Comparison).left)
    call = file.call_of(parent) if tree.method_of(file.parent(parent), "get") else None
    return tree.text_of(call.args[0].value) if call and call.args else None


@rule(before=[lookups.on_call], named=("getattr", "hasattr"))
def on_getattr(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    """As in `hasattr(layer, "forward")`."""
    is_lookup = tree.dotted(original.func) in ("getattr", "hasattr") and len(original.args) > 1
    if not is_lookup:
        return updated
    owner, name, *_ = (argument.value for argument in original.args)
    if tree.text_of(name) not in RENAMED_METHODS or not _may_be_module(context.type_of(owner)):
        return updated
    first, *others = updated.args
    renaming = context.support("members", first.value)
    return updated.with_changes(args=[first.with_changes(value=renaming), *others])


@rule(named=("setattr",))
def on_setattr(context: Context, original: cst.Call, updated: cst.Call) -> Expression:
    if (
        tree.dotted(original.func) != "setattr"
        or len(original.args) != 3
        or not context.imports_torch
    ):
        return updated
    owner, _, value = (argument.value for argument in original.args)
    held = context.type_of(value)
    if context.project.classes.of_self(context.file, owner) or values.kinds(held) <= _PLAIN:
        return updated
    if not _may_be_module(context.type_of(owner)):
        return updated
    return updated.with_changes(func=context.emit(f"{SUPPORT}.set_member"))


def _may_be_module(value: values.Type) -> bool:
    return any(
        kind in ("module", "unknown")
        or (kind == "made" and detail.kind == "layer")
        or (kind == "instance" and detail.is_module)
        for kind, detail in value
    )
