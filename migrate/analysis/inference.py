"""The type of each expression, worked out on demand."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import libcst as cst

from ..maps.entries import Entry
from . import arithmetic, dtypes, indexing, layers, tree, values
from .annotations import annotated
from .classes import Classes
from .members import Members
from .memo import Memo
from .names import ProjectModule, Referent
from .narrowing import narrowed
from .numbers import Numbers
from .parameters import Parameters
from .remembering import remembered
from .results import Frame, Results
from .scopes import EACH, REST, Binding, Origin, Scope, SourceFile
from .switches import Switches
from .tree import Node
from .usage import Usage
from .values import NOTHING, UNKNOWN, Type, of, union

_CONSTANTS = {"True": values.BOOL, "False": values.BOOL, "None": values.NONE}
_STORING = ("append", "extend", "insert", "setdefault", "update")
_NUMPY_CONSTANTS = {"pi": values.FLOAT, "e": values.FLOAT, "inf": values.FLOAT, "nan": values.FLOAT}


class Types:
    def __init__(self, classes: Classes) -> None:
        self.classes, self.names, self.table = classes, classes.names, classes.names.table
        self.memo = Memo()
        self.frame: Frame | None = None
        self.members, self.results = Members(self), Results(self)
        self.parameters, self.numbers, self.usage = Parameters(self), Numbers(self), Usage(self)
        self.switches = Switches(self)
        self.variants: dict[tuple[str, str, Type], Entry] = {}
        is_changed = "default_dtype" in self.switches.set_by_apis
        self.default_floats = dtypes.FLOATS if is_changed else dtypes.FLOAT
        self.parameters.find_callers()
        # What was worked out without the callers must be worked out again.
        self.memo, self.usage = Memo(), Usage(self)

    def of(self, file: SourceFile, node: Node | None) -> Type:
        rule = _RULES.get(type(node))
        if rule is None:
            return _LITERALS.get(type(node), UNKNOWN)
        self.names.focus, key = file, id(node)
        if self.frame is None:
            if (found := self.memo.known.get(key)) is not None:
                return found
            found = self.memo.get(key, rule, self, file, node)
        else:
            found = self._in_frame(file.scope_of(node), key, rule, self, file, node)
        self.names.focus = file  # the answer may have come from other files
        return found

    def of_binding(self, binding: Binding) -> Type:
        if self.frame is None:
            return self.memo.known.get(binding) or self.memo.get(binding, self._binding, binding)
        return self._in_frame(binding.scope, binding, self._binding, binding)

    def _in_frame(
        self, scope: Scope, key: Hashable, compute: Callable[..., Type], *args: object
    ) -> Type:
        """Only what belongs to the frame's function depends on its arguments."""
        if self.frame and scope is self.frame.scope:
            return self.memo.get((key, self.frame), compute, *args)
        return self.within(None, key, compute, *args)

    def within(
        self, frame: Frame | None, key: Hashable, compute: Callable[..., Type], *args: object
    ) -> Type:
        outer, self.frame = self.frame, frame
        try:
            return self.memo.get((key, frame) if frame else key, compute, *args)
        finally:
            self.frame = outer

    def of_referent(self, referent: Referent) -> Type:
        if isinstance(referent, Binding):
            return self.of_binding(referent)
        if isinstance(referent, ProjectModule):
            return of("namespace")
        return self.memo.known.get(referent) or self.memo.get(referent, self._external, referent)

    def _external(self, referent: str) -> Type:
        api, rest = self.table.longest_match(referent)
        if api and api.entry.kind == "value":
            if api.entry.returns == "dtype" and not rest:
                return of("dtype", dtypes.named(api.entry.name))
            return UNKNOWN if rest else values.declared(api.entry.returns)
        root, _, name = referent.partition(".")
        if root in ("math", "numpy") and name in _NUMPY_CONSTANTS:
            return _NUMPY_CONSTANTS[name]
        return values.NONE if referent == "numpy.newaxis" else of("external", referent)

    def _of_referents(self, referents: list[Referent]) -> Type:
        if len(referents) == 1:
            return self.of_referent(referents[0])
        return union(map(self.of_referent, referents))

    def _of_reaching(self, binding: Binding) -> Type:
        if binding.origin is Origin.MERGE:
            return self.of_binding(binding)
        return self._of_referents(self.names.follow(binding))

    def _binding(self, binding: Binding) -> Type:
        file, node = binding.scope.file, binding.node
        if binding.origin is Origin.MERGE:
            found = union(map(self._of_reaching, binding.merged))
            return narrowed(self, file, found, binding.guard) if binding.guard and found else found
        if binding.origin is Origin.PARAMETER:
            if self.frame and (given := dict(self.frame.arguments).get(binding)):
                return self.usage.refined(binding, given)
            return self.parameters.type_of(binding)
        if binding.origin is Origin.FUNCTION:
            return of("function", file.scopes[id(node)])
        if binding.origin is Origin.CLASS:
            return of("class", self.classes.by_node[id(node)])
        if type(node) is cst.AugAssign:
            found = arithmetic.binary(self, file, node.operator, node.target, node.value)
            return self.usage.refined(binding, found)
        stated = UNKNOWN
        if binding.annotation is not None:
            stated = annotated(self.classes, file, binding.annotation)
            if node is None or not (stated == UNKNOWN or values.is_tensor(stated)):
                return stated
        if binding.origin is not Origin.VALUE or node is None:
            return UNKNOWN
        found = self.of(file, node)
        for step in binding.path:
            item = values.item_of(found, None if step in (EACH, REST) else int(step))
            found = of("list", item) if step == REST else item
        if stated != UNKNOWN and not values.is_tensor(found):
            return stated
        if _containers(found):
            found = self.filled(found, [(use.scope.file, use.node) for use in binding.uses])
        return self.usage.refined(binding, found)

    def filled(self, found: Type, uses: Sequence[tuple[SourceFile, Node]]) -> Type:
        """With the types of all that these uses put into a list, a dict or a list of layers."""
        containers = _containers(found)
        added = union(self._added_by(file, node) for file, node in uses)
        return found.difference(containers) | {
            layers.holding(self, a, added)
            if a.kind == "made"
            else values.Atom(a.kind, a.detail | added)
            for a in containers
        }

    def _added_by(self, file: SourceFile, use: Node) -> Type:
        parent = file.parent(use)
        if type(parent) is cst.Subscript and (stored := file.bindings.get(id(parent))):
            return self.of_binding(stored) if parent.value is use else NOTHING
        if type(parent) is cst.AugAssign and parent.target is use:
            return values.item_of(self.of(file, parent.value))
        if type(parent) is cst.Arg and self._may_fill(file, parent):
            return UNKNOWN
        if type(parent) is not cst.Attribute or not (call := file.call_of(parent)) or not call.args:
            return NOTHING
        if parent.attr.value in ("append", "insert", "setdefault", "add_module"):
            return self.of(file, call.args[-1].value)
        if parent.attr.value == "extend":
            return values.item_of(self.of(file, call.args[0].value))
        return UNKNOWN if parent.attr.value == "update" else NOTHING

    def _may_fill(self, file: SourceFile, argument: cst.Arg) -> bool:
        """Whether a function of the project is handed the container, and stores into it."""
        for binding in self.parameters.receiving(file, argument):
            for use in binding.uses:
                parent = use.scope.file.parent(use.node)
                if type(parent) is cst.Attribute and parent.attr.value in _STORING:
                    return True
                if type(parent) is cst.Subscript and use.scope.file.is_target(parent):
                    return True
        return False

    def _name(self, file: SourceFile, node: cst.Name) -> Type:
        if (use := file.uses.get(id(node))) and use.narrowed:
            return self.of_binding(use.narrowed)
        if referents := self.names.referents(file, node):
            return self._of_referents(referents)
        return _CONSTANTS.get(node.value) or of("external", node.value)

    def _attribute(self, file: SourceFile, node: cst.Attribute) -> Type:
        if referents := self.names.referents(file, node):
            return self._of_referents(referents)
        return self.members.type_of(self.of(file, node.value), node.attr.value)

    def _call(self, file: SourceFile, node: cst.Call) -> Type:
        if referents := self.names.referents(file, node):
            return self._of_referents(referents)
        return self.results.of_call(file, node)

    def _subscript(self, file: SourceFile, node: cst.Subscript) -> Type:
        parts, found = tree.index_parts(node), NOTHING
        is_slice = type(parts[0]) is cst.Slice
        written = tree.literal(parts[0]) or ""
        position = int(written) if written.lstrip("-").isdigit() else None
        for atom in self.of(file, node.value):
            alone = frozenset({atom})
            if atom.kind == "tensor":
                found |= indexing.indexed(self, file, atom.detail, parts)
            elif atom.kind == "dict":
                found |= atom.detail
            elif is_slice and atom.kind == "record":
                found |= of("tuple", values.item_of(alone))
            else:
                found |= alone if is_slice else values.item_of(alone, position)
        return found

    def _display(self, file: SourceFile, node: tree.Display) -> Type:
        items = [self.of(file, element.value) for element in node.elements]
        starred = [type(element) is cst.StarredElement for element in node.elements]
        if type(node) is cst.Tuple and not any(starred):
            return values.record(items)
        flat = union(values.item_of(item) if star else item for item, star in zip(items, starred))
        return of("list" if type(node) is cst.List else "tuple", flat)

    def _dict(self, file: SourceFile, node: cst.Dict) -> Type:
        items = (
            self.of(file, element.value) if type(element) is cst.DictElement else UNKNOWN
            for element in node.elements
        )
        return of("dict", union(items))

    def _binary(self, file: SourceFile, node: cst.BinaryOperation) -> Type:
        return arithmetic.binary(self, file, node.operator, node.left, node.right)

    def _unary(self, file: SourceFile, node: cst.UnaryOperation) -> Type:
        return arithmetic.unary(node, self.of(file, node.expression))

    def _comparison(self, file: SourceFile, node: cst.Comparison) -> Type:
        right = node.comparisons[0].comparator
        return arithmetic.comparison(node, self.of(file, node.left), self.of(file, right))


@remembered
def _containers(found: Type) -> list[values.Atom]:
    return [atom for atom in found if atom.kind in ("list", "dict") or layers.is_container(atom)]


_LITERALS: dict[type, Type] = {
    cst.Integer: values.INT,
    cst.Float: values.FLOAT,
    cst.Imaginary: values.COMPLEX,
    **dict.fromkeys((cst.SimpleString, cst.FormattedString, cst.ConcatenatedString), values.STR),
    **dict.fromkeys((cst.Set, cst.SetComp, cst.Ellipsis, cst.Slice), values.OBJECT),
}
_RULES: dict[type, Callable[[Types, SourceFile, Any], Type]] = {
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
