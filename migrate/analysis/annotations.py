"""The type that an annotation states."""

import libcst as cst

from . import dtypes, tree, values
from .classes import Classes
from .scopes import Binding, Origin, SourceFile
from .tree import Node
from .values import UNKNOWN, Type

_BUILTIN = {
    "int": values.INT,
    "float": values.FLOAT,
    "bool": values.BOOL,
    "str": values.STR,
    "None": values.NONE,
}
_GENERIC = {
    "list": "list",
    "sequence": "list",
    "iterable": "iterator",
    "iterator": "iterator",
    "tuple": "tuple",
    "dict": "dict",
    "mapping": "dict",
    "ordereddict": "dict",
}
_OF_TORCH = {
    "Tensor": values.TENSOR,
    "Parameter": values.PARAMETER,
    "Variable": values.TENSOR,
    "FloatTensor": values.tensor(dtypes=dtypes.FLOATS),  # it is written for any float
    "DoubleTensor": values.tensor(dtypes=dtypes.DOUBLE),
    "HalfTensor": values.tensor(dtypes=dtypes.HALF),
    "LongTensor": values.tensor(dtypes=dtypes.INT),
    "IntTensor": values.tensor(dtypes=dtypes.SIGNED),
    "ByteTensor": values.tensor(dtypes=dtypes.BYTE),
    "BoolTensor": values.tensor(dtypes=dtypes.BOOL),
    "Module": values.MODULE,
    "Size": values.SHAPE,
    "dtype": values.of("dtype", dtypes.ANY),
    "device": values.of("device"),
}


def annotated(classes: Classes, file: SourceFile, node: Node) -> Type:
    if type(node) is cst.BinaryOperation:
        return annotated(classes, file, node.left) | annotated(classes, file, node.right)
    if type(node) is cst.Subscript:
        parts = [
            annotated(classes, file, part)
            for part in tree.index_parts(node)
            if type(part) is not cst.Ellipsis
        ]
        return _generic(node, parts)
    name = tree.text_of(node) or classes.names.external(file, node)
    if name:
        root, short = name.partition(".")[0], name.rpartition(".")[2]
        if root == "numpy":
            return values.ARRAY
        if root in ("torch", "nn", "Tensor") and short in _OF_TORCH:
            return _OF_TORCH[short]
        if (api := classes.names.table.find(name)) and api.entry.is_class:
            return values.of("made", api.entry)
        return values.FOREIGN if root in ("argparse", "pathlib", "PIL", "pandas") else UNKNOWN
    for referent in classes.names.referents(file, node):
        if isinstance(referent, Binding) and referent.origin is Origin.CLASS:
            return classes.by_node[id(referent.node)].instance
    word = tree.dotted(node) or ""
    if word in ("list", "tuple", "dict"):
        return values.of(word, UNKNOWN)
    return _BUILTIN.get(word, UNKNOWN)


def _generic(node: cst.Subscript, parts: list[Type]) -> Type:
    name = (tree.dotted(node.value) or "").rpartition(".")[2].lower()
    if name in ("optional", "union"):
        return values.union(parts) | (values.NONE if name == "optional" else values.NOTHING)
    if name == "tuple" and len(parts) == len(node.slice) > 1:
        return values.record(parts)
    if name == "type" and len(parts) == 1 and values.kinds(parts[0]) == {"instance"}:
        return frozenset(values.Atom("class", atom.detail) for atom in parts[0])
    if name in _GENERIC and parts:
        return values.of(_GENERIC[name], parts[-1])
    return values.ARRAY if name == "ndarray" else UNKNOWN
