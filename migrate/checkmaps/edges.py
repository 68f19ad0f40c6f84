"""A sample, varied: with an unusual tensor, or with its axes written another way."""

import ast
import copy
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ..maps.entries import Entry
from .inputs import Input
from .trials import SHOWN, Trial

_AXES = {"dim", "dims", "dim0", "dim1", "dim2", "start_dim", "end_dim", "dimension", "axis"}
_AXES |= {"axis0", "axis1", "source", "destination"}
_INTEGERS = ("int64", "int32", "uint8")
_EDGE_OF = {"float64": "double", "float16": "half", "bfloat16": "bfloat16", "bool": "bool"}
_LAYER_CASTS = {"float64": "double", "float16": "half", "bfloat16": "bfloat16"}
# Where the common functions bend, with repeats for ties.
_KINKS = np.array([0, 1, -1, 1, 0.5, 0, -0.5, 3, 3, -3, 6, 0, 2, -1, 6, -2, 1], "float32")
_BASIC: dict[str | None, tuple[str, ...]] = {
    **dict.fromkeys(("nan", "scalar", "strided", "unbatched", "negative_dim"), ("",)),
    "int": ("int64",),
    "bool": ("bool",),
    "double": ("float64",),
    "empty": ("a0",),
    "mixed": ("a1 int64", "a1 float64"),
    "double_scalar": ("a1 0-d float64",),
    "tuple_dim": ("tuple", "list", "two"),
}

Inputs = tuple[Input, ...]
Varied = Iterator[tuple[str, str, Inputs]]  # the edge, the variant, and the inputs


def value_edges(entry: Entry, trial: Trial) -> Iterator[Trial]:
    """With other dtypes, sizes and values. PyTorch refuses many of these, which is no fault."""
    given = trial.inputs
    varied = [*_other_dtypes(given), *_emptied(given)]
    if not (trial.sample.random or entry.random):
        varied += [*_mixed_dtypes(given), *_at_kinks(given)]
        if not re.search(r"\ba0\.\w+\(", trial.source):  # NaN would test that method instead
            varied += _with_nan(given)
    for edge, variant, inputs in varied:
        floats = {i.dtype for i in inputs if i.array.dtype.kind == "f"}
        yield replace(
            trial,
            inputs=inputs,
            unvaried=given,
            edge=edge,
            variant=variant,
            optional=True,
            with_gradients=trial.with_gradients and edge != "nan",
            layer_cast=_LAYER_CASTS.get(floats.pop(), "") if len(floats) == 1 else "",
        )


def autocast_edges(entry: Entry, trial: Trial) -> Iterator[Trial]:
    """In a region, where float32 meets the results of products."""
    floats = _floats_among(trial.inputs)
    if not floats or trial.sample.random or entry.random:
        return
    base = replace(trial, edge="autocast", optional=True, unvaried=trial.inputs)
    yield replace(base, variant="float16", region="float16")
    for dtype in ("float16", "bfloat16"):
        inputs = _with(trial.inputs, floats[0], _converted(trial.inputs[floats[0]], dtype))
        yield replace(base, variant=f"a{floats[0]} {dtype}", region=dtype, inputs=inputs)


def layout_edges(entry: Entry, trial: Trial) -> Iterator[Trial]:
    """With other axes, in the first input or in the arguments."""
    if not trial.arguments or trial.sample.random or entry.random:
        return
    base = replace(trial, optional=True)
    first, *others = trial.inputs
    for edge, given in _laid_out(first.array):
        if edge != "unbatched" or entry.name.startswith("torch.nn."):
            # Gradients are taken of a copy, which need not have the same gaps.
            differentiates = base.with_gradients and not given.strided
            yield replace(base, inputs=(given, *others), edge=edge, with_gradients=differentiates)
    for edge, variant, arguments in _other_axes(entry, trial.arguments, first.array.ndim):
        yield replace(base, arguments=arguments, edge=edge, variant=variant)


def is_basic(edge: Trial) -> bool:
    """Whether a run that only samples the edges still compares the values of this one."""
    return edge.sight == SHOWN and not edge.style and edge.variant in _BASIC.get(edge.edge, ())


def prerequisite(edge: Trial) -> Trial | None:
    """What PyTorch must accept too: given nothing, it skips the check that refuses integers."""
    if edge.variant != "int64 rows":
        return None
    return replace(edge, inputs=_all_as(edge.unvaried, "float32", "int64"))


def widened(trial: Trial) -> Trial:
    """A trial in half precision as one in float32, with the same values."""
    inputs = (
        Input(given.array.astype("float32")) if given.dtype in ("float16", "bfloat16") else given
        for given in trial.inputs
    )
    return replace(trial, inputs=tuple(inputs), layer_cast="", region="")


def _converted(given: Input, dtype: str) -> Input:
    array = given.array
    if dtype == "bfloat16":  # it keeps the upper half of a float32
        bits = np.array(array, "float32").view("uint32") & np.uint32(0xFFFF0000)
        return Input(np.array(bits).view("float32"), bfloat16=True)
    if dtype == "bool":
        array = array > np.median(array) if array.size else array
    elif dtype in _INTEGERS:
        array = np.ceil(array * 2) if array.dtype.kind == "f" else array
        array = abs(array) if dtype == "uint8" else array
    return Input(np.array(array, dtype))


def _all_as(inputs: Inputs, old: str, new: str) -> Inputs:
    return tuple(_converted(given, new) if given.dtype == old else given for given in inputs)


def _with(inputs: Inputs, at: int, given: Input) -> Inputs:
    return (*inputs[:at], given, *inputs[at + 1 :])


def _floats_among(inputs: Inputs) -> list[int]:
    return [at for at, given in enumerate(inputs) if given.dtype == "float32"]


def _other_dtypes(inputs: Inputs) -> Varied:
    has_floats = bool(_floats_among(inputs))
    for dtype in (*_EDGE_OF, *_INTEGERS) if has_floats else ():
        yield _EDGE_OF.get(dtype, "int"), dtype, _all_as(inputs, "float32", dtype)
    if any(given.dtype == "int64" for given in inputs):
        for dtype in ("int32",) if has_floats else ("int32", "uint8", "bool"):
            yield _EDGE_OF.get(dtype, "int"), f"int64 as {dtype}", _all_as(inputs, "int64", dtype)


def _mixed_dtypes(inputs: Inputs) -> Varied:
    floats = _floats_among(inputs)
    for at in floats[:2] if len(floats) > 1 else ():
        given = inputs[at]
        for dtype in ("float64", "float16", "int64", "bool"):
            if given.array.ndim or dtype != "float64":
                varied = _with(inputs, at, _converted(given, dtype))
                edge = "mixed" if at else _EDGE_OF.get(dtype, "int")
                yield edge, f"a{at} {dtype}", varied
        if at and given.array.size:  # in PyTorch's operators, this does not widen the result
            scalar = Input(np.array(given.array.flat[0], "float64"))
            yield "double_scalar", f"a{at} 0-d float64", _with(inputs, at, scalar)


def _emptied(inputs: Inputs) -> Varied:
    first = inputs[0].array
    if not first.ndim:
        return
    yield "empty", "a0", _with(inputs, 0, Input(first[:0].copy()))
    for variant, axis in (("rows", 0), ("columns", -1))[: first.ndim]:
        alike = [i.array.ndim and i.array.shape[axis] == first.shape[axis] for i in inputs]
        cut = tuple(Input(i.array.take([], axis)) if a else i for i, a in zip(inputs, alike))
        if axis or sum(alike) > 1:
            yield "empty", variant, cut
        if not axis and _floats_among(inputs):
            yield "empty", "int64 rows", _all_as(cut, "float32", "int64")


def _at_kinks(inputs: Inputs) -> Varied:
    def filled(values: np.ndarray, step: int = 0) -> Inputs:
        return tuple(
            Input(np.resize(np.roll(values, step * at), given.array.shape))
            if given.dtype == "float32"
            else given
            for at, given in enumerate(inputs)
        )

    if floats := _floats_among(inputs):
        first = floats[0]
        yield "kink", "zeros", _with(inputs, first, filled(np.zeros(1, "float32"))[first])
        yield "kink", "ones", filled(np.ones(1, "float32"))
        yield "kink", "ties", filled(_KINKS, 2)
        yield "kink", "float64 ties", _all_as(filled(_KINKS, 2), "float32", "float64")


def _with_nan(inputs: Inputs) -> Varied:
    if inputs[0].dtype == "float32" and inputs[0].array.size > 1:
        for variant, values in (("", [np.nan, np.inf, -np.inf]), ("alone", [np.nan])):
            odd = inputs[0].array.copy()
            odd.flat[1 : 2 * len(values) : 2] = values
            yield "nan", variant, (varied := _with(inputs, 0, Input(odd)))
        yield "nan", "float64", _all_as(varied, "float32", "float64")


def _laid_out(array: np.ndarray) -> Iterator[tuple[str, Input]]:
    if array.ndim and array.size:
        yield "scalar", Input(np.array(array.flat[0]))
    if array.ndim > 1:
        yield "strided", Input(array, strided=True)
    if array.ndim > 1 and array.size:
        yield "unbatched", Input(array[0].copy())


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
