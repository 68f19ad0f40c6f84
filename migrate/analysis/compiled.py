"""The functions that become part of a graph when a model is compiled."""

from collections.abc import Iterator

import libcst as cst

from . import tree
from .classes import Classes
from .names import Names
from .scopes import Binding, Origin


def compiled_functions(names: Names, classes: Classes) -> set[int]:
    """By node: each `forward` of a module, and the project's functions that those call."""
    todo = [found for cls in classes if cls.is_module for found in cls.defined("forward")]
    reached: set[int] = set()
    while todo:
        binding = todo.pop()
        if binding.origin is Origin.FUNCTION and id(binding.node) not in reached:
            reached.add(id(binding.node))
            todo += _called_by(binding, names, classes)
    return reached


def _called_by(function: Binding, names: Names, classes: Classes) -> Iterator[Binding]:
    file = function.scope.file
    for call in tree.descendants(function.node.body):
        if type(call) is not cst.Call:
            continue
        callee = call.func
        if type(callee) is cst.Attribute and (cls := classes.of_self(file, callee.value)):
            yield from (b for each in cls.family() for b in each.defined(callee.attr.value))
        else:
            yield from (b for b in names.referents(file, call.func) if isinstance(b, Binding))
