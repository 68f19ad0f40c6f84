"""A sample, varied: with an unusual tensor, or with its axes written another way."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..maps.entries import Entry
from .inputs import Input
from .trials import Trial

_AXES = {"dim", "dims", "dim0", "dim1", "dim2", "start_dim", "end_dim", "dimension", "axis"}
_AXES |= {"axis0", "axis1", "source", "destination"}


def edges_of(entry: Entry, trial: Trial) -> Iterator[Trial]:
    """PyTorch refuses many of these, which is no fault."""
    if not (trial.inputs and trial.arguments) or trial.sample.random or entry.random:
        return
    base = replace(trial, optional=True, with_gradients=False)
    first, *others = trial.inputs
    for edge, given in _unusual(first.array):
        if _fits(edge, entry, ast.unparse(trial.arguments) + trial.body):
            yield replace(base, inputs=(given, *others), edge=edge)
    for at, other in enumerate(others, 1):
        if first.array.dtype == other.array.dtype == np.float32:
            for edge, variant, array in _other_dtypes(other.array):
                inputs = (*trial.inputs[:at], Input(array), *trial.inputs[at + 1 :])
                yield replace(base, inputs=inputs, edge=edge, variant=f"a{at} {variant}")
            break
    for edge, variant, arguments in _other_axes(entry, trial.arguments, first.array.ndim):
        yield replace(base, arguments=arguments, edge=edge, variant=variant)


def _fits(edge: str, entry: Entry, call: str) -> bool:
    if edge == "nan":  # in `a0.relu()`, it would test another API
        return not re.search(r"\ba0\.\w+\(", call)
    return edge != "unbatched" or entry.name.startswith("torch.nn.")


def _unusual(array: np.ndarray) -> Iterator[tuple[str, Input]]:
    if array.dtype == np.float32:
        if array.size > 1:
            odd = array.copy()
            odd.flat[1:6:2] = [np.nan, np.inf, -np.inf]
            yield "nan", Input(odd)
        yield "int", Input(_whole(array))
        if array.size:
            yield "bool", Input(np.asarray(array > np.median(array)))
        yield "double", Input(array.astype("float64"))
    if array.ndim:
        yield "empty", Input(array[:0].copy())
    if array.ndim and array.size:
        yield "scalar", Input(np.array(array.flat[0]))
    if array.ndim > 1:
        yield "strided", Input(array, strided=True)
    if array.ndim > 1 and array.size:
        yield "unbatched", Input(array[0].copy())


def _whole(array: np.ndarray) -> np.ndarray:
    return np.array(np.ceil(array * 2), "int64")


def _other_dtypes(array: np.ndarray) -> Iterator[tuple[str, str, np.ndarray]]:
    yield "mixed", "int64", _whole(array)
    if array.ndim:
        yield "mixed", "float64", array.astype("float64")
    if array.size:  # in PyTorch's operators, this one does not widen the result
        yield "double_scalar", "0-d float64", np.array(array.flat[0], "float64")


def _other_axes(entry: Entry, call: ast.Call, ndim: int) -> Iterator[tuple[str, str, ast.Call]]:
    given = _axes_in(entry, call)
    negative: dict[str, object] = {}
    for name, value in given.items():
        if isinstance(value, int):
            negative[name] = value - ndim if value >= 0 else value
        else:
            negative[name] = type(value)(axis - ndim if axis >= 0 else axis for axis in value)
    if negative != given:
        yield "negative_dim", "", _with_values(entry, call, negative)
    if isinstance(dim := given.get("dim"), int):
        for variant, several in (("tuple", (dim,)), ("list", [dim]), ("two", (-1, 0))):
            yield "tuple_dim", variant, _with_values(entry, call, {"dim": several})


def _named(entry: Entry, call: ast.Call) -> Iterator[tuple[str, ast.expr]]:
    signatures = (entry.signature, *(case.signature for case in entry.cases))
    for signature in signatures:
        yield from zip((parameter.name for parameter in signature.positional), call.args)
    yield from ((keyword.arg or "", keyword.value) for keyword in call.keywords)


def _axes_in(entry: Entry, call: ast.Call) -> dict[str, int | tuple[int, ...] | list[int]]:
    found = {}
    for name, node in _named(entry, call):
        try:
            value = ast.literal_eval(node) if name in _AXES else None
        except ValueError:
            continue
        if all(type(v) is int for v in (value if isinstance(value, tuple | list) else [value])):
            found[name] = value
    return found  # type: ignore[return-value]


def _with_values(entry: Entry, call: ast.Call, values: dict[str, object]) -> ast.Call:
    call = copy.deepcopy(call)
    new = {
        id(node): ast.parse(repr(values[name]), mode="eval").body
        for name, node in _named(entry, call)
        if name in values
    }
    call.args = [new.get(id(node), node) for node in call.args]
    for keyword in call.keywords:
        keyword.value = new.get(id(keyword.value), keyword.value)
    return call
