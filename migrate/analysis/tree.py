"""Fast traversal of libcst trees, passing over whitespace and punctuation.

Nodes are keyed by `id` and tested with `type(...) is`: libcst's own hash and isinstance run in
Python, and would take most of a conversion's time.
"""

import ast
import dataclasses
import functools
from collections.abc import Iterator
from typing import Any

import libcst as cst

# Any, because mypy does not narrow on `type(node) in ...` or on dispatch tables.
Node = Any

# In order of evaluation, wherever that matters to the binder.
_FIELD_ORDER = """
    decorators decorator bases keywords func args subject cases pattern cls patterns kwds guard
    test items item for_in iter left right comparisons comparator expression format_spec parts
    elements key value elt slice lower upper step annotation default posonly_params params star_arg
    kwonly_params star_kwarg returns targets target ifs inner_for_in type exc cause msg body
    handlers orelse finalbody
    """.split()
_LEAVES = (
    cst.Name,
    cst.SimpleString,
    cst.Integer,
    cst.Float,
    cst.Imaginary,
    cst.FormattedStringText,
    cst.Import,
    cst.ImportFrom,
)


class _ChildFields(dict[type, tuple[str, ...]]):
    def __missing__(self, kind: type) -> tuple[str, ...]:
        is_branch = dataclasses.is_dataclass(kind) and kind not in _LEAVES
        own = {field.name for field in dataclasses.fields(kind)} if is_branch else set()
        self[kind] = tuple(name for name in _FIELD_ORDER if name in own)
        return self[kind]


CHILD_FIELDS = _ChildFields()
COMPREHENSIONS = (cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp)
DISPLAYS = (cst.Tuple, cst.List)
FUNCTIONS = (cst.FunctionDef, cst.Lambda)
# The nodes that own whole lines, and so can take a comment above them.
STATEMENTS = frozenset(
    {
        cst.SimpleStatementLine,
        cst.FunctionDef,
        cst.ClassDef,
        cst.If,
        cst.For,
        cst.While,
        cst.With,
        cst.Try,
        cst.TryStar,
        cst.Match,
    }
)


# Each evaluation leaves a reference cycle behind, and nothing is collected during a conversion.
_evaluated = functools.lru_cache(4096)(ast.literal_eval)


def children(node: Node) -> Iterator[Node]:
    for name in CHILD_FIELDS[type(node)]:
        child = getattr(node, name)
        if type(child) in (tuple, list):
            yield from child
        elif child is not None:
            yield child


def descendants(node: Node) -> Iterator[Node]:
    todo = [node]
    while todo:
        yield (node := todo.pop())
        todo += children(node)


def dotted(node: Node) -> str | None:
    """`a.b.c` as text, for a chain of attributes on a name."""
    if type(node) is cst.Name:
        return node.value
    if type(node) is cst.Attribute and (head := dotted(node.value)):
        return f"{head}.{node.attr.value}"
    return None


def code_of(node: Node) -> str:
    return cst.Module(body=()).code_for_node(node)


def text_of(node: Node) -> str | None:
    """The value of a plain string literal."""
    value = _evaluated(node.value) if type(node) is cst.SimpleString else None
    return value if isinstance(value, str) else None


def literal(node: Node) -> str | None:
    """The canonical text of a constant, or of a tuple or list of constants."""
    kind = type(node)
    if kind is cst.Name:
        return node.value if node.value in ("True", "False", "None") else None
    if kind in (cst.Integer, cst.Float, cst.SimpleString):
        return repr(_evaluated(node.value))
    if kind is cst.UnaryOperation and type(node.operator) is cst.Minus:
        return f"-{inner}" if (inner := literal(node.expression)) else None
    if kind in DISPLAYS and all(type(item) is cst.Element for item in node.elements):
        items = [literal(item.value) for item in node.elements]
        if None not in items:
            inside = "".join(f"{item}," for item in items)
            return ast.unparse(ast.parse(f"({inside})" if kind is cst.Tuple else f"[{inside}]"))
    return None


def keyword_argument(call: Node, name: str) -> Node | None:
    return next((a.value for a in call.args if a.keyword and a.keyword.value == name), None)


def positional_arguments(call: Node) -> list[Node]:
    """Those before any `*args`, whose positions are therefore known."""
    found = []
    for argument in call.args:
        if argument.star or argument.keyword:
            break
        found.append(argument.value)
    return found


def index_parts(subscript: Node) -> list[Node]:
    """Each index as an expression, or as its Slice node."""
    parts = (element.slice for element in subscript.slice)
    return [part.value if type(part) is cst.Index else part for part in parts]


def is_pure(node: Node) -> bool:
    """Whether evaluating it twice is the same as once."""
    impure = (cst.Call, cst.Await, cst.Yield, cst.NamedExpr, *COMPREHENSIONS)
    return not any(type(part) in impure for part in descendants(node))
