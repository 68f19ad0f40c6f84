"""Find the calls of the two sides that stand for each other at a divergence."""

import ast
import builtins
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from ..explain.signatures import nearest_names
from ..maps.entries import Api, Case, Entry
from ..maps.table import Table
from .result import Place

_HOMES = (
    "torch.nn.",
    "torch.optim.",
    "torch.optim.lr_scheduler.",
    "torch.",
    "torch.nn.functional.",
)
_NAMESPACES = {"F": "torch.nn.functional", "nn": "torch.nn", "optim": "torch.optim"}
_NAMESPACES |= {
    "init": "torch.nn.init",
    "torch": "torch",
    "lr_scheduler": "torch.optim.lr_scheduler",
}
_PORT_NAMESPACES = {
    "ms",
    "mindspore",
    "ops",
    "nn",
    "mint",
    "optim",
    "F",
    "init",
    "ms_support",
    "lr_scheduler",
}


@dataclass
class Pair:
    api: Api
    theirs: ast.Call  # with the real arguments, for a layer
    ours: ast.Call  # a node of the port's file
    real: ast.Call | None = None  # what the port's layer was really given, defaults included

    @property
    def callee(self) -> str:
        """As the tables write it: `ops.softmax`, or `.std` for a method."""
        return f".{last_name(self.ours)}" if self.is_method else ast.unparse(_called(self.ours))

    @property
    def is_method(self) -> bool:
        written = ast.unparse(_called(self.ours))
        return "." in written and not _PORT_NAMESPACES.issuperset(written.split(".")[:1])

    def is_written_as(self, name: str) -> bool:
        """`ops.flatten` is not `mint.flatten`. A bare name may be either."""
        name, callee = name.partition("(")[0], self.callee.removeprefix("mindspore.")
        if "." not in callee:
            return name.endswith(f".{callee}") and name[0] != "."
        if callee[0] == ".":
            return name in (callee, f"Tensor{callee}")
        return name == callee or name.endswith(f"experimental.{callee}")


def _called(call: ast.Call) -> ast.expr:
    """`ops.Split` for `ops.Split(1, 2)(x)`."""
    return call.func.func if isinstance(call.func, ast.Call) else call.func


def last_name(call: ast.Call) -> str:
    return getattr(_called(call), "attr", None) or getattr(_called(call), "id", "")


def all_cases(entry: Entry) -> list[Case]:
    return list(dict.fromkeys(c for each in (entry, *entry.variants.values()) for c in each.cases))


def _calls(code: str) -> list[ast.Call]:
    for text in (code, f"{code} pass"):  # it may be the head of a loop
        with contextlib.suppress(SyntaxError):
            return [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call)]
    return []


def apis_in(code: str, table: Table) -> Iterator[tuple[Api, ast.Call]]:
    """By the usual spellings, since a trace holds a statement and not its file."""
    for call in _calls(code):
        name, receiver = last_name(call), getattr(call.func, "value", None)
        first, dot, rest = (ast.unparse(receiver) if receiver else "").partition(".")
        if first in _NAMESPACES:
            found = [table.find(f"{_NAMESPACES[first]}{dot}{rest}.{name}")]
        elif (first, rest) == ("self", "") or (not receiver and hasattr(builtins, name)):
            continue
        elif receiver:
            found = [table.tensor_member(name)]
        else:
            found = [table.find(home + name) for home in _HOMES]
        yield from ((api, call) for api in list(filter(None, found))[:1])


def _plain(name: str) -> str:
    return name.partition("(")[0].rpartition(".")[2].lower().replace("_", "")


def _names(api: Api) -> set[str]:
    entry = api.entry
    targets = (case.target.name for case in all_cases(entry) if case.target)
    return set(map(_plain, (api.short_name, *targets, *entry.look_alikes, *nearest_names(entry))))


def pairs(theirs: Place, ours: Place, port: ast.Module, table: Table) -> Iterator[Pair]:
    last = ours.line + ours.code.count("\n")
    calls = [n for n in ast.walk(port) if isinstance(n, ast.Call) and ours.line <= n.lineno <= last]
    inner = {id(call.func) for call in calls}
    if theirs.call and ours.call:
        (real,) = _calls(ours.call)
        for api, call in apis_in(theirs.call, table):
            yield from (
                Pair(api, call, own, real) for own in calls if last_name(own) == last_name(real)
            )
        return
    for api, call in apis_in(theirs.code, table):
        yield from (
            Pair(api, call, own)
            for own in calls
            if id(own) not in inner and _plain(last_name(own)) in _names(api)
        )
