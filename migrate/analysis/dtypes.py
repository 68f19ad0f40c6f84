"""What is known of a dtype: the set of those that it may be, and how such sets promote."""

import functools
import itertools
from collections.abc import Iterable

Dtypes = frozenset[str]

# `weights` is the float that a model computes in: float32, unless a caller has cast the model.
_WIDENING = ("bool", "byte", "narrow", "int", "half", "weights", "float", "double", "complex")

BOOL, BYTE, NARROW, INT, HALF, WEIGHTS, FLOAT, DOUBLE, COMPLEX = (frozenset({d}) for d in _WIDENING)
SIGNED = NARROW | INT
DISCRETE = BOOL | BYTE | SIGNED
FLOATS = HALF | WEIGHTS | FLOAT | DOUBLE
REAL = DISCRETE | FLOATS
ANY = REAL | COMPLEX

_BY_NAME = {
    **dict.fromkeys(("int8", "int16", "short", "int32", "int"), NARROW),
    **dict.fromkeys(("int64", "long"), INT),
    **dict.fromkeys(("float16", "half"), HALF),
    **dict.fromkeys(("float32", "float"), FLOAT),
    **dict.fromkeys(("float64", "double"), DOUBLE),
    **dict.fromkeys(("complex64", "cfloat", "complex128", "cdouble"), COMPLEX),
    "bfloat16": ANY,  # on CPU few kernels take it, so nothing may be concluded from it
    "bool": BOOL,
    "uint8": BYTE,
}


def named(name: str) -> Dtypes:
    """For a name such as `torch.float32`."""
    return _BY_NAME.get(name.rpartition(".")[2], ANY)


def promoted(operands: Iterable[Dtypes]) -> Dtypes:
    return functools.reduce(_promoted, operands)


@functools.cache
def _promoted(left: Dtypes, right: Dtypes) -> Dtypes:
    return frozenset().union(*itertools.starmap(_wider, itertools.product(left, right)))


def _wider(first: str, second: str) -> Dtypes:
    low, high = sorted((first, second), key=_WIDENING.index)
    if (low, high) == ("weights", "float"):
        return FLOAT | WEIGHTS
    if low == high == "half":  # float16 with bfloat16
        return HALF | FLOAT
    # A tensor with no axes widens the result only into another category.
    return frozenset({low, high} if low != "bool" and _is_alike(low, high) else {high})


def _is_alike(low: str, high: str) -> bool:
    return {low, high} <= DISCRETE or {low, high} <= FLOATS


def as_floats(dtypes: Dtypes, default: Dtypes = FLOAT) -> Dtypes:
    """As `exp` or a division gives them: integers and bools become the default float."""
    return dtypes if dtypes.isdisjoint(DISCRETE) else dtypes - DISCRETE | default


def as_real(dtypes: Dtypes) -> Dtypes:
    return dtypes - COMPLEX | FLOAT | DOUBLE if dtypes >= COMPLEX else dtypes


def as_numbers(dtypes: Dtypes) -> Dtypes:
    """As `sum` gives them: every integer or bool becomes int64."""
    return dtypes if dtypes.isdisjoint(DISCRETE) else dtypes - DISCRETE | INT


def in_a_model(dtypes: Dtypes) -> Dtypes:
    """Of a weight or a buffer, which a cast of its model changes."""
    return dtypes - FLOAT | WEIGHTS if dtypes >= FLOAT else dtypes
