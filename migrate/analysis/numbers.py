"""What is known of a Python number: where it comes from, its value, and its sign."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import libcst as cst

from . import tree, values
from .scopes import EACH, Binding, Origin, SourceFile
from .tree import Node

if TYPE_CHECKING:
    from .inference import Types

_DEPTH = 6  # of variables and operators that are followed
_MOST_OUTCOMES = 64
_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    cst.Add: operator.add,
    cst.Subtract: operator.sub,
    cst.Multiply: operator.mul,
    cst.Divide: operator.truediv,
    cst.FloorDivide: operator.floordiv,
    cst.Power: math.pow,
}
_CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf}
_HUGE = 1e30  # two of these may add up to infinity in float32


def _computed(
    operation: cst.BinaryOperation, left: float | None, right: float | None
) -> float | None:
    try:
        return None if None in (left, right) else _OPERATORS[type(operation.operator)](left, right)
    except (ArithmeticError, ValueError):
        return None


class Numbers:
    def __init__(self, types: Types) -> None:
        self.types = types

    def sources(self, file: SourceFile, node: Node | None) -> list[Binding]:
        """The bindings that a variable, or an attribute of `self`, may have its value from."""
        if use := file.uses.get(id(node)):
            return list(use.reaching)
        return self.types.classes.assigned_to(file, node)

    def seen_values(self, file: SourceFile, node: Node, depth: int = _DEPTH) -> Iterator[Any]:
        """Each constant that the code in sight gives it, and None for a float that it computes."""
        if (value := self.constant(file, node)) is not None:
            yield value
        elif sources := self.sources(file, node):
            for binding in sources if depth else ():
                for where, given in self._given(binding):
                    yield from self.seen_values(where, given, depth - 1)
        elif type(node) in (cst.BinaryOperation, cst.UnaryOperation):
            for part in tree.children(node) if depth else ():
                yield from self.seen_values(file, part, depth - 1)
        elif "float" in values.kinds(self.types.of(file, node)):
            yield None

    def outcomes(self, file: SourceFile, node: Node, depth: int = _DEPTH) -> set[float | None]:
        """Each value that the code in sight may give it, and None for one that it does not show."""
        if (value := self.constant(file, node)) is not None or not depth:
            return {value}
        if type(node) is cst.BinaryOperation and type(node.operator) in _OPERATORS:
            left, right = (self.outcomes(file, side, depth - 1) for side in (node.left, node.right))
            return {_computed(node, first, second) for first in left for second in right}
        if type(node) is cst.Call and tree.dotted(node.func) == "int" and len(node.args) == 1:
            inner = self.outcomes(file, node.args[0].value, depth - 1)
            return {int(v) if v is not None and math.isfinite(v) else None for v in inner}
        found: set[float | None] = set()
        for binding in self.sources(file, node):
            given = [*self._given(binding)]
            if binding.origin is Origin.PARAMETER:
                passed = self.types.parameters.arguments_for(binding)
                found |= {None for _, argument in passed if argument is None}
            found |= {v for place in given for v in self.outcomes(*place, depth - 1)} or {None}
        return found if 0 < len(found) <= _MOST_OUTCOMES else {None}

    def _given(self, binding: Binding) -> Iterator[tuple[SourceFile, Node]]:
        file = binding.scope.file
        if type(binding.node) is cst.Param:
            passed = [*self.types.parameters.arguments_for(binding), (file, binding.node.default)]
            yield from ((where, node) for where, node in passed if node is not None)
        elif binding.origin is Origin.VALUE and binding.node is not None and not binding.path:
            yield file, binding.node

    def constant(self, file: SourceFile, node: Node | None, depth: int = _DEPTH) -> float | None:
        if type(node) is cst.Integer or type(node) is cst.Float:
            return tree.number_of(node)
        if not depth:
            return None
        if type(node) is cst.UnaryOperation and type(node.operator) is cst.Minus:
            inner = self.constant(file, node.expression, depth - 1)
            return inner and -inner
        if type(node) is cst.BinaryOperation and type(node.operator) in _OPERATORS:
            left = self.constant(file, node.left, depth - 1)
            right = None if left is None else self.constant(file, node.right, depth - 1)
            return _computed(node, left, right)
        if type(node) is not cst.Call and (name := self.types.names.external(file, node)):
            root, _, member = name.partition(".")
            return _CONSTANTS.get(member) if root in ("math", "numpy") else None
        sources = self.sources(file, node)
        if len(sources) == 1 and sources[0].origin is Origin.VALUE and not sources[0].path:
            return self.constant(sources[0].scope.file, sources[0].node, depth - 1)
        return None

    def least(self, file: SourceFile, node: Node | None, depth: int = _DEPTH) -> float:
        """A number that it, and each item of it, is surely not below."""
        if (value := self.constant(file, node)) is not None:
            return value
        if not depth or node is None:
            return -math.inf
        if tree.is_any(node, tree.DISPLAYS):
            items = (self.least(file, item.value, depth - 1) for item in node.elements)
            return min(items, default=math.inf)
        if type(node) is cst.BinaryOperation:
            return self._least_result(file, node, depth - 1)
        if sources := self.sources(file, node):
            return min(self._least_bound(binding, depth - 1) for binding in sources)
        if type(node) is cst.Subscript and self.types.of(file, node.value) == values.SHAPE:
            return self.least(file, node.value, depth - 1)
        if measured := self._measured(file, node):
            found = values.possible_tensors(self.types.of(file, measured))
            is_tensor = values.kinds(self.types.of(file, measured)) <= {"tensor", "none"}
            return int(is_tensor and all(facts.filled for facts in found))
        return -math.inf

    def _least_result(self, file: SourceFile, node: cst.BinaryOperation, depth: int) -> float:
        left, right = self.least(file, node.left, depth), self.least(file, node.right, depth)
        if min(left, right) < 0:
            return -math.inf
        by_operator = {cst.Add: min(left, right), cst.Multiply: min(left, right, 1)}
        if type(node.operator) is cst.Add and self.types.of(file, node) == values.INT:
            return left + right  # the `+` of two shapes joins them
        is_signed = type(node.operator) is cst.Subtract
        return -math.inf if is_signed else by_operator.get(type(node.operator), 0)

    def _least_bound(self, binding: Binding, depth: int) -> float:
        file, node = binding.scope.file, binding.node
        if binding.origin is not Origin.VALUE:
            return -math.inf
        if EACH in binding.path and type(node) is cst.Call:
            counts = tree.dotted(node.func) == "range" and len(node.args) == 1
            is_count = tree.dotted(node.func) == "enumerate" and binding.path == (EACH, 0)
            return 0 if counts or (is_count and len(node.args) == 1) else -math.inf
        if type(node) is cst.List and binding.uses[1:]:
            return -math.inf  # another use may add to it
        return self.least(file, node, depth)

    def _measured(self, file: SourceFile, node: Node) -> Node | None:
        """`x`, for `len(x)`, `x.shape` and `x.size(0)`."""
        if type(node) is cst.Call and tree.dotted(node.func) == "len" and node.args:
            return node.args[0].value
        member = node.func if type(node) is cst.Call else node
        if type(member) is not cst.Attribute or member.attr.value not in ("shape", "size"):
            return None
        return member.value if values.tensors(self.types.of(file, member.value)) else None

    def is_size(self, file: SourceFile, node: Node | None) -> bool:
        """Whether it leaves a tensor elements: it is positive, or the -1 that keeps an axis."""
        if tree.is_any(node, tree.DISPLAYS):
            return all(self.is_size(file, item.value) for item in node.elements)
        return tree.literal(node) == "-1" or self.least(file, node) > 0

    def is_finite(self, file: SourceFile, node: Node | None, depth: int = _DEPTH) -> bool:
        if (value := self.constant(file, node)) is not None:
            return abs(value) < _HUGE
        found = self.types.of(file, node)
        if found and found <= values.INT | values.BOOL | values.INTEGRAL | values.NONE:
            return True
        if not depth or node is None:
            return False
        parts = [(file, part) for part in tree.children(node)]
        if tree.is_any(node, tree.DISPLAYS):
            parts = [(file, item.value) for item in node.elements]
        elif type(node) is cst.BinaryOperation and type(node.operator) is cst.Divide:
            parts = parts[:1]
        elif type(node) is cst.Call:  # a function of a size, such as a root
            is_math = (self.types.names.external(file, node.func) or "").endswith(".sqrt")
            parts = [(file, argument.value) for argument in node.args if is_math]
        elif type(node) not in (cst.BinaryOperation, cst.UnaryOperation):
            sources = self.sources(file, node)
            is_plain = all(b.origin is Origin.VALUE and b.node and not b.path for b in sources)
            parts = [(b.scope.file, b.node) for b in sources if is_plain and b.node]
        return bool(parts) and all(self.is_finite(*part, depth - 1) for part in parts)
