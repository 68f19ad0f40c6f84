"""Types: a set of atoms, one for each thing that a value may be."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..maps.entries import Returns


class TensorFacts(NamedTuple):
    dtype: str | None = None  # one of _WIDEST_FIRST, by the evidence
    ragged: bool = False  # its size depends on the data
    parameter: bool = False
    guessed: bool = False  # a tensor by its role, such as an argument of `forward`


class Atom(NamedTuple):
    """`detail` is TensorFacts, a container's item type, a record's fields, or a definition."""

    kind: str
    detail: Any = None


Type = frozenset[Atom]


def of(kind: str, detail: Any = None) -> Type:
    return frozenset({Atom(kind, detail)})


def tensor(**facts: Any) -> Type:
    return of("tensor", TensorFacts(**facts))


def record(items: Iterable[Type], names: Iterable[str] = ()) -> Type:
    """A tuple of known length."""
    return of("record", (tuple(items), tuple(names)))


NOTHING: Type = frozenset()
UNKNOWN, NONE = of("unknown"), of("none")
INTEGRAL = of("unknown", "integral")  # as `n // 2` is, whatever `n` may be
INT, FLOAT, BOOL, STR = of("int"), of("float"), of("bool"), of("str")
COMPLEX = of("complex")
ARRAY = of("array")  # a NumPy array or scalar
FOREIGN = of("foreign")  # from a library that has no tensors, as is all that comes of it
OBJECT, MODULE = of("object"), of("module")
TENSOR, GUESSED, PARAMETER = tensor(), tensor(guessed=True), tensor(parameter=True)
SHAPE = of("tuple", INT)

_NO_FACTS = TensorFacts()
NUMBERS = frozenset({"int", "float", "bool"})
CONTAINERS = frozenset({"list", "tuple", "iterator", "range"})
INTEGER_DTYPES = ("int", "narrow", "byte", "bool")  # int64 first, then the other signed ones
_WIDEST_FIRST = ("complex", "double", "float", None, *INTEGER_DTYPES)

_NAMED: dict[str, Type] = {
    **{kind: of(kind) for kind in (*NUMBERS, "str", "array", "none", "dtype", "device", "object")},
    **{f"{d}_tensor": tensor(dtype=d) for d in ("complex", "double", "float", *INTEGER_DTYPES)},
    "parameter": PARAMETER,
    "number": INT | FLOAT,
    "shape": SHAPE,
    "list": of("list", UNKNOWN),
    "module": MODULE,
    "modules": of("iterator", MODULE),
    "parameters": of("iterator", PARAMETER),
    "named_modules": of("iterator", record([STR, MODULE])),
    "named_parameters": of("iterator", record([STR, PARAMETER])),
    "state": of("dict", TENSOR),
    "any": UNKNOWN,
}


def declared(returns: Returns, like: TensorFacts = _NO_FACTS, first: Type = UNKNOWN) -> Type:
    """The type that a table entry states, given the facts and the first of its arguments."""
    if isinstance(returns, list):
        return record(declared(item, like, first) for item in returns)
    if isinstance(returns, dict):
        return record((declared(item, like, first) for item in returns.values()), returns)
    if returns in ("tensor", "view"):
        return of("tensor", like)
    if returns == "number_tensor":
        return of("tensor", like._replace(dtype="int") if like.dtype in INTEGER_DTYPES else like)
    if returns in ("tensors", "views"):
        return of("tuple", of("tensor", like))
    if returns.endswith("_tensor") and like.ragged:
        return tensor(dtype=returns.removesuffix("_tensor"), ragged=True)
    return first if returns == "same" else _NAMED[returns]


def union(types: Iterable[Type]) -> Type:
    found = NOTHING
    for each in types:  # most have one part, which is then not copied
        found = found | each if found else each
    return found


def kinds(value: Type) -> set[str]:
    return {atom.kind for atom in value}


def details(value: Type, kind: str) -> list[Any]:
    return [atom.detail for atom in value if atom.kind == kind]


def tensors(value: Type) -> list[TensorFacts]:
    return details(value, "tensor")


def is_tensor(value: Type) -> bool:
    """Surely a tensor, if it is anything but None."""
    found = [atom for atom in value if atom.kind != "none"]
    return bool(found) and all(a.kind == "tensor" and not a.detail.guessed for a in found)


def may_be_tensor(value: Type) -> bool:
    return not value or any(atom.kind in ("tensor", "unknown") for atom in value)


def item_of(value: Type, position: int | None = None) -> Type:
    """What iterating gives, or the item at a known position."""
    found: set[Atom] = set()
    for kind, detail in value:
        if kind in CONTAINERS:
            found |= detail
        elif kind == "record":
            items = detail[0]
            known = position is not None and -len(items) <= position < len(items)
            found |= items[position] if known else union(items)
        elif kind == "tensor":
            found.add(Atom(kind, detail._replace(parameter=False)))
        elif kind in ("array", "str", "foreign"):
            found.add(Atom(kind))
        elif kind == "module":
            found |= MODULE
        elif kind == "made" and "items" in detail.members:
            found |= declared(detail.members["items"])
        elif kind != "none" and kind not in NUMBERS:
            found |= UNKNOWN
    return frozenset(found)


def combined(operands: Iterable[Type]) -> TensorFacts:
    """The facts of a tensor that is computed from these operands."""
    found: list[TensorFacts] = []
    for operand in operands:
        holds_tensors = kinds(operand) & {"list", "tuple", "record"}
        found += tensors(item_of(operand) if holds_tensors else operand)
    dtypes = {facts.dtype for facts in found}
    dtype = next((dtype for dtype in _WIDEST_FIRST if dtype in dtypes), None)
    return TensorFacts(dtype, any(facts.ragged for facts in found))
