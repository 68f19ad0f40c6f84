"""The type of a call of a table's API, with the facts that follow from its arguments."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import libcst as cst

from ..maps.entries import UNSIZED, Api, Case, Returns
from ..maps.signature import Signature
from . import arithmetic, dtypes, layers, tree, values
from .dtypes import Dtypes
from .scopes import SourceFile
from .tree import Expression, Node
from .values import UNKNOWN, Hazard, TensorFacts, Type

if TYPE_CHECKING:
    from .inference import Types

# Parameters whose dtype does not enter the result's: they select elements, or set options.
_SELECTORS = frozenset({"condition", "index", "indices", "mask"})
_OPTIONS = frozenset(
    """
    align_corners args axis chunks device diagonal dilation dim dim0 dim1 dim2 dimension dims dtype
    end_dim eps equation generator groups inplace k keepdim keepdims kernel_size layout length
    memory_format mode non_blocking normalized_shape out output_size p pad padding reduction repeats
    requires_grad scale_factor shape shifts size sizes split_size split_size_or_sections start
    start_dim step stride training unbiased
    """.split()
)
_COMMON = frozenset("device dtype layout memory_format out pin_memory requires_grad".split())
_OTHER_SPELLINGS = {"axis": "dim", "keepdims": "keepdim"}
_OF_NUMBERS = {"bool": dtypes.BOOL, "int": dtypes.INT, "complex": dtypes.COMPLEX}


class Given(NamedTuple):
    node: Expression | None
    type: Type


def result_of(types: Types, file: SourceFile, call: cst.Call, api: Api, receiver: Type) -> Type:
    """`receiver` is empty for a function."""
    entry = api.entry
    if entry.kind == "layer":
        return layers.constructed(types, file, call, entry)
    if entry.is_class and entry.returns == "object":
        return values.of("made", entry)
    return _Call(types, file, call, api, receiver).result()


@dataclass
class _Call:
    types: Types
    file: SourceFile
    call: cst.Call
    api: Api
    receiver: Type

    def __post_init__(self) -> None:
        self.positional = [Given(tree.receiver(self.call), self.receiver)] if self.receiver else []
        self.keywords: dict[str, Given] = {}
        for argument in self.call.args:
            found = self.types.of(self.file, argument.value)
            if argument.star == "**":
                self.keywords.setdefault("dtype", Given(None, UNKNOWN))
            elif argument.keyword:
                name = argument.keyword.value
                self.keywords[_OTHER_SPELLINGS.get(name, name)] = Given(argument.value, found)
            else:
                item = values.item_of(found) if argument.star else found
                self.positional.append(Given(argument.value, item))

    def result(self) -> Type:
        entry = self.api.entry
        first = next(iter([*self.positional, *self.keywords.values()]), Given(None, UNKNOWN)).type
        if self.api.mutates and (self.api.is_member or entry.returns == "tensor"):
            written = values.rewritten(first if values.tensors(first) else values.TENSOR)
            if UNSIZED in entry.sized_by:
                return values.with_facts(written, lambda facts: facts._replace(filled=None))
            return written
        returns = (self.case and self.case.returns) or entry.returns
        if not _names_tensor(returns):
            return values.declared(returns, first=first)
        found = values.declared(returns, self._facts(returns), first)
        if not isinstance(returns, str):
            return found
        for flag in self.named.get(layers.WITH_INDICES, ()):
            return layers.with_indices(found, flag.node)
        if given := self._given_dtypes(found):
            return values.with_facts(found, lambda facts: facts._replace(dtypes=given))
        return found

    @cached_property
    def case(self) -> Case | None:
        """The first that the call fits, unless that hangs on what may not be a tensor."""
        keywords, count = self.keywords.keys() - {"out"}, len(self.positional)
        for case in self.api.entry.cases:
            signature = case.signature
            names = [parameter.name for parameter in signature.positional[:count]]
            needed = {p.name for p in signature.positional if p.default is None}
            if (count > len(names) and not signature.rest) or needed - {*names, *keywords}:
                continue
            if keywords - signature.parameters.keys() and not signature.keywords:
                continue
            given = dict(zip(names, self.positional)) | self.keywords
            conditions = [(case.when[name], given[name]) for name in case.when if name in given]
            if any(c.literals and self._text(a.node) not in c.literals for c, a in conditions):
                continue
            tests = [(kinds, a.type) for c, a in conditions for kinds in c.groups]
            if not any(_contradicts(*test) for test in tests):
                in_doubt = any(
                    "sure_tensor" in kinds and not values.is_tensor(a) for kinds, a in tests
                )
                return None if in_doubt else case
        return None

    def _text(self, node: Node | None) -> str | None:
        return tree.literal(node) or self.types.names.external(self.file, node)

    @cached_property
    def named(self) -> dict[str, list[Given]]:
        signature: Signature = self.api.entry.signature
        if signature.keywords and self.case:  # an overload
            signature = self.case.signature
        found: dict[str, list[Given]] = defaultdict(
            list
        )  # in the call's order: a view's base first
        names = [parameter.name for parameter in signature.positional]
        for position, given in enumerate(self.positional):
            rest = signature.rest.name if signature.rest else "other"
            found[names[position] if position < len(names) else rest].append(given)
        for name, given in self.keywords.items():
            found[name].append(given)
        return found

    def _given_for(self, names: tuple[str, ...]) -> list[Given]:
        """The `*args` of an entry with overloads stands for them, whatever a case calls them."""
        signature = self.api.entry.signature
        if signature.keywords and signature.rest and signature.rest.name in names:
            named = (given for name, given in self.keywords.items() if name not in _COMMON)
            return [*self.positional[len(signature.positional) :], *named]
        return [given for name in names for given in self.named.get(name, ())]

    def _facts(self, returns: Returns) -> TensorFacts:
        entry, types, file = self.api.entry, self.types, self.file
        is_view = returns in ("view", "views") or entry.shares
        # After a method's receiver, `*args` are sizes or axes.
        are_args_operands = not self.api.is_member or next(iter(self.named), None) == "args"
        operands, selectors, sizes = [], [], self._given_for(entry.sized_by)
        for name, arguments in self.named.items():
            if name in _SELECTORS:
                selectors += arguments
            elif name not in _OPTIONS or (name == "args" and are_args_operands):
                operands += [given for given in arguments if given not in sizes]
        if is_view and not entry.signature.rest:
            operands = operands[:1]
        facts = arithmetic.combined([arithmetic.as_operand(given.type) for given in operands])
        has_tensor = any(values.possible_tensors(given.type) for given in operands)
        if not has_tensor:
            facts = TensorFacts(types.default_floats, filled=bool(entry.sized_by) or None)
        if entry.one_dtype:
            facts = _of_one_dtype(facts, operands)
        sources = self._given_for(entry.dtype_from)
        if sources:
            facts = facts._replace(dtypes=self._dtypes_of(sources, facts.dtypes))
        if not (has_tensor or entry.sized_by) and sources:
            facts = facts._replace(filled=_is_written_out(sources[0]))
        parts = [facts, TensorFacts(filled=self._is_sized())]
        parts += [f for given in selectors for f in values.possible_tensors(given.type)]
        facts = facts._replace(filled=values.either(parts).filled)
        if is_view and not sources and (models := self._given_for(("other",))):  # as in `view_as`
            shaped = values.is_tensor(models[0].type) and values.tensors(models[0].type)
            facts = (
                facts._replace(filled=True) if shaped and values.either(shaped).filled else facts
            )
        operands += [] if has_tensor else sources
        if is_view or entry.bounded:
            is_finite = all(arithmetic.is_finite(types, file, given.node) for given in operands)
            facts = facts._replace(finite=is_finite or None)
        if (is_view or sources) and operands:
            is_unsigned = all(arithmetic.is_unsigned(types, file, given.node) for given in operands)
            facts = facts._replace(unsigned=is_unsigned or None)
        if is_view and operands and (viewed := values.possible_tensors(operands[0].type)):
            return facts._replace(hazard=values.either(viewed).hazard)
        is_empty = self._has_no_room() or (
            sources and tree.literal(sources[0].node) in ("[]", "()")
        )
        hazard = Hazard.EMPTY if is_empty else Hazard.NEAR_ONE if entry.one_at_zero else None
        return facts._replace(hazard=hazard)

    def _has_no_room(self) -> bool:
        """Whether a size is zero, or a tensor class is called with nothing."""
        entry = self.api.entry
        sizes = [
            given.node
            for given in self._given_for((self.case and self.case.sized_by) or entry.sized_by)
        ]
        parts = (
            part
            for node in sizes
            for part in (node, *(e.value for e in getattr(node, "elements", ())))
        )
        is_bare = bool(self.case and self.case.ragged and not entry.ragged)
        return is_bare or any(self.types.numbers.constant(self.file, part) == 0 for part in parts)

    def _is_sized(self) -> bool | None:
        entry, numbers = self.api.entry, self.types.numbers
        if entry.ragged or self._has_no_room():
            return False
        names = (self.case and self.case.sized_by) or entry.sized_by
        sizes = [given.node for given in self._given_for(names)]
        if UNSIZED in names or (names and not sizes):
            return None
        return all(numbers.is_size(self.file, node) for node in sizes) or None

    def _dtypes_of(self, sources: list[Given], otherwise: Dtypes) -> Dtypes:
        """As data, or as a tensor or a dtype to imitate. A device or a flag leaves them be."""
        found: list[Dtypes] = []
        for given in sources:
            items = values.flattened(given.type) - values.NONE
            if self.api.is_member:
                items = frozenset(a for a in items if not _is_placement(a))
            options = [facts.dtypes for facts in values.possible_tensors(items) if items]
            options += values.details(items, "dtype")
            for kind in values.kinds(items) - {"tensor", "unknown", "dtype"}:
                is_float = kind == "float"
                options.append(
                    self.types.default_floats if is_float else _OF_NUMBERS.get(kind, dtypes.ANY)
                )
            if options:
                found.append(frozenset().union(*options))
        if not found and not self.api.is_member:
            return self.types.default_floats  # of an empty list
        return dtypes.promoted(found) if found else otherwise

    def _given_dtypes(self, result: Type) -> Dtypes:
        found: Dtypes = frozenset()
        unnamed = (given for given in self.positional if values.kinds(given.type) == {"dtype"})
        for given in self.named.get("dtype") or unnamed:
            for kind, detail in given.type or UNKNOWN:
                if kind == "none":
                    found |= values.either(values.possible_tensors(result)).dtypes
                else:
                    found |= detail if kind == "dtype" else dtypes.ANY
        is_decided = self.case and self.case.returns and "dtype" in self.case.when
        return frozenset() if is_decided else found


def _of_one_dtype(facts: TensorFacts, operands: list[Given]) -> TensorFacts:
    """Any operand tells the dtype, and a weight among them makes the call a layer."""
    options = [found for given in operands if (found := values.possible_tensors(given.type))]
    common = dtypes.ANY.intersection(*(values.either(found).dtypes for found in options))
    is_layer = any(all(each.parameter for each in found) for found in options)
    filled = facts.filled is not False if is_layer else facts.filled
    return facts._replace(dtypes=common or facts.dtypes, filled=filled)


def _names_tensor(returns: Returns) -> bool:
    if not isinstance(returns, str):
        return True
    return "tensor" in returns or returns in ("view", "views", "features", "parameter")


def _is_placement(atom: values.Atom) -> bool:
    return atom.kind in ("device", "str", "bool", "int")


def _is_written_out(data: Given) -> bool | None:
    """Whether it is a number, or lists of them with no list empty."""
    if data.type and values.kinds(data.type) <= values.NUMBERS:
        return True
    displays = [node for node in tree.descendants(data.node) if tree.is_any(node, tree.DISPLAYS)]
    if any(not display.elements for display in displays):
        return False
    items = (item for display in displays for item in display.elements)
    is_literal = tree.literal(data.node) is not None
    is_flat = (
        tree.is_any(data.node, tree.DISPLAYS)
        and values.kinds(values.item_of(data.type)) <= values.NUMBERS
    )
    return is_literal or (is_flat and all(type(item) is cst.Element for item in items)) or None


def _contradicts(wanted: tuple[str, ...], argument: Type) -> bool:
    if wanted and set(wanted) <= {"int", "none", "tuple", "list", "sequence", "number"}:
        return bool(values.tensors(argument))
    return wanted in (("tensor",), ("sure_tensor",)) and not values.may_be_tensor(argument)
