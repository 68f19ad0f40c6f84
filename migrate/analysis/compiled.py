"""The functions that become part of a graph, and the variables in them that it would refuse."""

import itertools
from collections.abc import Iterator, Sequence

import libcst as cst

from . import tree
from .classes import Classes
from .names import Names
from .scopes import Binding, Origin, SourceFile
from .tree import Node

_PASSES = ("forward", "backward")


def compiled_functions(names: Names, classes: Classes) -> set[int]:
    """By node: the passes of modules and Functions, and the project's functions that they call."""
    todo = [found for cls in classes if cls.is_module for found in cls.defined("forward")]
    own_gradients = (cls for cls in classes if cls.inherits("torch.autograd.Function"))
    todo += [found for cls in own_gradients for name in _PASSES for found in cls.defined(name)]
    reached: set[int] = set()
    while todo:
        binding = todo.pop()
        if type(binding.node) is cst.FunctionDef and id(binding.node) not in reached:
            reached.add(id(binding.node))
            todo += _called_by(binding.scope.file, binding.node, names, classes)
        elif binding.origin is Origin.VALUE and type(binding.node) is cst.Call:
            # As in `loss = weighted(mse)`, where a decorator is applied by hand.
            if id(binding.node) not in reached:
                reached.add(id(binding.node))
                parts = [binding.node.func, *(argument.value for argument in binding.node.args)]
                found = (b for part in parts for b in names.referents(binding.scope.file, part))
                is_global = binding.scope.parent is None
                todo += [b for b in found if is_global and isinstance(b, Binding)]
    return reached


def _called_by(
    file: SourceFile, function: cst.FunctionDef, names: Names, classes: Classes
) -> Iterator[Binding]:
    for decorator in function.decorators:
        named = getattr(decorator.decorator, "func", decorator.decorator)
        yield from (b for b in names.referents(file, named) if isinstance(b, Binding))
    for call in tree.descendants(function.body):
        if type(call) is not cst.Call:
            continue
        callee = call.func
        if type(callee) is cst.Attribute and (cls := classes.of_self(file, callee.value)):
            yield from (b for each in cls.family for b in each.defined(callee.attr.value))
        else:
            yield from (b for b in names.referents(file, call.func) if isinstance(b, Binding))


def maybe_unbound(file: SourceFile, function: cst.FunctionDef) -> list[str]:
    """The variables that are read on some path which passes none of their assignments."""
    found = []
    for name, bindings in file.scopes[id(function)].bindings.items():
        if all(b.origin in (Origin.VALUE, Origin.AUGMENTED, Origin.MERGE) for b in bindings):
            targets = [b.target for b in bindings if b.origin is Origin.VALUE and b.target]
            assigning = {id(file.statement_of(target)) for target in targets}
            uses = [use.node for binding in bindings for use in binding.uses]
            if not all(_follows_one_of(file, node, assigning, function) for node in uses):
                found.append(name)
    return found


def _follows_one_of(
    file: SourceFile, node: Node, assigning: set[int], function: cst.FunctionDef
) -> bool:
    while (parent := file.parent(node)) is not function and parent is not None:
        if type(parent) in (cst.For, cst.With) and id(parent) in assigning:
            return True
        earlier = itertools.takewhile(lambda each: each is not node, _statements(parent))  # noqa: B023
        if any(_surely_assigns(statement, assigning) for statement in earlier):
            return True
        node = parent
    return False


def _statements(block: Node | None) -> Sequence[Node]:
    return block.body if type(block) is cst.IndentedBlock else ()


def _surely_assigns(node: Node | None, assigning: set[int]) -> bool:
    if type(node) is cst.If:
        return all(_surely_assigns(branch, assigning) for branch in (node.body, node.orelse))
    if type(node) is cst.Else or type(node) is cst.With:
        return id(node) in assigning or _surely_assigns(node.body, assigning)
    if type(node) is cst.SimpleStatementLine:
        return id(node) in assigning or type(node.body[-1]) is cst.Return
    return any(_surely_assigns(statement, assigning) for statement in _statements(node))
