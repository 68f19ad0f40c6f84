"""The types that builtins, NumPy and the standard library return."""

from . import values
from .values import ARRAY, BOOL, FLOAT, FOREIGN, INT, STR, UNKNOWN, Type, item_of, of

_TENSOR_FREE = frozenset(
    """
    argparse csv datetime glob io json logging matplotlib os pandas pathlib PIL re shutil string
    sys time warnings yaml
    """.split()
)
_ARRAY_LIBRARIES = frozenset({"numpy", "scipy", "cv2", "skimage"})
_ARRAY_VIEWS = frozenset(
    """
    array_split as_strided asanyarray asarray ascontiguousarray atleast_1d atleast_2d atleast_3d
    broadcast_to diagonal expand_dims flip fliplr flipud frombuffer hsplit moveaxis ravel reshape
    rollaxis rot90 split squeeze swapaxes transpose view vsplit
    """.split()
)
_CONSTANT = {
    **dict.fromkeys(("int", "len", "ord", "hash", "id", "math.floor", "math.ceil"), INT),
    **dict.fromkeys(("random.randint", "random.randrange", "math.gcd", "math.prod"), INT),
    **dict.fromkeys(("float", "random.random", "random.uniform", "time.time"), FLOAT),
    **dict.fromkeys(("bool", "isinstance", "hasattr", "callable", "any", "all"), BOOL),
    **dict.fromkeys(("str", "repr", "format", "input", "chr"), STR),
    **dict.fromkeys(("open", "set", "frozenset", "bytes", "slice"), values.OBJECT),
    "range": of("range", INT),
    "collections.defaultdict": of("dict", UNKNOWN),
    "collections.Counter": of("dict", INT),
    "collections.deque": of("list", UNKNOWN),
    "numpy.load": UNKNOWN,
}


def result_of(name: str, arguments: list[Type]) -> Type:
    """For a builtin's name, or a dotted name outside the project and the tables."""
    if name in _CONSTANT:
        return _CONSTANT[name]
    first = arguments[0] if arguments else values.NOTHING
    if name in ("list", "sorted", "tuple"):
        return of("tuple" if name == "tuple" else "list", item_of(first))
    if name in ("iter", "reversed", "tqdm.tqdm", "tqdm.auto.tqdm", "itertools.cycle"):
        return of("iterator", item_of(first))
    if name in ("filter", "itertools.chain"):
        return of("iterator", values.union(map(item_of, arguments[name == "filter" :])))
    if name == "enumerate":
        return of("iterator", values.record([INT, item_of(first)]))
    if name == "zip":
        return of("iterator", values.record(map(item_of, arguments))) if arguments else UNKNOWN
    if name in ("dict", "collections.OrderedDict"):
        copied = values.union(values.details(first, "dict"))
        return of("dict", copied or item_of(item_of(first), 1) or UNKNOWN)
    if name in ("next", "sum", "random.choice") or (name in ("max", "min") and len(arguments) == 1):
        return item_of(first) or UNKNOWN
    if name in ("max", "min"):
        return values.union(arguments)
    if name == "round" and len(arguments) == 1:
        return INT
    if name in ("abs", "pow", "round", "copy.copy", "copy.deepcopy"):
        return first
    root = name.partition(".")[0]
    if root in _ARRAY_LIBRARIES:
        return ARRAY
    return FLOAT if root == "math" else FOREIGN if root in _TENSOR_FREE else UNKNOWN


def may_give_view(name: str) -> bool:
    """For a function of NumPy's, or a method of its arrays."""
    return name.rpartition(".")[2] in _ARRAY_VIEWS


def array_member(name: str, called: bool) -> Type:
    if called:
        return {"item": INT | FLOAT, "tolist": of("list", UNKNOWN)}.get(name, ARRAY)
    return {"shape": values.SHAPE, "size": INT, "ndim": INT, "dtype": FOREIGN}.get(name, ARRAY)


def builtin_method(atom: values.Atom, name: str) -> Type:
    if atom.kind == "str":
        return of("list", STR) if "split" in name else STR
    if atom.kind == "dict" and name in ("keys", "values", "items"):
        item = {"keys": UNKNOWN, "values": atom.detail}.get(name)
        return of("iterator", values.record([UNKNOWN, atom.detail]) if item is None else item)
    if name in ("get", "pop", "setdefault") and atom.kind in ("dict", "list"):
        return atom.detail
    if name == "copy":
        return frozenset({atom})
    return INT if name in ("index", "count") else UNKNOWN
