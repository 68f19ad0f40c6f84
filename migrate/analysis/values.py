"""Types: a set of atoms, one for each thing that a value may be."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, NamedTuple

from ..maps.entries import Returns
from . import dtypes
from .dtypes import Dtypes
from .remembering import remembered


class Hazard(Enum):
    """What is followed from where it arises to the place where it would do harm."""

    EMPTY = auto()  # it surely has no elements
    SLICED = auto()  # by bounds that may leave it empty
    NEAR_ONE = auto()  # as `cos(x)` is for a small `x`
    CANCELLED = auto()  # such a value less one, of which only the last bits are left


class TensorFacts(NamedTuple):
    """What the data flow shows. Each default says that nothing is known."""

    dtypes: Dtypes = dtypes.ANY
    filled: bool | None = None  # it has elements; False: it has none, or the data decide
    finite: bool | None = None  # it holds no infinity
    unsigned: bool | None = None  # it holds no negative number
    hazard: Hazard | None = None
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
NO_TENSOR = of("unknown", "no tensor")
INT, FLOAT, BOOL, STR = of("int"), of("float"), of("bool"), of("str")
COMPLEX = of("complex")
ARRAY = of("array")  # a NumPy array or scalar
NUMPY_NUMBER = of("array", "number")
FOREIGN = of("foreign")  # from a library that has no tensors, as is all that comes of it
OBJECT, MODULE = of("object"), of("module")
NO_FACTS = TensorFacts()
FEATURES = TensorFacts(dtypes.WEIGHTS, filled=True, finite=True)  # what a layer with weights gives
TENSOR, GUESSED = tensor(), tensor(guessed=True)
PARAMETER = tensor(parameter=True)
WEIGHT = of("tensor", FEATURES._replace(parameter=True))
SHAPE = of("tuple", INT)

NUMBERS = frozenset({"int", "float", "bool"})
CONTAINERS = frozenset({"list", "tuple", "iterator", "range"})
SEQUENCES = frozenset({"list", "tuple", "record"})

_NAMED: dict[str, Type] = {
    **{kind: of(kind) for kind in (*NUMBERS, "str", "array", "none", "device", "object")},
    "dtype": of("dtype", dtypes.ANY),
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
# For each type of tensor that a table may state, its dtypes from those of the operands.
_DTYPES: dict[str, Callable[[Dtypes], Dtypes]] = {
    **dict.fromkeys(("tensor", "view"), lambda given: given),
    **dict.fromkeys(("int_tensor", "index_tensor"), lambda _: dtypes.INT),
    "any_tensor": lambda _: dtypes.ANY,
    "bool_tensor": lambda _: dtypes.BOOL,
    "byte_tensor": lambda _: dtypes.BYTE,
    "complex_tensor": lambda _: dtypes.COMPLEX,
    "double_tensor": lambda _: dtypes.DOUBLE,
    "float_tensor": dtypes.as_floats,
    "half_tensor": lambda _: dtypes.HALF,
    "narrow_tensor": lambda _: dtypes.NARROW,
    "number_tensor": dtypes.as_numbers,
    "numeric_tensor": lambda given: (
        given - dtypes.BOOL | dtypes.INT if given >= dtypes.BOOL else given
    ),
    "real_float_tensor": lambda given: dtypes.as_floats(dtypes.as_real(given)),
    "real_tensor": dtypes.as_real,
    "verdict_tensor": lambda given: dtypes.BOOL | given & dtypes.BYTE,
    "single_tensor": lambda _: dtypes.FLOAT,
}


def declared(returns: Returns, like: TensorFacts = NO_FACTS, first: Type = UNKNOWN) -> Type:
    """The type that a table entry states, given the facts and the first of its arguments."""
    if isinstance(returns, frozenset):
        return returns  # worked out for one construction
    if isinstance(returns, list):
        return record(declared(item, like, first) for item in returns)
    if isinstance(returns, dict):
        return record((declared(item, like, first) for item in returns.values()), returns)
    if returns in _DTYPES:
        unsigned = returns == "index_tensor" or like.unsigned
        return of("tensor", like._replace(dtypes=_DTYPES[returns](like.dtypes), unsigned=unsigned))
    if returns in ("any_tensors", "index_tensors"):
        return of("tuple", declared(returns.removesuffix("s"), like))
    if returns in ("tensors", "views"):
        return of("tuple", of("tensor", like))
    if returns == "features":
        return of("tensor", FEATURES._replace(filled=like.filled is not False))
    if returns == "parameter":
        if like is NO_FACTS:
            return WEIGHT
        own = dtypes.in_a_model(like.dtypes)
        return tensor(dtypes=own, filled=like.filled is not False, finite=True, parameter=True)
    return first if returns == "same" else _NAMED[returns]


def union(types: Iterable[Type]) -> Type:
    found = NOTHING
    for each in types:  # most have one part, which is then not copied
        found = found | each if found else each
    return found


@remembered
def kinds(value: Type) -> frozenset[str]:
    return frozenset(atom.kind for atom in value)


def details(value: Type, kind: str) -> list[Any]:
    return [atom.detail for atom in value if atom.kind == kind]


@remembered
def tensors(value: Type) -> list[TensorFacts]:
    return details(value, "tensor")


@remembered
def is_tensor(value: Type) -> bool:
    """Surely a tensor, if it is anything but None."""
    found = [atom for atom in value if atom.kind != "none"]
    return bool(found) and all(a.kind == "tensor" and not a.detail.guessed for a in found)


@remembered
def is_open(value: Type) -> bool:
    """Whether it may be anything at all."""
    return not value or any(a.kind == "unknown" and a not in NO_TENSOR for a in value)


@remembered
def may_be_tensor(value: Type) -> bool:
    return is_open(value) or any(atom.kind == "tensor" for atom in value)


@remembered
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
        elif kind == "instance" and not (
            detail.defined("__getitem__") or detail.defined("__iter__")
        ):
            inherited = (Atom("made", entry) for entry in detail.inherited_entries)
            found |= item_of(frozenset(inherited)) or UNKNOWN
        elif kind != "none" and kind not in NUMBERS:
            found |= UNKNOWN
    return frozenset(found)


@remembered
def flattened(value: Type) -> Type:
    """With each sequence replaced by its items, to any depth."""
    nested = frozenset(a for a in value if a.kind in CONTAINERS or a.kind == "record")
    return value - nested | flattened(item_of(nested)) if nested else value


@remembered
def possible_tensors(value: Type) -> list[TensorFacts]:
    """The facts of each tensor that the value, or an item of it, may be."""
    value = flattened(value)
    is_unseen = is_open(value) or not kinds(value).isdisjoint(("array", "foreign", "object"))
    return tensors(value) + [NO_FACTS] * is_unseen


def either(options: list[TensorFacts]) -> TensorFacts:
    """What holds whichever of them it is."""
    return _either(*options)


@remembered
def _either(*options: TensorFacts) -> TensorFacts:
    if len(options) == 1:
        return options[0]._replace(parameter=False, guessed=False)
    filled = {facts.filled for facts in options}
    return TensorFacts(
        frozenset().union(*(facts.dtypes for facts in options)),
        False if False in filled else True if filled == {True} else None,
        all(facts.finite for facts in options) or None,
        all(facts.unsigned for facts in options) or None,
        options[0].hazard if len({facts.hazard for facts in options}) == 1 else None,
    )


def with_facts(value: Type, change: Callable[[TensorFacts], TensorFacts]) -> Type:
    """With the change made to each tensor, inside containers too."""

    def changed(kind: str, detail: Any) -> Any:
        if kind == "record":
            return tuple(with_facts(item, change) for item in detail[0]), detail[1]
        if kind in CONTAINERS or kind == "dict":
            return with_facts(detail, change)
        return change(detail) if kind == "tensor" else detail

    return frozenset(Atom(kind, changed(kind, detail)) for kind, detail in value)


@remembered
def guessed(value: Type) -> Type:
    return with_facts(value, lambda facts: facts._replace(guessed=True))


@remembered
def rewritten(value: Type) -> Type:
    """After a write that the converter does not follow."""
    return with_facts(value, lambda facts: facts._replace(finite=None, unsigned=None))
