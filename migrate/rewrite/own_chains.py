"""The project's subclasses of Sequential that can be built on MindSpore's own SequentialCell."""

import libcst as cst

from ..analysis import tree, values
from ..analysis.classes import REGISTERING, Class
from ..analysis.tree import Expression
from .context import Context

_SEQUENTIAL = "torch.nn.Sequential"
_SETTINGS = values.NUMBERS | {"str", "none"}
# SequentialCell runs the list that its constructor made, and has none of these or another meaning.
_CHANGING = (*REGISTERING, "_modules", "append", "extend", "insert", "pop")


def is_base_of_plain_chain(context: Context, mention: Expression) -> bool:
    argument = context.file.parent(mention)
    cls = context.project.classes.by_node.get(id(context.file.parent(argument)))
    return type(argument) is cst.Arg and cls is not None and is_plain_chain(context, cls)


def is_plain_chain(context: Context, cls: Class) -> bool:
    """Whether all its layers are given to the constructor of Sequential."""
    if context.options.style != "native" or not cls.inherits(_SEQUENTIAL):
        return False
    family, types = cls.family, context.types
    if not all(_only_keeps_settings(context, relative) for relative in family):
        return False
    accesses = (place for name in _CHANGING for place in types.members.accesses.get(name, ()))
    owners = values.union(types.of(file, access.value) for file, access in accesses)
    changed = [*values.details(owners, "instance"), *values.details(owners, "super")]
    return not any(other in family for other in changed)


def _only_keeps_settings(context: Context, cls: Class) -> bool:
    if len(cls.node.bases) != 1 or not cls.defined("__init__"):
        return False
    if not cls.scope.bindings.keys() <= {"__init__", "forward", "extra_repr"}:
        return False
    for node in tree.descendants(cls.node):
        owner = node.value if type(node) is cst.Attribute else None
        if owner and context.project.names.external(cls.scope.file, owner) == _SEQUENTIAL:
            return False  # as in `nn.Sequential.__init__(self)`
        if type(node) is cst.Name and node.value == "setattr":
            return False
    held = values.union(context.types.of_binding(b) for bs in cls.assigned.values() for b in bs)
    return values.kinds(held - values.INTEGRAL) <= _SETTINGS
