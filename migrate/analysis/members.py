"""The types of attributes, and whose member a name is: a tensor's, a module's or another's."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

import libcst as cst

from ..maps import look_alikes
from ..maps.entries import Entry
from . import dtypes, layers, libraries, tensor_calls, values
from .classes import Class, decorators_of, in_order
from .scopes import Binding, Origin, SourceFile
from .tree import Node
from .values import NOTHING, UNKNOWN, Atom, Type, of, union

if TYPE_CHECKING:
    from .inference import Types

WEIGHTS = ("weight", "bias")


@dataclass
class Receiver:
    """What the owner of a member may be."""

    tensor: bool = False
    module: bool = False  # with the member as Module defines it
    other: bool = False

    @property
    def is_sure(self) -> bool:
        return self.tensor + self.module + self.other == 1


class Members:
    def __init__(self, types: Types) -> None:
        self.types, self.table = types, types.table
        self.own_names: set[str] = set()  # that some class of the project defines
        self._in_modules: set[str] = set()  # that the body of a module class defines
        self._in_others: set[str] = set()
        self.accesses: dict[str, list[tuple[SourceFile, cst.Attribute]]] = defaultdict(list)
        imported = set()
        for file in types.names.files.values():
            imported |= {b.imported.member for b in file.bindings.values() if b.imported}
            for node in file.nodes[cst.Attribute]:
                self.accesses[node.attr.value].append((file, node))
        for cls in types.classes:
            is_named = cls.node.name.value in imported or cls.node.name.value in self.accesses
            # An instance of a class that nothing mentions reaches no place.
            if (
                is_named
                or cls.node.decorators
                or cls.is_module
                or cls.scope.file.bindings[id(cls.node)].uses
            ):
                self.own_names |= cls.scope.bindings.keys() | cls.assigned.keys()
                (self._in_modules if cls.is_module else self._in_others).update(cls.scope.bindings)

    def receiver(self, owner: Type, name: str, call: cst.Call | None = None) -> Receiver:
        """`call` is that of the member, if it is called."""
        called = call is not None
        is_shared = look_alikes.is_shared(name, called) and not (
            call and tensor_calls.is_tensor_call(call)
        )
        of_tensor, of_module = self.table.tensor_member(name), self.table.module_member(name)
        found, is_open = Receiver(), False
        for kind, detail in owner:
            if kind == "tensor":
                found.tensor = True
                if detail.guessed:
                    found.other |= is_shared or name in self._in_others
                    is_open |= bool(of_module and not of_tensor)
            elif Atom(kind, detail) in values.NO_TENSOR:
                found.module = found.other = True
            elif kind == "unknown":
                # Other things have a size too, but only a tensor's takes an axis.
                is_axis = call and name == "size" and call.args and name not in self.own_names
                found.tensor |= bool(is_axis)
                is_open |= not is_axis
            elif kind in ("instance", "super") and detail.serves_module:
                is_own = self.owns(detail, name, skip_own=kind == "super")
                found.other |= is_own or any(name in c.scope.bindings for c in _heirs(detail, kind))
                found.module |= not is_own
            elif kind in ("instance", "super") and detail.may_be_mixed_in(name):
                found.module = found.other = True
            elif kind == "module" or (kind == "made" and detail.kind == "layer"):
                found.module = True
                found.other |= kind == "module" and name in self._in_modules
            elif not look_alikes.lacks(kind, name, called):
                found.other = True
        if is_open or found == Receiver():
            return Receiver(tensor=True, module=True, other=True)
        return found

    def owns(self, cls: Class, name: str, skip_own: bool = False) -> bool:
        """Whether the class, or an ancestor in the project, has its own member of this name."""
        if cls.defined(name, skip_own):
            return True
        return not skip_own and any(name in other.assigned for other in cls.family)

    def type_of(self, owner: Type, name: str) -> Type:
        return union(self._of_atom(atom, name) for atom in in_order(owner))

    def _of_atom(self, atom: Atom, name: str) -> Type:
        kind, detail = atom
        if kind in ("instance", "class"):
            return self.types.within(None, (atom, name), self._of_instance, detail, name, kind)
        if kind == "super":
            inherited = union(map(self._bound, detail.defined(name, skip_own=True)))
            return inherited or self._of_entries(detail.inherited_entries, name)
        if kind == "made":
            return self._of_entries([detail], name)
        if kind == "record" and name in detail[1]:
            return detail[0][detail[1].index(name)]
        if kind == "array":
            return libraries.array_member(name, called=False)
        if kind == "foreign":
            return values.FOREIGN
        if kind == "external":
            return self.types.of_referent(f"{detail}.{name}")
        if look_alikes.lacks(kind, name, called=False):
            return NOTHING if kind == "none" else UNKNOWN
        api = self.table.tensor_member(name)
        if api and api.entry.kind == "attribute" and kind == "tensor":
            if api.entry.returns == "dtype":
                return of("dtype", detail.dtypes)
            like = detail._replace(parameter=False)
            if name == "grad":
                like = values.TensorFacts(detail.dtypes, detail.filled)
            return values.declared(api.entry.returns, like, frozenset({atom}))
        if name == "shape":
            return values.SHAPE
        if name in WEIGHTS and kind in ("module", "unknown"):
            return values.WEIGHT if kind == "module" else values.GUESSED
        return {"grad": values.GUESSED, "saved_tensors": of("tuple", values.TENSOR)}.get(
            name, UNKNOWN
        )

    def _of_instance(self, cls: Class, name: str, kind: str) -> Type:
        found = NOTHING
        for relative in cls.family:
            for binding in relative.scope.bindings.get(name, ()):
                found |= self._bound(binding) if kind == "instance" else self._unbound(binding)
            found |= union(map(self.types.of_binding, relative.assigned.get(name, ())))
        if not self.owns(cls, name) or found == values.NONE:
            return found | self._of_entries(cls.inherited_entries, name)
        if any(layers.is_container(a) or a.kind in ("list", "dict") for a in found):
            found = self.types.filled(found, self._accesses_of(cls, name))
        if not values.tensors(values.flattened(found)):
            return found
        return values.with_facts(found, _as_attribute)

    def _accesses_of(self, cls: Class, name: str) -> list[tuple[SourceFile, Node]]:
        """Less those on the `self` of a class that is no relative."""
        family, of_self = cls.family, self.types.classes.of_self
        found = self.accesses[name]
        return [(file, n) for file, n in found if of_self(file, n.value) in (None, *family)]

    def _unbound(self, binding: Binding) -> Type:
        is_bound = binding.origin is Origin.FUNCTION and "classmethod" in decorators_of(
            binding.node
        )
        return self._bound(binding) if is_bound else self.types.of_binding(binding)

    def _bound(self, binding: Binding) -> Type:
        if binding.origin is not Origin.FUNCTION:
            return self.types.of_binding(binding)
        scope, decorators = binding.scope.file.scopes[id(binding.node)], decorators_of(binding.node)
        if decorators & {"property", "cached_property"}:
            return self.types.results.of_function(scope)
        if "setter" in decorators:
            return NOTHING
        return of("function" if "staticmethod" in decorators else "method", scope)

    def _of_entries(self, entries: list[Entry], name: str) -> Type:
        for entry in entries:
            if name in entry.members:
                return values.declared(entry.members[name])
        if any(entry.kind == "layer" for entry in entries):
            if name in WEIGHTS:
                return values.WEIGHT
            if name in ("running_mean", "running_var"):
                return values.TENSOR
            if name == "training":
                return values.BOOL
        return UNKNOWN


def _as_attribute(facts: values.TensorFacts) -> values.TensorFacts:
    """Any method may write into it, and a cast of its module reaches a buffer."""
    held = facts.dtypes if facts.parameter else facts.dtypes | dtypes.in_a_model(facts.dtypes)
    return facts._replace(dtypes=held, finite=facts.parameter or None, unsigned=None)


def _heirs(cls: Class, kind: str) -> list[Class]:
    return [] if kind == "super" else cls.family
