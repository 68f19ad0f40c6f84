"""Module classes as Cells: their base, method names, reserved attributes and training mode."""

import libcst as cst

from ...analysis import tree, values
from ...analysis.binder import parameters_of
from ...analysis.classes import Class
from ...analysis.scopes import Origin
from ...analysis.tree import Node
from ...maps.entries import MODULE, SUPPORT
from ...report.findings import Code
from .. import syntax
from ..context import Context
from ..registry import rule
from . import lookups, members
from .references import RENAMED_METHODS

_PLAIN = values.NUMBERS | {"str", "none", "foreign", "array"}
_STATISTICS = ("running_mean", "running_var", "num_batches_tracked")  # the layers' own buffers


@rule(cst.ClassDef)
def on_class(context: Context, original: Node, updated: Node) -> Node:
    cls = context.project.classes.by_node[id(original)]
    if not _needs_support_base(context, cls):
        return updated
    if any(_needs_support_base(context, base) for base in cls.lineage()[1:]):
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
    types, own = context.types, cls.scope.bindings
    buffers = {name for relative in cls.family() for name in relative.buffers}
    for name, bindings in cls.assigned.items():
        is_assigned = any(b.origin is Origin.VALUE and b.target is not None for b in bindings)
        is_updated = any(b.origin is Origin.AUGMENTED for b in bindings)
        held = values.union(map(types.of_binding, bindings))
        may_be_buffer = name in buffers or (None in buffers and values.may_be_tensor(held))
        may_be_buffer |= name in _STATISTICS and any(
            entry.name != MODULE for entry in cls.inherited_entries()
        )
        if may_be_buffer and (is_assigned or is_updated):
            return True
        if name in context.project.reserved_names and not values.kinds(held) <= _PLAIN:
            return True
    calls = (
        [node for node in tree.descendants(cls.scope.node) if type(node) is cst.Call]
        if buffers
        else []
    )
    if any(tree.dotted(call.func) == "setattr" for call in calls):
        return True
    if any(_is_mode_switch(binding.node) for binding in own.get("train", ())):
        return True
    return not cls.defined("__init__") and _reads_training(context, cls)


def _reads_training(context: Context, cls: Class) -> bool:
    is_plain = all(entry.name == MODULE for entry in cls.inherited_entries())
    accesses = context.types.members.accesses.get("training", ())
    owners = (context.project.classes.of_self(file, access.value) for file, access in accesses)
    return is_plain and any(owner is None or owner in cls.lineage() for owner in owners)


def _is_mode_switch(function: Node) -> bool:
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
    if name in context.project.reserved_names and name in context.project.reserved_in(cls):
        return f"{name}_"
    return RENAMED_METHODS.get(name, name)


@rule(cst.FunctionDef)
def on_function(context: Context, original: Node, updated: Node) -> Node:
    cls = context.project.classes.of_method(context.file.scopes[id(original)])
    name = original.name.value
    if cls is None or (new_name := new_member_name(context, cls, name)) == name:
        return updated
    _report_reserved(context, name, new_name)
    return updated.with_changes(name=cst.Name(new_name))


@rule(cst.Name)
def on_class_variable(context: Context, original: Node, updated: Node) -> Node:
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


@rule(cst.Attribute, before=[members.on_attribute])
def on_attribute(context: Context, original: Node, updated: Node) -> Node:
    name, project = original.attr.value, context.project
    if name not in RENAMED_METHODS and name != "train" and name not in project.reserved_names:
        return updated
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
        Code.DISPATCH, f"{MODULE}.{name}", "the receiver's type is unknown until it runs"
    )
    return context.emit(f"{SUPPORT}.members($owner).{name}", {"owner": updated.value})


def _name_on(context: Context, owner: values.Atom, name: str) -> str | None:
    """None where it depends on what the receiver turns out to be."""
    kind, detail = owner
    if kind in ("instance", "class", "super"):
        return new_member_name(context, detail, name)
    if kind == "module" or (kind == "made" and detail.kind == "layer"):
        return RENAMED_METHODS.get(name, None if kind == "module" else name)
    if kind == "external" and (api := context.table.find(detail)) and api.entry.kind == "layer":
        return RENAMED_METHODS.get(name, name)
    return None if kind == "unknown" or (kind == "tensor" and detail.guessed) else name


def _report_reserved(context: Context, name: str, new_name: str) -> None:
    if new_name == f"{name}_":
        message = (
            f"Cell has its own `{name}`, so this one is `{new_name}`; state_dict keys are kept"
        )
        context.remark(Code.RESERVED, f"{MODULE}.{name}", message)


@rule(cst.SimpleStatementLine)
def on_line(context: Context, original: Node, updated: Node) -> Node:
    """Set training mode after the call of Module's constructor."""
    call = getattr(original.body[0], "value", None)
    if type(call) is not cst.Call or type(call.func) is not cst.Attribute:
        return updated
    if call.func.attr.value != "__init__" or type(updated) is list:
        return updated
    scope = context.file.scope_of(original)
    cls = context.project.classes.of_method(scope)
    if cls is None or not any(entry.name == MODULE for entry in cls.entries):
        return updated
    owner = call.func.value
    api = context.table.find(context.external(owner) or "")
    is_super = type(owner) is cst.Call and tree.dotted(owner.func) == "super"
    if not (is_super or (api and api.entry.name == MODULE)) or not parameters_of(scope.node):
        return updated
    if is_super and _needs_support_base(context, cls):
        return updated
    context.remark(
        Code.TRAINING, MODULE, "a new Cell starts in eval mode, and a Module in training"
    )
    instance = parameters_of(scope.node)[0].name.value
    return [updated, cst.parse_statement(f"{instance}.training = True\n")]


@rule(cst.Assign)
def on_assign(context: Context, original: Node, updated: Node) -> Node:
    """Assignments that a Cell or a tensor would take in another sense."""
    target = original.targets[0].target
    if type(target) is not cst.Attribute or len(original.targets) != 1:
        return updated
    new_target, name = updated.targets[0].target, target.attr.value
    if context.project.names.referents(context.file, target) or new_target.attr.value != name:
        return updated
    owner = context.type_of(target.value)
    receiver = context.types.members.receiver(owner, name)
    if name == "requires_grad" and receiver.tensor:
        return cst.Expr(context.support("set_requires_grad", new_target.value, updated.value))
    if context.project.classes.of_self(context.file, target.value) or not _may_be_module(owner):
        return updated
    value = context.type_of(original.value)
    is_buffer = name.startswith("running_") or name in context.project.buffer_names
    # A SequentialCell would go on running the child that it had before.
    may_be_chain = not all(
        a.kind == "instance" and not a.detail.inherits("torch.nn.Sequential") for a in owner
    )
    if is_buffer or (may_be_chain and _may_be_module(value - values.UNKNOWN)):
        arguments = (new_target.value, syntax.string(name), updated.value)
        return cst.Expr(context.support("set_member", *arguments))
    return updated


@rule(cst.Call, before=[lookups.on_call])
def on_getattr(context: Context, original: Node, updated: Node) -> Node:
    """As in `hasattr(layer, "forward")`."""
    is_lookup = tree.dotted(original.func) in ("getattr", "hasattr") and len(original.args) > 1
    if not is_lookup or not context.project.has_torch:
        return updated
    owner, name, *_ = (argument.value for argument in original.args)
    if tree.text_of(name) not in RENAMED_METHODS or not _may_be_module(context.type_of(owner)):
        return updated
    first, *others = updated.args
    renaming = context.support("members", first.value)
    return updated.with_changes(args=[first.with_changes(value=renaming), *others])


@rule(cst.Call)
def on_setattr(context: Context, original: Node, updated: Node) -> Node:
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
