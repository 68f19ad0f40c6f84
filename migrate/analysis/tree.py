"""Fast traversal of libcst trees, passing over whitespace and punctuation.

Nodes are keyed by `id` and tested with `type(...) is`: libcst's own hash and isinstance run in
Python, and would take most of a conversion's time.
"""

import ast
import dataclasses
import functools
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar, cast, get_args

import libcst as cst
from typing_extensions import TypeIs

Node = cst.CSTNode
Expression = cst.BaseExpression
Replacement = Node | list[Node]  # several statements or arguments may take the place of one
Display = cst.Tuple | cst.List
Comprehension = cst.ListComp | cst.SetComp | cst.DictComp | cst.GeneratorExp
Function = cst.FunctionDef | cst.Lambda
Loop = cst.For | cst.While
Import = cst.Import | cst.ImportFrom
# The nodes that own whole lines, and so can take a comment above them.
Statement = (
    cst.SimpleStatementLine
    | cst.FunctionDef
    | cst.ClassDef
    | cst.If
    | Loop
    | cst.With
    | cst.Try
    | cst.TryStar
    | cst.Match
)
Line = cst.SimpleStatementLine | cst.BaseCompoundStatement  # the same, as libcst declares them
Block = cst.Module | cst.IndentedBlock
Kind = TypeVar("Kind", bound=Node)

DISPLAYS: tuple[type[Display], ...] = get_args(Display)
COMPREHENSIONS: tuple[type[Comprehension], ...] = get_args(Comprehension)
FUNCTIONS: tuple[type[Function], ...] = get_args(Function)
LOOPS: tuple[type[Loop], ...] = get_args(Loop)
STATEMENTS: frozenset[type[Statement]] = frozenset(get_args(Statement))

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
_NO_MODULE = cst.Module(body=())


@functools.lru_cache(4096)
def _evaluated(constant: str) -> object:
    """Each `ast.literal_eval` would leave a cycle, and nothing is collected during a conversion."""
    return cast(ast.Constant, ast.parse(constant, mode="eval").body).value


def is_any(node: object, kinds: Collection[type[Kind]]) -> TypeIs[Kind]:
    """`isinstance` for exact classes, which is several times faster."""
    return type(node) in kinds


def as_expression(node: Replacement) -> Expression:
    assert isinstance(node, Expression)
    return node


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for name in CHILD_FIELDS[type(node)]:
        child = getattr(node, name)
        if type(child) is tuple or type(child) is list:
            found += child
        elif child is not None and type(child) is not cst.MaybeSentinel:
            found.append(child)
    return found


def descendants(node: Node | None) -> Iterator[Node]:
    todo = [node] if node else []
    while todo:
        yield (node := todo.pop())
        if CHILD_FIELDS[type(node)]:
            todo += children(node)


def lines_of(block: Block | cst.BaseSuite) -> Sequence[Line]:
    """None, where the statements follow a colon on its line."""
    return () if type(block) is cst.SimpleStatementSuite else cast("Sequence[Line]", block.body)


def word_of(node: Node | None) -> str | None:
    """A name, the last part of a dotted one, or that of a call's function."""
    if type(node) is cst.Call:
        node = node.func
    if type(node) is cst.Attribute:
        return node.attr.value
    return node.value if type(node) is cst.Name else None


def method_of(node: Node | None, *names: str) -> cst.Attribute | None:
    """The `x.name` of a call `x.name(...)`, with one of these names if any are given."""
    if type(node) is cst.Call and type(node.func) is cst.Attribute:
        return node.func if not names or node.func.attr.value in names else None
    return None


def receiver(call: cst.Call) -> Expression:
    """The `x` of what is known to be a call `x.name(...)`."""
    return cst.ensure_type(call.func, cst.Attribute).value


def dotted(node: Node | None) -> str | None:
    """`a.b.c` as text, for a chain of attributes on a name."""
    if type(node) is cst.Name:
        return node.value
    if type(node) is cst.Attribute and (head := dotted(node.value)):
        return f"{head}.{node.attr.value}"
    return None


def code_of(node: Node | None) -> str:
    return _NO_MODULE.code_for_node(node) if node else ""


def text_of(node: Node | None) -> str | None:
    """The value of a plain string literal."""
    value = _evaluated(node.value) if type(node) is cst.SimpleString else None
    return value if isinstance(value, str) else None


def number_of(node: cst.Integer | cst.Float) -> float:
    return cast(float, _evaluated(node.value))


def literal(node: Node | None) -> str | None:
    """The canonical text of a constant, or of a tuple or list of constants."""
    if type(node) is cst.Name:
        return node.value if node.value in ("True", "False", "None") else None
    if type(node) is cst.Integer or type(node) is cst.Float or type(node) is cst.SimpleString:
        return repr(_evaluated(node.value))
    if type(node) is cst.UnaryOperation and type(node.operator) is cst.Minus:
        return f"-{inner}" if (inner := literal(node.expression)) else None
    if is_any(node, DISPLAYS) and all(type(item) is cst.Element for item in node.elements):
        items = [literal(item.value) for item in node.elements]
        if None not in items:
            inside = "".join(f"{item}," for item in items)
            return _canonical(f"({inside})" if type(node) is cst.Tuple else f"[{inside}]")
    return None


@functools.lru_cache(4096)
def _canonical(text: str) -> str:
    return ast.unparse(ast.parse(text))


def keyword_argument(call: cst.Call, name: str) -> Expression | None:
    for argument in call.args:
        if argument.keyword and argument.keyword.value == name:
            return argument.value
    return None


def positional_arguments(call: cst.Call) -> list[Expression]:
    """Those before any `*args`, whose positions are therefore known."""
    found = []
    for argument in call.args:
        if argument.star or argument.keyword:
            break
        found.append(argument.value)
    return found


def index_parts(subscript: cst.Subscript) -> list[Node]:
    """Each index as an expression, or as its Slice node."""
    parts = (element.slice for element in subscript.slice)
    return [part.value if type(part) is cst.Index else part for part in parts]


def is_pure(node: Node | None) -> bool:
    """Whether evaluating it twice is the same as once."""
    impure = (cst.Call, cst.Await, cst.Yield, cst.NamedExpr, *COMPREHENSIONS)
    return not any(type(part) in impure for part in descendants(node))
