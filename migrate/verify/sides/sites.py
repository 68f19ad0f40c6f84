"""Add a call of the observer after each statement of a file. Line numbers stay as they are."""

import ast
import functools
import textwrap
from collections import Counter
from dataclasses import dataclass
from types import CodeType
from typing import Any

from ..result import Place

HOOK = "__tomind__"  # the observer's name among the builtins
_CODE_LINES = 6
_READOUTS = frozenset({"item", "tolist", "numpy", "asnumpy"})
_LIBRARIES = frozenset({"torch", "nn", "init", "F", "ops", "mint", "ms_support"})
_NUMPY_DRAWS = ("np.random.", "numpy.random.")
_PLAIN = (ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.Slice, ast.Tuple)
_PLAIN_PARTS = (*_PLAIN, ast.UnaryOp, ast.USub, ast.expr_context)


@dataclass(eq=False)
class Site:
    place: Place
    ordinal: int  # among the statements that start on its line
    function: str
    node: Any  # the statement; of a compound one, only the header counts
    binds: tuple[str, ...] = ()  # expressions for what it assigns or writes into
    writes: bool = False  # it changes an object that other names may share
    reads_out: bool = False  # it turns tensors into numbers or arrays
    draws_arrays: bool = False  # from NumPy's global stream, which MindSpore also uses
    idle_visits: int = 0
    number: int = 0
    guard: Place | None = None  # the `if` or `except` that it stands under
    is_hooked: bool = False  # the observer hears when it has run
    runs: int = 0
    order: int = 0  # of its first run; 0 if it has not run

    @property
    def key(self) -> str:
        """The words of a call that has some, as a print does. Else the statement itself."""
        if not self.is_hooked or isinstance(self.node, ast.For):
            return ""
        parts = (part for part in _header_nodes(self.node) if isinstance(part, ast.Constant))
        words = [part.value for part in parts if isinstance(part.value, str)]
        is_worded = isinstance(self.node, ast.Expr) and any(map(str.isalpha, "".join(words)))
        return repr(sorted(words)) if is_worded else ast.unparse(self.node)

    @functools.cached_property
    def reads(self) -> frozenset[str]:
        names = (node for node in _header_nodes(self.node) if isinstance(node, ast.Name))
        own = {self.binds[0]} if isinstance(self.node, ast.AugAssign) and self.binds else set()
        return frozenset({name.id for name in names if isinstance(name.ctx, ast.Load)} | own)

    def operands(self) -> list[str]:
        """The parts that can be evaluated again with no effect, each before its own parts."""
        parts = [
            node
            for node in _header_nodes(self.node)
            if isinstance(getattr(node, "ctx", None), ast.Load) and _is_plain(node)
        ]
        parts.sort(key=lambda node: (node.lineno, node.col_offset))
        written = self.binds if self.writes else ()
        return list(dict.fromkeys([*written, *map(ast.unparse, parts)]))


def _header_nodes(statement: ast.AST) -> list[Any]:
    blocks = (ast.stmt, ast.ExceptHandler)
    heads = [part for part in ast.iter_child_nodes(statement) if not isinstance(part, blocks)]
    return [node for head in heads for node in ast.walk(head)]


def _is_plain(expression: ast.AST) -> bool:
    return all(
        isinstance(node, _PLAIN_PARTS) and not getattr(node, "attr", "").startswith("__")
        for node in ast.walk(expression)
    )


@functools.cache
def compiled(expression: str) -> CodeType:
    """Refuses anything but a look-up, since the text may come from a trace."""
    tree = ast.parse(expression, mode="eval")
    if not _is_plain(tree.body):
        raise ValueError(f"{expression} is not a plain look-up")
    return compile(tree, "<look-up>", "eval")


def _holder(target: ast.expr) -> ast.expr:
    """The tensor behind a view of it: `x` for `x.data.view(-1)[3]`."""
    if isinstance(target, ast.Subscript):
        return _holder(target.value)
    if isinstance(target, ast.Attribute) and target.attr in ("data", "T"):
        return _holder(target.value)
    if isinstance(target, ast.Call) and isinstance(target.func, ast.Attribute):
        return _holder(target.func.value)
    return target


def _targets(target: ast.expr) -> list[ast.expr]:
    if isinstance(target, ast.Tuple | ast.List):
        return [part for item in target.elts for part in _targets(item)]
    return _targets(target.value) if isinstance(target, ast.Starred) else [target]


def _written_by(call: ast.Call) -> list[ast.expr]:
    written = [keyword.value for keyword in call.keywords if keyword.arg == "out"]
    receiver = call.func.value if isinstance(call.func, ast.Attribute) else None
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if name.endswith("_") and not name.endswith("__"):
        is_function = receiver is None or ast.unparse(receiver).split(".")[-1] in _LIBRARIES
        written += call.args[:1] if is_function or receiver is None else [receiver]
    return written


class Instrumenter(ast.NodeTransformer):
    """Appends each statement's Site to `sites`; its position there is what the hook gets."""

    def __init__(self, path: str, text: str, sites: list[Site]) -> None:
        self.path, self.lines, self.sites = path, text.split("\n"), sites
        self.by_line: dict[int, Site] = {}
        self._function = ""
        self._guard: Place | None = None
        self._ordinals: Counter[int] = Counter()

    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.ExceptHandler):
            return self._guarded(
                node, Place(self.path, node.lineno, self.lines[node.lineno - 1].strip())
            )
        if not isinstance(node, ast.stmt):
            return node if isinstance(node, ast.expr) else self.generic_visit(node)
        number, site = len(self.sites), self._site(node)
        outer = self._function
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            self._function = "forward" if node.name == "construct" else node.name
        is_function = self._function != outer
        self._guarded(
            node, site.place if isinstance(node, ast.If) else None if is_function else self._guard
        )
        self._function = outer
        if isinstance(node, ast.Return) and node.value:
            site.node = ast.Return(node.value)
            node.value = self._hook("returned", number, node, node.value)
        elif isinstance(node, ast.For):
            node.body.insert(0, self._after(number, node))
        elif isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr):
            if node.value and not (isinstance(node, ast.Expr) and _is_plain(node.value)):
                return [node, self._after(number, node)]
        return node

    def _guarded(self, node: Any, guard: Place | None) -> Any:
        outer, self._guard = self._guard, guard
        self.generic_visit(node)
        self._guard = outer
        return node

    def _site(self, node: Any) -> Site:
        header = _header_nodes(node)
        is_compound = hasattr(node, "body") or hasattr(node, "cases")
        ends = [getattr(part, "end_lineno", 0) for part in header] if is_compound else []
        end = max([node.lineno, *ends]) if is_compound else node.end_lineno
        shown = self.lines[node.lineno - 1 : min(end, node.lineno + _CODE_LINES - 1)]
        place = Place(self.path, node.lineno, textwrap.dedent("\n".join(shown)).strip())
        site = Site(place, self._ordinals[node.lineno], self._function, node)
        site.number, site.guard = len(self.sites), self._guard
        self._ordinals[node.lineno] += 1
        calls = [part for part in header if isinstance(part, ast.Call)]
        given = getattr(node, "targets", [node.target] if hasattr(node, "target") else [])
        targets = [part for target in given for part in _targets(target)]
        written = [part for call in calls for part in _written_by(call)]
        bound = [_holder(part) for part in (*targets, *(() if targets else written))]
        site.binds = tuple(dict.fromkeys(ast.unparse(part) for part in bound if _is_plain(part)))
        function = getattr(getattr(node, "value", None), "func", None)
        if isinstance(function, ast.Attribute) and function.attr == "append" and not targets:
            site.binds += (f"{ast.unparse(function.value)}[-1]",) * _is_plain(function.value)
        site.writes = bool(written) or isinstance(node, ast.AugAssign) or bound != targets
        site.reads_out = any(getattr(call.func, "attr", "") in _READOUTS for call in calls)
        site.draws_arrays = any(ast.unparse(call.func).startswith(_NUMPY_DRAWS) for call in calls)
        self.sites.append(site)
        self.by_line |= dict.fromkeys(range(node.lineno, end + 1), site)
        return site

    def _after(self, number: int, at: ast.stmt) -> ast.stmt:
        return _on_line(ast.Expr(self._hook("after", number, at)), at)

    def _hook(self, name: str, number: int, at: ast.stmt, *values: ast.expr) -> ast.expr:
        self.sites[number].is_hooked = True
        hook = ast.Attribute(ast.Name(HOOK, ast.Load()), name, ast.Load())
        return _on_line(ast.Call(hook, [ast.Constant(number), *values], []), at)


def _on_line(node: Any, at: ast.stmt) -> Any:
    node.lineno = node.end_lineno = at.lineno
    node.col_offset = node.end_col_offset = at.col_offset
    return ast.fix_missing_locations(node)
