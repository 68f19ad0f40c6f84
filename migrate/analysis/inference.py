"""The type of each expression, worked out on demand."""

from collections.abc import Callable

import libcst as cst

from . import arithmetic, tree, values
from .annotations import annotated
from .classes import Classes
from .members import Members
from .memo import Memo
from .names import ProjectModule, Referent
from .parameters import Parameters
from .results import Results
from .scopes import EACH, REST, Binding, Origin, SourceFile
from .tree import Node
from .values import NOTHING, UNKNOWN, Type, of, union

_CONSTANTS = {"True": values.BOOL, "False": values.BOOL, "None": values.NONE}
_NUMPY_CONSTANTS = {"pi": values.FLOAT, "e": values.FLOAT, "inf": values.FLOAT, "nan": values.FLOAT}


class Types:
    def __init__(self, classes: Classes) -> None:
        self.classes, self.names, self.table = classes, classes.names, classes.names.table
        self.memo = Memo()
        self.members, self.results = Members(self), Results(self)
        self.parameters = Parameters(self)
        self.parameters.find_callers()
        # What was worked out without the callers must be worked out again.
        self.memo = Memo()

    def of(self, file: SourceFile, node: Node) -> Type:
        rule = _RULES.get(type(node))
        if rule is None:
            return _LITERALS.get(type(node), UNKNOWN)
        return self.memo.get(id(node), rule, self, file, node)

    def of_binding(self, binding: Binding) -> Type:
        return self.memo.get(binding, self._binding, binding)

    def of_referent(self, referent: Referent) -> Type:
        if isinstance(referent, Binding):
            return self.of_binding(referent)
        if isinstance(referent, ProjectModule):
            return of("namespace")
        api, rest = self.table.longest_match(referent)
        if api and api.entry.kind == "value":
            if api.entry.returns == "dtype" and not rest:
                return of("dtype", api.entry.name)
            return UNKNOWN if rest else values.declared(api.entry.returns)
        root, _, name = referent.partition(".")
        if root in ("math", "numpy") and name in _NUMPY_CONSTANTS:
            return _NUMPY_CONSTANTS[name]
        return values.NONE if referent == "numpy.newaxis" else of("external", referent)

    def _binding(self, binding: Binding) -> Type:
        file, node = binding.scope.file, binding.node
        if binding.origin is Origin.PARAMETER:
            return self.parameters.type_of(binding)
        if binding.origin is Origin.FUNCTION:
            return of("function", file.scopes[id(node)])
        if binding.origin is Origin.CLASS:
            return of("class", self.classes.by_node[id(node)])
        if binding.origin is Origin.AUGMENTED:
            operands = self.of(file, node.target), self.of(file, node.value)
            return arithmetic.binary(type(node.operator), *operands)
        if binding.annotation is not None:
            stated = annotated(self.classes, file, binding.annotation)
            if stated != UNKNOWN or node is None:
                return stated
        if binding.origin is not Origin.VALUE or node is None:
            return UNKNOWN
        found = self.of(file, node)
        for step in binding.path:
            item = values.item_of(found, None if step in (EACH, REST) else int(step))
            found = of("list", item) if step == REST else item
        if found and values.kinds(found) <= {"list", "dict"}:
            return self.filled(found, [(use.scope.file, use.node) for use in binding.uses])
        return self.parameters.by_usage(binding, found)

    def filled(self, container: Type, uses: list[tuple[SourceFile, Node]]) -> Type:
        """A list or dict, with the types of all that these uses put into it."""
        added = union(self._added_by(file, node) for file, node in uses)
        return frozenset(values.Atom(kind, items | added) for kind, items in container)

    def _added_by(self, file: SourceFile, use: Node) -> Type:
        parent = file.parent(use)
        if type(parent) is cst.Subscript and (stored := file.bindings.get(id(parent))):
            return self.of_binding(stored) if parent.value is use else NOTHING
        call = file.call_of(parent) if type(parent) is cst.Attribute else None
        if call is None or not call.args:
            return NOTHING
        if parent.attr.value in ("append", "insert", "setdefault"):
            return self.of(file, call.args[-1].value)
        if parent.attr.value == "extend":
            return values.item_of(self.of(file, call.args[0].value))
        return UNKNOWN if parent.attr.value == "update" else NOTHING

    def _name(self, file: SourceFile, node: Node) -> Type:
        if referents := self.names.referents(file, node):
            return union(map(self.of_referent, referents))
        return _CONSTANTS.get(node.value) or of("external", node.value)

    def _attribute(self, file: SourceFile, node: Node) -> Type:
        if referents := self.names.referents(file, node):
            return union(map(self.of_referent, referents))
        return self.members.type_of(self.of(file, node.value), node.attr.value)

    def _call(self, file: SourceFile, node: Node) -> Type:
        if referents := self.names.referents(file, node):
            return union(map(self.of_referent, referents))
        return self.results.of_call(file, node)

    def _subscript(self, file: SourceFile, node: Node) -> Type:
        parts, found = tree.index_parts(node), NOTHING
        is_slice = type(parts[0]) is cst.Slice
        written = tree.literal(parts[0]) or ""
        position = int(written) if written.lstrip("-").isdigit() else None
        for atom in self.of(file, node.value):
            alone = frozenset({atom})
            if atom.kind == "tensor":
                found |= self._indexed_tensor(file, atom.detail, parts)
            elif atom.kind == "dict":
                found |= atom.detail
            elif is_slice and atom.kind == "record":
                found |= of("tuple", values.item_of(alone))
            else:
                found |= alone if is_slice else values.item_of(alone, position)
        return found

    def _indexed_tensor(self, file: SourceFile, facts: values.TensorFacts, parts: list) -> Type:
        indices = union(self.of(file, part) for part in parts)
        if facts.guessed and "str" in values.kinds(indices):
            return values.GUESSED  # it was a dict of inputs
        several = frozenset(atom for atom in indices if atom.kind in ("tuple", "record"))
        tensors = values.tensors(indices | values.item_of(several))
        selects = any(index.ragged or index.dtype in ("bool", "byte") for index in tensors)
        return of("tensor", facts._replace(parameter=False, ragged=facts.ragged or selects))

    def _display(self, file: SourceFile, node: Node) -> Type:
        items = [self.of(file, element.value) for element in node.elements]
        starred = [type(element) is cst.StarredElement for element in node.elements]
        if type(node) is cst.Tuple and not any(starred):
            return values.record(items)
        flat = union(values.item_of(item) if star else item for item, star in zip(items, starred))
        return of("list" if type(node) is cst.List else "tuple", flat)

    def _dict(self, file: SourceFile, node: Node) -> Type:
        items = (
            self.of(file, element.value) if type(element) is cst.DictElement else UNKNOWN
            for element in node.elements
        )
        return of("dict", union(items))

    def _binary(self, file: SourceFile, node: Node) -> Type:
        operands = self.of(file, node.left), self.of(file, node.right)
        return arithmetic.binary(type(node.operator), *operands)

    def _unary(self, file: SourceFile, node: Node) -> Type:
        if type(node.operator) is cst.Not:
            return values.BOOL
        operand = self.of(file, node.expression)
        return arithmetic.binary(cst.Subtract, operand, operand)

    def _comparison(self, file: SourceFile, node: Node) -> Type:
        operands = self.of(file, node.left) | self.of(file, node.comparisons[0].comparator)
        return arithmetic.comparison(node, operands)


_LITERALS: dict[type, Type] = {
    cst.Integer: values.INT,
    cst.Float: values.FLOAT,
    cst.Imaginary: values.COMPLEX,
    **dict.fromkeys((cst.SimpleString, cst.FormattedString, cst.ConcatenatedString), values.STR),
    **dict.fromkeys((cst.Set, cst.SetComp, cst.Ellipsis, cst.Slice), values.OBJECT),
}
_RULES: dict[type, Callable[[Types, SourceFile, Node], Type]] = {
    cst.Name: Types._name,
    cst.Attribute: Types._attribute,
    cst.Call: Types._call,
    cst.Subscript: Types._subscript,
    cst.Tuple: Types._display,
    cst.List: Types._display,
    cst.Dict: Types._dict,
    cst.BinaryOperation: Types._binary,
    cst.UnaryOperation: Types._unary,
    cst.Comparison: Types._comparison,
    cst.BooleanOperation: lambda types, file, n: types.of(file, n.left) | types.of(file, n.right),
    cst.IfExp: lambda types, file, n: types.of(file, n.body) | types.of(file, n.orelse),
    cst.NamedExpr: lambda types, file, node: types.of(file, node.value),
    cst.ListComp: lambda types, file, node: of("list", types.of(file, node.elt)),
    cst.GeneratorExp: lambda types, file, node: of("iterator", types.of(file, node.elt)),
    cst.DictComp: lambda types, file, node: of("dict", types.of(file, node.value)),
    cst.Lambda: lambda types, file, node: of("function", file.scopes[id(node)]),
}
