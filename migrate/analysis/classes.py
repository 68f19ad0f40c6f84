"""The project's classes: their ancestry across files, and what each assigns to `self`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

import libcst as cst

from ..maps.entries import TENSOR, Entry
from . import tree
from .layout import is_dependency
from .names import Names
from .remembering import remembered
from .scopes import Binding, Origin, Scope, SourceFile
from .tree import Node
from .values import UNKNOWN, Atom, Type, of

REGISTERING = ("register_buffer", "register_parameter", "add_module", "register_module")


@dataclass(eq=False)
class Class:
    """Its relatives are worked out once, so they are not asked for until all bases are known."""

    node: cst.ClassDef
    scope: Scope
    bases: list[Class] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)  # of the bases that come from the tables
    has_unknown_base: bool = False
    subclasses: list[Class] = field(default_factory=list)
    assigned: dict[str, list[Binding]] = field(default_factory=lambda: defaultdict(list))
    buffers: set[str | None] = field(default_factory=set)  # None: a name computed at run time

    @cached_property
    def lineage(self) -> list[Class]:
        """This class, and then its ancestors."""
        return _closure(self, "bases")

    @cached_property
    def family(self) -> list[Class]:
        """Every class whose code may run with an instance of this one as `self`."""
        found = (cls for heir in _closure(self, "subclasses") for cls in heir.lineage)
        return list(dict.fromkeys(found))

    @cached_property
    def inherited_entries(self) -> list[Entry]:
        return [entry for cls in self.lineage for entry in cls.entries]

    @cached_property
    def instance(self) -> Type:
        """That of a subclass of Tensor is tested at run time, as any value that may be a tensor."""
        return UNKNOWN if self.inherits(TENSOR) else of("instance", self)

    @cached_property
    def is_module(self) -> bool:
        return any(entry.kind == "layer" for entry in self.inherited_entries)

    @cached_property
    def serves_module(self) -> bool:
        """A module, or a mixin of one."""
        return any(cls.is_module for cls in _closure(self, "subclasses"))

    @property
    def is_in_dependency(self) -> bool:
        return is_dependency(self.scope.file.path)

    def may_be_mixed_in(self, member: str) -> bool:
        """Whether a member that it lacks may be that of a module which is not seen."""
        is_open = self.is_in_dependency and not (self.serves_module or self.inherited_entries)
        return is_open and not any(member in c.assigned or c.defined(member) for c in self.family)

    def inherits(self, api: str) -> bool:
        return any(entry.name == api for entry in self.inherited_entries)

    def defined(self, name: str, skip_own: bool = False) -> list[Binding]:
        """What the first class body in the lineage that has the name binds to it."""
        for cls in self.lineage[skip_own:]:
            if name in cls.scope.bindings:
                return cls.scope.bindings[name]
        return []


def _closure(start: Class, relation: str) -> list[Class]:
    found = [start]
    for cls in found:
        found += [other for other in getattr(cls, relation) if other not in found]
    return found


@remembered
def in_order(value: Type) -> Iterable[Atom]:
    """In a cycle of types the answer depends on what is asked first, and a set's order varies."""
    return sorted(value, key=_place) if len(value) > 1 else value


def _place(atom: Atom) -> tuple[str, str, int]:
    kind, detail = atom
    scope = detail.scope if type(detail) is Class else detail
    if type(scope) is Scope:
        return kind, str(scope.file.path), scope.number
    name = detail.name if type(detail) is Entry else detail
    return kind, name if type(name) is str else "", 0


class Classes:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.by_node = {
            id(node): Class(node, file.scopes[id(node)])
            for file in names.files.values()
            for node in file.nodes[cst.ClassDef]
        }
        for cls in self:
            for base in cls.node.bases:
                self._add_base(cls, cls.scope.file, base.value, depth=0)
        for file in names.files.values():
            self._collect_attributes(file)

    def __iter__(self) -> Iterator[Class]:
        return iter(self.by_node.values())

    def of_method(self, scope: Scope | None) -> Class | None:
        """The class whose body defines this function."""
        return self.by_node.get(id(scope.parent.node)) if scope and scope.parent else None

    def around(self, file: SourceFile, node: Node) -> Class | None:
        return self.by_node.get(id(file.enclosing(node, (cst.ClassDef,))))

    def of_self(self, file: SourceFile, node: Node) -> Class | None:
        """The class, if the node is the first parameter of one of its instance methods."""
        use = file.uses.get(id(node))
        if not use or len(use.reaching) != 1:
            return None
        return self.receiving(use.reaching[0])

    def assigned_to(self, file: SourceFile, node: Node | None) -> list[Binding]:
        """What the relatives of a class assign to it, if the node is an attribute of `self`."""
        if type(node) is not cst.Attribute or not (cls := self.of_self(file, node.value)):
            return []
        return [b for relative in cls.family for b in relative.assigned.get(node.attr.value, ())]

    def receiving(self, binding: Binding) -> Class | None:
        if binding.origin is not Origin.PARAMETER or not (cls := self.of_method(binding.scope)):
            return None
        function = binding.scope.node
        first = binding.scope.parameters[0]
        is_first = first is binding.node and not first.star
        return cls if is_first and "staticmethod" not in decorators_of(function) else None

    def _add_base(self, cls: Class, file: SourceFile, node: Node, depth: int) -> None:
        if type(node) is cst.Subscript:
            node = node.value
        if type(node) is cst.IfExp:
            for option in (node.body, node.orelse):
                self._add_base(cls, file, option, depth)
            return
        referents = self.names.referents(file, node)
        cls.has_unknown_base |= not referents and type(node) is not cst.Name
        for referent in referents:
            if isinstance(referent, str):
                api = self.names.table.find(referent)
                cls.entries += [api.entry] if api else []
                cls.has_unknown_base |= not api and not referent.startswith(("abc.", "typing."))
            elif not isinstance(referent, Binding):
                continue
            elif referent.origin is Origin.CLASS and referent.node is not cls.node:
                cls.bases.append(self.by_node[id(referent.node)])
                cls.bases[-1].subclasses.append(cls)
            elif referent.origin is Origin.VALUE and referent.node and depth < 5:
                self._add_base(cls, referent.scope.file, referent.node, depth + 1)
            else:
                cls.has_unknown_base = True

    def _collect_attributes(self, file: SourceFile) -> None:
        for node in file.nodes[cst.Attribute]:
            if not (cls := self.of_self(file, node.value)):
                continue
            name, parent = node.attr.value, file.parent(node)
            if stored := file.bindings.get(id(node)):
                if type(parent) is cst.AnnAssign:
                    stored.annotation = parent.annotation.annotation
                cls.assigned[name].append(stored)
            elif type(parent) is cst.AugAssign and parent.target is node:
                updated = Binding(name, Origin.AUGMENTED, file.scope_of(node), parent, node)
                cls.assigned[name].append(updated)
            elif name in REGISTERING and (call := file.call_of(node)) and len(call.args) > 1:
                key = tree.text_of(call.args[0].value)
                if key:
                    value = Binding(key, Origin.VALUE, file.scope_of(node), call.args[1].value)
                    cls.assigned[key].append(value)
                if name == "register_buffer":
                    cls.buffers.add(key)


def decorators_of(function: Node | None) -> set[str]:
    """The last part of each decorator's name."""
    if not (decorators := getattr(function, "decorators", None)):
        return set()
    found = (tree.dotted(item.decorator) for item in decorators)
    return {name.rpartition(".")[2] for name in found if name}
