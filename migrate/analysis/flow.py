"""Where a value ends up, through variables, attributes of `self`, parameters and results."""

from __future__ import annotations

import libcst as cst

from . import tree, values
from .inference import Types
from .scopes import Binding, SourceFile
from .tree import Node

Place = tuple[SourceFile, Node]


def destinations(types: Types, file: SourceFile, node: Node) -> list[Place]:
    """The mentions that do something else with it than hand it on, or that cannot be followed."""
    found, seen, todo = [], set(), [(file, node)]
    while todo:
        place = todo.pop()
        if id(place[1]) not in seen:
            seen.add(id(place[1]))
            if onward := _onward(types, *place):
                todo += onward
            else:
                found.append(place)
    return found


def is_only_tested(file: SourceFile, node: Node) -> bool:
    """For its truth, or against None."""
    parent = file.parent(node)
    if type(parent) is cst.Comparison:
        return all(tree.literal(other.comparator) == "None" for other in parent.comparisons)
    is_negated = type(parent) is cst.UnaryOperation and type(parent.operator) is cst.Not
    return is_negated or getattr(parent, "test", None) is node


def _onward(types: Types, file: SourceFile, node: Node) -> list[Place]:
    parent = file.parent(node)
    if type(parent) is cst.BooleanOperation or (
        type(parent) is cst.IfExp and parent.test is not node
    ):
        return [(file, parent)]
    if type(parent) is cst.Param and parent.default is node:
        return _uses(file.bindings[id(parent)])
    if type(parent) is cst.Assign and len(parent.targets) == 1:
        return _readers(types, file, parent.targets[0].target)
    if (
        type(parent) is cst.Arg
        and not parent.star
        and type(call := file.parent(parent)) is cst.Call
    ):
        callees = types.of(file, call.func)
        receivers = list(types.parameters.receiving(file, parent))
        is_seen = not values.is_open(callees) and len(receivers) == len(callees)
        return [place for binding in receivers for place in _uses(binding)] if is_seen else []
    if type(parent) is cst.Return and not types.parameters.escapes(scope := file.scope_of(node)):
        return [(caller.file, caller.call) for caller in types.parameters.callers.get(scope, ())]
    return []


def _uses(binding: Binding) -> list[Place]:
    return [(binding.scope.file, use.node) for use in binding.uses]


def _readers(types: Types, file: SourceFile, target: Node) -> list[Place]:
    """None are given for a layer that is run through `children()` or the like."""
    if type(target) is cst.Name:
        binding = file.bindings[id(target)]
        return _uses(binding) if tree.is_any(binding.scope.node, tree.FUNCTIONS) else []
    if type(target) is not cst.Attribute:
        return []
    cls = types.classes.of_self(file, target.value)
    if cls is None or cls.inherits("torch.nn.Sequential"):
        return []
    found: list[Place] = []
    for where, access in types.members.accesses[target.attr.value]:
        owner = types.classes.of_self(where, access.value)
        is_ours = owner in cls.family if owner else not types.names.referents(where, access)
        if is_ours and not where.is_target(access):
            found.append((where, access))
    return found
