"""Edits that may put a port right at its first divergence. One that does is the cause."""

import ast
import copy
import importlib.util
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..maps.entries import SUPPORT, Api
from ..maps.table import Table
from ..phrases import phrase
from ..project.pipeline import TreeOptions, convert_tree
from ..rewrite.options import Options
from . import arguments
from .call_pairs import Pair, pairs
from .result import Place, Point

_OF_KINDS = {
    "gradient": phrase("MindSpore's `{name}` has another gradient than {api}"),
    "weight": phrase("MindSpore's `{name}` starts with other weights than {api}"),
    "draw": phrase("MindSpore's `{name}` draws in another way than {api}"),
}
_HEAD = "import torch\nimport torch.nn.functional as F\nfrom torch import nn, optim\n"
_IMPORTS = {
    "ms": "import mindspore as ms",
    **{name: f"from mindspore import {name}" for name in ("ops", "nn", "mint")},
    SUPPORT: f"import {SUPPORT}",
}
_SLOT = re.compile(r"_slot(\d+)_")


@dataclass
class Repair:
    cause: str
    shown: str  # the corrected lines
    files: dict[PurePosixPath, bytes] = field(default_factory=dict)


def repairs(point: Point, root: Path, table: Table, scratch: Path) -> Iterator[Repair]:
    """Wrong arguments first, one at a time and then together; then other spellings of a call."""
    found: list[tuple[Place, str, Pair]] = []
    for part in () if point.explanations else ("built", "place"):
        theirs, ours = getattr(point.torch, part), getattr(point.mindspore, part)
        if theirs and ours and (root / ours.path).is_file():
            text = importlib.util.decode_source((root / ours.path).read_bytes())
            found += [(ours, text, pair) for pair in pairs(theirs, ours, ast.parse(text), table)]
    for place, text, pair in found:
        for names, wrong in arguments.differences(pair):
            for chosen in [[each] for each in wrong] + [wrong] * (len(wrong) > 1):
                call, cause = arguments.corrected(pair, names, chosen)
                yield _edited(place, text, pair.ours, ast.unparse(call), cause)
    for number, (place, text, pair) in enumerate(found):
        for style in () if pair.api.name.startswith("torch.optim") else ("native", "exact"):
            spelling, support = _converted(pair, style, scratch / f"{number}-{style}")
            is_new = spelling and spelling != ast.unparse(pair.ours)
            if is_new and not (support and (root / SUPPORT).exists()):
                repair = _edited(place, text, pair.ours, spelling, _mistaken(pair, point, spelling))
                repair.files |= support
                yield repair


def look_alike(pair: Pair) -> str:
    for name, why in pair.api.entry.look_alikes.items():
        if pair.is_written_as(name):
            return phrase(
                "`{callee}` is not {name}: {why}", callee=pair.callee, name=pair.api.name, why=why
            )
    return ""


def _literals(call: ast.Call) -> set[object]:
    parts = (part for given in (*call.args, *call.keywords) for part in ast.walk(given))
    return {part.value for part in parts if isinstance(part, ast.Constant)}


def _mistaken(pair: Pair, point: Point, spelling: str) -> str:
    """Only what has been seen, or what the tables record of this very name."""
    is_kept = spelling.startswith(f"{ast.unparse(pair.ours.func)}(")
    if is_kept or not (
        pair.real or look_alike(pair) or _literals(pair.ours) <= _literals(pair.theirs)
    ):
        return phrase(
            "`{code}` does not mean PyTorch's `{other_code}`",
            code=ast.unparse(pair.ours),
            other_code=ast.unparse(pair.theirs),
        )
    name = f"Tensor{pair.callee}" if pair.is_method else pair.callee
    return look_alike(pair) or _how_unlike(point, pair.api, name)


def _how_unlike(point: Point, api: Api, name: str) -> str:
    theirs, ours = point.torch, point.mindspore
    if api.in_place:
        text = phrase("MindSpore's `{name}` does not write its target here as {api}")
    elif point.kind in _OF_KINDS:
        text = _OF_KINDS[point.kind]
    elif None in (theirs.shape, ours.shape) or (theirs.shape, theirs.dtype) == (
        ours.shape,
        ours.dtype,
    ):
        text = phrase("MindSpore's `{name}` gives other values here than {api}")
    elif theirs.shape != ours.shape:
        text = phrase("MindSpore's `{name}` gives another shape than {api}")
    else:
        text = phrase("MindSpore's `{name}` gives {dtype}, unlike {api}")
    return text.with_values(name=name, api=api.name, dtype=ours.dtype)


def _operands(call: ast.Call, is_method: bool) -> list[ast.expr]:
    given = [*call.args, *(each.value for each in call.keywords)]
    computed = [node for node in given if any(isinstance(n, ast.Name) for n in ast.walk(node))]
    return [call.func.value, *computed] if is_method else computed  # type: ignore[attr-defined]


def _converted(pair: Pair, style: str, folder: Path) -> tuple[str, dict[PurePosixPath, bytes]]:
    """What tomind writes for PyTorch's call, with the port's operands; and its support files."""
    call = copy.deepcopy(pair.theirs)
    if pair.real:
        defaults = pair.api.entry.signature.parameters
        written = ((k, ast.unparse(k.value)) for k in call.keywords if k.arg in defaults)
        call.keywords = [
            k for k, text in written if text not in ("...", defaults[k.arg or ""].default)
        ]
    if not pair.api.is_member:
        call.func = ast.parse(pair.api.name, mode="eval").body
    slots, own = _operands(call, pair.api.is_member), _operands(pair.ours, pair.is_method)
    texts = list(map(ast.unparse, own if len(own) == len(slots) else [*own[:1], *slots[1:]]))
    source = ast.unparse(_Slots(slots).visit(call))
    names = ", ".join(f"_slot{at}_{': torch.Tensor' * (not at)}" for at in range(len(slots)))
    folder.mkdir(parents=True)
    (folder / "call.py").write_text(f"{_HEAD}def run({names}):\n    return {source}\n", "utf-8")
    done = convert_tree(
        folder, None, Options(style=style), TreeOptions(gitignore=False), write=False
    )
    (result,) = (each for each in done.results if each.path.name == "call.py")
    returned = [node for node in ast.walk(ast.parse(result.output)) if isinstance(node, ast.Return)]
    if len(texts) < len(slots) or "unsupported(" in (text := ast.unparse(returned[-1])[7:]):
        return "", {}
    text = _SLOT.sub(lambda slot: f"({texts[int(slot[1])]})", text)
    support = {path: data for path, data in done.generated.items() if path.parts[0] == SUPPORT}
    return ast.unparse(ast.parse(text)), support if f"{SUPPORT}." in text else {}


class _Slots(ast.NodeTransformer):
    def __init__(self, nodes: list[ast.expr]) -> None:
        self.numbers = {id(node): at for at, node in enumerate(nodes)}

    def visit(self, node: ast.AST) -> ast.AST:
        is_slot = id(node) in self.numbers
        return ast.Name(f"_slot{self.numbers[id(node)]}_") if is_slot else self.generic_visit(node)


def _edited(place: Place, text: str, call: ast.Call, new: str, cause: str) -> Repair:
    """Every other line keeps its number. What the edit needs is imported on the first import's."""
    lines = [line.encode() for line in text.split("\n")]  # columns count bytes
    first, last = call.lineno - 1, (call.end_lineno or call.lineno) - 1
    before, after = lines[first][: call.col_offset], lines[last][call.end_col_offset :]
    shown = (before + new.encode() + after).decode().strip()
    lines[first : last + 1] = [before + f"({new}".encode() + b"\n" * (last - first) + b")" + after]
    tops = ast.parse(text).body
    imports = [
        n
        for n in tops
        if isinstance(n, ast.Import | ast.ImportFrom) and getattr(n, "module", "") != "__future__"
    ]
    needed = [line for name, line in _IMPORTS.items() if re.search(rf"(?<![\w.]){name}\.", new)]
    bound = {alias.asname or alias.name for node in imports for alias in node.names}
    needed = [line for line in needed if line.split()[-1] not in bound]
    if needed and imports:
        at = imports[0].lineno - 1
        lines[at] = "; ".join([*needed, ""]).encode() + lines[at]
    edited = re.sub(rb"(?m)\A((?:.*\n)?[ \t]*#.*?)coding(?=[:=])", rb"\1", b"\n".join(lines))
    return Repair(cause, shown, {PurePosixPath(place.path): edited})
