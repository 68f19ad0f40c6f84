"""What a layer gives, and what a container of layers holds."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

import libcst as cst

from ..maps.entries import Entry
from . import arithmetic, tree, values
from .classes import in_order
from .remembering import remembered
from .scopes import SourceFile
from .tree import Node
from .values import GUESSED, MODULE, Atom, Type

if TYPE_CHECKING:
    from .inference import Types

_ANY_DTYPE = values.TENSOR
WITH_INDICES = "return_indices"


def is_layer(atom: Atom) -> bool:
    kind, detail = atom
    return bool(
        kind == "module"
        or (kind == "made" and detail.kind == "layer")
        or (kind == "instance" and detail.is_module)
    )


def is_container(atom: Atom) -> bool:
    """Of layers, as Sequential and ModuleList are."""
    return atom.kind == "made" and atom.detail.members.get("items") not in (
        None,
        "any",
        "parameter",
    )


def constructed(types: Types, file: SourceFile, call: cst.Call, entry: Entry) -> Type:
    made = Atom("made", entry)
    if is_container(made):
        given = values.union(types.of(file, argument.value) for argument in call.args)
        named = values.union(values.details(given, "dict"))
        return frozenset({holding(types, made, values.flattened(given) | named, values.NOTHING)})
    if entry.returns == "features" and tree.keyword_argument(call, "dtype") is not None:
        return values.of("made", _variant(types, entry, "returns", _ANY_DTYPE))
    names = (parameter.name for parameter in entry.signature.positional)
    given_by = {a.keyword.value if a.keyword else next(names, ""): a.value for a in call.args}
    if WITH_INDICES in entry.signature.parameters and any(a.star for a in call.args):
        given_by.setdefault(WITH_INDICES, call)  # it may be among those that are unpacked
    if WITH_INDICES in given_by:
        result = with_indices(values.TENSOR, given_by[WITH_INDICES])
        if result != values.TENSOR:
            return values.of("made", _variant(types, entry, "returns", result))
    return frozenset({made})


def with_indices(found: Type, flag: Node | None) -> Type:
    """What max pooling gives, with this for `return_indices`."""
    pair = values.record([found, values.declared("index_tensor")])
    return {"False": found, "True": pair}.get(tree.literal(flag) or "", found | pair)


def holding(types: Types, container: Atom, added: Type, held: Type | None = None) -> Atom:
    """The container, with these among its items."""
    items = values.item_of(frozenset({container})) if held is None else held
    items |= frozenset(a for a in added if is_layer(a))
    is_unseen = any(not is_layer(a) and a.kind not in ("dict", "none", "str") for a in added)
    entry = container.detail
    return Atom("made", _variant(types, entry, "items", items | MODULE if is_unseen else items))


def _variant(types: Types, entry: Entry, key: str, value: Type) -> Entry:
    """Entries are equal only to themselves, so each variant is made once."""
    if (found := types.variants.get((entry.name, key, value))) is None:
        if key == "returns":
            found = replace(entry, returns=value)
        else:
            found = replace(entry, members=entry.members | {key: value})
        types.variants[entry.name, key, value] = found
    return found


def output_of(types: Types, layer: Atom, inputs: list[Type]) -> Type:
    kind, detail = layer
    if kind == "instance":
        found = types.results.of_instance_call(detail, inputs)
        return (
            found - values.UNKNOWN | GUESSED
            if detail.is_module and found >= values.UNKNOWN
            else found
        )
    if is_container(layer):
        return _through_chain(types, values.item_of(frozenset({layer})), inputs)
    if kind != "made" or detail.returns == "any":
        return of_unseen_layer(inputs)
    return _output_of_entry(detail, *inputs)


@remembered
def _output_of_entry(entry: Entry, *inputs: Type) -> Type:
    facts = arithmetic.combined(inputs)
    if entry.returns == "view" or entry.bounded:
        options = [each for found in inputs for each in values.possible_tensors(found)]
        facts = facts._replace(finite=all(each.finite for each in options) or None)
    return values.declared(entry.returns, facts, GUESSED)


def of_unseen_layer(inputs: list[Type]) -> Type:
    """A layer that is given one layer's output gives another."""
    options = values.possible_tensors(inputs[0]) if len(inputs) == 1 else []
    is_output = options and all(f.filled and f.dtypes == values.FEATURES.dtypes for f in options)
    return values.guessed(values.of("tensor", values.FEATURES)) if is_output else GUESSED


def _through_chain(types: Types, items: Type, inputs: list[Type]) -> Type:
    """The order of the layers is not kept, so any of them may be the last."""
    given = arithmetic.combined(inputs)
    if any(makes_features(types, item) for item in in_order(items)):
        given = values.FEATURES._replace(filled=given.filled is not False)
    entering = values.of("tensor", given)
    outputs = values.union(output_of(types, item, [entering]) for item in in_order(items))
    if not values.kinds(outputs) <= {"tensor"}:
        return GUESSED
    is_guess = any(facts.guessed for facts in values.tensors(outputs))
    return values.of(
        "tensor", values.either(values.tensors(outputs | entering))._replace(guessed=is_guess)
    )


def makes_features(types: Types, layer: Atom) -> bool:
    """Whether it gives floats with elements, whatever is known of its input."""
    if is_container(layer):
        items = in_order(values.item_of(frozenset({layer})))
        return any(makes_features(types, item) for item in items)
    return is_layer(layer) and _are_features(output_of(types, layer, [values.TENSOR]))


@remembered
def _are_features(found: Type) -> bool:
    return values.kinds(found) == {"tensor"} and all(
        facts.filled and facts.dtypes == values.FEATURES.dtypes for facts in values.tensors(found)
    )


def takes_floats(types: Types, layer: Atom) -> bool:
    """Whether a layer with weights takes nothing but floats of their precision."""
    if is_container(layer):
        items = in_order(values.item_of(frozenset({layer})))
        return all(takes_floats(types, item) or _keeps_dtype(item) for item in items)
    if layer.kind == "made":
        return bool(layer.detail.returns == "features" and not layer.detail.looks_up)
    if layer.kind != "instance":
        return False
    inputs = types.results.first_inputs(layer.detail)
    return values.kinds(inputs) == {"tensor"} and all(
        facts.dtypes == values.FEATURES.dtypes for facts in values.tensors(inputs)
    )


def _keeps_dtype(layer: Atom) -> bool:
    return layer.kind == "made" and layer.detail.returns in ("tensor", "view", "float_tensor")
