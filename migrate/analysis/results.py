"""The type that a call returns."""

from __future__ import annotations

from typing import TYPE_CHECKING

import libcst as cst

from ..maps.entries import Api, Case, Entry
from . import libraries, look_alikes, tree, values
from .annotations import annotated
from .classes import Class, in_order
from .scopes import Origin, Scope, SourceFile
from .tree import Node
from .values import GUESSED, NOTHING, UNKNOWN, Atom, Type, of, union

if TYPE_CHECKING:
    from .inference import Types

_DTYPE_WORDS = {
    "uint8": "byte",
    "bool": "bool",
    "float64": "double",
    "double": "double",
    "complex": "complex",
    "cfloat": "complex",
    "cdouble": "complex",
    "int64": "int",
    "long": "int",
    "int": "narrow",
    "short": "narrow",
    "float": "float",
}
_MAKERS = {
    **dict.fromkeys(("byte", "ByteTensor"), "byte"),
    **dict.fromkeys(("int", "short", "char", "IntTensor", "ShortTensor", "CharTensor"), "narrow"),
}
_FROM_DATA = ("torch.tensor", "torch.as_tensor", "torch.from_numpy")
_COUNTING = ("torch.arange", "torch.full")


class Results:
    def __init__(self, types: Types) -> None:
        self.types, self.table = types, types.table

    def of_function(self, scope: Scope) -> Type:
        return self.types.memo.get(scope, self._returned, scope)

    def _returned(self, scope: Scope) -> Type:
        file, stated = scope.file, getattr(scope.node, "returns", None)
        if stated and (found := annotated(self.types.classes, file, stated.annotation)) != UNKNOWN:
            return found
        if scope.yields:
            return of("iterator", union(self.types.of(file, item) for item in scope.yields))
        results = (self.types.of(file, item) if item else values.NONE for item in scope.results)
        return union(results) if scope.results else values.NONE

    def of_call(self, file: SourceFile, call: Node) -> Type:
        callee = call.func
        if type(callee) is cst.Attribute and not self.types.names.referents(file, callee):
            owner = self.types.of(file, callee.value)
            return union(self._of_method(file, call, atom) for atom in in_order(owner))
        return self._of_callee(file, call, self.types.of(file, callee))

    def _of_callee(self, file: SourceFile, call: Node, callee: Type) -> Type:
        return union(self._of_callable(file, call, atom) for atom in in_order(callee))

    def _of_callable(self, file: SourceFile, call: Node, callee: Atom) -> Type:
        kind, detail = callee
        if kind in ("function", "method"):
            return self.of_function(detail)
        if kind == "class":
            return of("instance", detail)
        if kind == "external":
            return self._of_external(file, call, detail)
        if kind == "instance":
            return self._of_instance_call(file, call, detail)
        if kind == "made" and detail.kind == "layer":
            return self._of_layer(file, call, detail)
        if kind in ("foreign", "none"):
            return values.FOREIGN if kind == "foreign" else NOTHING
        takes_tensor = any(values.tensors(argument) for argument in self._arguments(file, call))
        return GUESSED if kind == "module" or takes_tensor else UNKNOWN

    def _of_instance_call(self, file: SourceFile, call: Node, cls: Class) -> Type:
        if scopes := called_methods(cls):
            found = union(map(self.of_function, scopes))
            return found - UNKNOWN | GUESSED if cls.is_module and found >= UNKNOWN else found
        layers = [entry for entry in cls.inherited_entries() if entry.kind == "layer"]
        return self._of_layer(file, call, layers[0]) if layers else UNKNOWN

    def _of_layer(self, file: SourceFile, call: Node, entry: Entry) -> Type:
        if entry.returns == "any":
            return GUESSED
        facts = values.combined(self._arguments(file, call))
        return values.declared(entry.returns, facts._replace(dtype=None), GUESSED)

    def _of_external(self, file: SourceFile, call: Node, name: str) -> Type:
        api, rest = self.table.longest_match(name)
        if api and not rest:
            return self.of_api(file, call, api, NOTHING)
        if api and api.entry.is_class and rest[0].startswith("from_"):
            return of("made", api.entry)
        if name == "super" and (cls := self.types.classes.around(file, call)):
            return of("super", cls)
        arguments = self._arguments(file, call)
        if name == "getattr" and len(arguments) > 1:
            if attribute := tree.text_of(call.args[1].value):
                return self.types.members.type_of(arguments[0], attribute) | union(arguments[2:])
        if name == "functools.partial" and arguments:
            return arguments[0]
        if any(argument.star for argument in call.args) and name == "zip":
            return of("iterator", of("tuple", UNKNOWN))
        found = libraries.result_of(name, arguments[: len(tree.positional_arguments(call))])
        return GUESSED if found == UNKNOWN and any(map(values.tensors, arguments)) else found

    def _of_method(self, file: SourceFile, call: Node, owner: Atom) -> Type:
        name, (kind, detail) = call.func.attr.value, owner
        alone = frozenset({owner})
        if look_alikes.lacks(kind, name, called=True):
            return NOTHING if kind == "none" else UNKNOWN
        if kind == "array":
            return libraries.array_member(name, called=True)
        if kind in ("str", "dict", "list", "tuple", "record"):
            return libraries.builtin_method(owner, name)
        if kind == "class" and name == "apply" and detail.inherits("torch.autograd.Function"):
            return GUESSED
        entries = [detail] if kind == "made" else []
        entries = detail.inherited_entries() if kind in ("instance", "super") else entries
        if not (kind in ("instance", "super") and detail.defined(name, kind == "super")):
            for entry in entries:
                if f"{name}()" in entry.members:
                    return values.declared(entry.members[f"{name}()"], first=alone)
        receiver = self.types.members.receiver(alone, name, call)
        of_tensor = self.table.tensor_member(name) if receiver.tensor else None
        of_module = self.table.module_member(name) if receiver.module else None
        if of_tensor and kind == "tensor":
            found = self.of_api(file, call, of_tensor, alone)
            return _guessed(found) if receiver.other else found
        if of_module and name == "forward":
            return self._of_layer(file, call, entries[0]) if entries else GUESSED
        if of_module and of_module.entry.kind != "attribute" and not of_tensor:
            return values.declared(of_module.entry.returns, first=alone)
        is_shared = look_alikes.is_shared(name, called=True) and not look_alikes.is_tensor_call(
            call
        )
        if of_tensor and not of_module and not is_shared:
            return _guessed(self.of_api(file, call, of_tensor, GUESSED))
        if of_tensor and of_module:
            is_cast = name in ("float", "half", "double")
            return _guessed(self.of_api(file, call, of_tensor, GUESSED)) if is_cast else alone
        if of_tensor:
            return UNKNOWN
        return self._of_callee(file, call, self.types.members.type_of(alone, name))

    def of_api(self, file: SourceFile, call: Node, api: Api, receiver: Type) -> Type:
        entry = api.entry
        arguments = ([receiver] if receiver else []) + self._arguments(file, call)
        makes_tensor = entry.is_class and entry.name.endswith("Tensor")
        if entry.kind == "layer" or (
            entry.returns == "object" and entry.is_class and not makes_tensor
        ):
            return of("made", entry)
        first = arguments[0] if arguments else UNKNOWN
        if api.mutates and (api.is_member or entry.returns == "tensor"):
            return first if values.tensors(first) else values.TENSOR
        facts = values.combined(arguments)
        if api.short_name == "type_as":
            facts = facts._replace(dtype=values.combined(arguments[1:]).dtype)
        case = self._overload(file, call, api, arguments)
        facts = facts._replace(ragged=facts.ragged or entry.ragged or bool(case and case.ragged))
        returns = (case and case.returns) or entry.returns
        returns = "float_tensor" if returns == "object" and makes_tensor else returns
        dtypes = _given_dtypes(arguments) or {self._implied_dtype(api, arguments)} - {None}
        if dtypes and isinstance(returns, str) and returns.endswith(("tensor", "view", "same")):
            return union(values.tensor(dtype=dtype, ragged=facts.ragged) for dtype in dtypes)
        if facts.dtype in values.INTEGER_DTYPES and "float" in values.kinds(union(arguments)):
            facts = facts._replace(dtype=None)
        return values.declared(returns, facts, first)

    def _overload(
        self, file: SourceFile, call: Node, api: Api, arguments: list[Type]
    ) -> Case | None:
        """The first case that the call fits, unless that hangs on what may not be a tensor."""
        keywords = {argument.keyword.value for argument in call.args if argument.keyword}
        count = len(arguments) - len(keywords)
        keywords = {{"axis": "dim", "keepdims": "keepdim"}.get(k, k) for k in keywords} - {"out"}
        for case in api.entry.cases:
            signature = case.signature
            given = [parameter.name for parameter in signature.positional[:count]]
            needed = {p.name for p in signature.positional if p.default is None}
            if (count > len(given) and not signature.rest) or needed - {*given, *keywords}:
                continue
            if keywords - signature.parameters.keys() and not signature.keywords:
                continue
            if not self._has_literals(file, call, case, given):
                continue
            tests = [
                (kinds, argument)
                for name, argument in zip(given, arguments)
                for kinds in (case.when[name].groups if name in case.when else ())
            ]
            if not any(_contradicts(*test) for test in tests):
                in_doubt = any("certain" in kinds and not values.is_tensor(a) for kinds, a in tests)
                return None if in_doubt else case
        return None

    def _has_literals(self, file: SourceFile, call: Node, case: Case, given: list[str]) -> bool:
        """Whether each argument that the case takes only as a listed literal is one."""
        written = dict(zip(reversed(given), reversed(tree.positional_arguments(call))))
        for name, condition in case.when.items():
            node = written.get(name) or tree.keyword_argument(call, name)
            if node is not None and condition.literals:
                text = tree.literal(node) or self.types.names.external(file, node)
                if text not in condition.literals:
                    return False
        return True

    def _implied_dtype(self, api: Api, arguments: list[Type]) -> str | None:
        if api.short_name in _MAKERS:
            return _MAKERS[api.short_name]
        if api.name in _COUNTING + _FROM_DATA and arguments:
            numbers = union(arguments[api.name == "torch.full" :])
            for _ in range(4 if api.name in _FROM_DATA else 0):
                nested = frozenset(a for a in numbers if a.kind in ("list", "tuple", "record"))
                numbers = numbers - nested | values.item_of(nested)
            found = values.kinds(numbers) - {"device", "str"}
            if "float" in found or found in ({"int"}, {"bool"}):
                return "float" if "float" in found else found.pop()
            return "int" if api.name == "torch.arange" else None
        return None

    def _arguments(self, file: SourceFile, call: Node) -> list[Type]:
        found = []
        for argument in call.args:
            value = self.types.of(file, argument.value)
            found.append(values.item_of(value) if argument.star else value)
        return found


def called_methods(cls: Class) -> list[Scope]:
    """What runs when an instance is called."""
    bindings = cls.defined("__call__") or (cls.defined("forward") if cls.is_module else [])
    return [b.scope.file.scopes[id(b.node)] for b in bindings if b.origin is Origin.FUNCTION]


def _given_dtypes(arguments: list[Type]) -> set[str | None]:
    """All that a dtype argument may be, with None for one that is not known."""
    given = next((argument for argument in arguments if "dtype" in values.kinds(argument)), NOTHING)
    words = ((name or "").rpartition(".")[2] if kind == "dtype" else "" for kind, name in given)
    return {_DTYPE_WORDS.get(w) or _DTYPE_WORDS.get(w.rstrip("0123456789")) for w in words}


def _contradicts(wanted: tuple[str, ...], argument: Type) -> bool:
    if wanted and set(wanted) <= {"int", "none", "tuple", "list", "sequence", "number"}:
        return bool(values.tensors(argument))
    return wanted in (("tensor",), ("certain",)) and not values.may_be_tensor(argument)


def _guessed(value: Type) -> Type:
    return frozenset(
        Atom(kind, detail._replace(guessed=True)) if kind == "tensor" else Atom(kind, detail)
        for kind, detail in value
    )
