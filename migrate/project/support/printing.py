"""The text of each file in a copy of the support package."""

import ast
import re
from collections.abc import Iterable
from itertools import groupby

from .selection import Selection
from .source import Place, Statement, bound_name, module_named

_WIDTH = 100
_INIT = '''"""What converted code needs beyond MindSpore. Written by `tomind convert`."""

import opcode
import sys

from .base import startup  # noqa: F401  # isort: skip
{imports}
{listing}{start}

def __getattr__(name: str):
    # `from ms_support import x` would put its own message in place of an AttributeError's.
    user = sys._getframe(1)
    is_import = user.f_code.co_code[user.f_lasti] == opcode.opmap["IMPORT_FROM"]
    problem = f"ms_support has no {{name!r}} here; run `tomind support OUT` to add what you use"
    raise (ImportError if is_import else AttributeError)(problem)
'''


def module_text(name: str, selection: Selection) -> str:
    """Statements keep their text, their comments and their order."""
    text, previous, follows_blank = "", None, False
    for statement in module_named(name).statements:
        follows_blank |= statement.follows_blank
        if code := _code(statement, selection):
            if previous:
                is_apart = statement.is_definition or previous.is_definition
                text += "\n" * (2 if is_apart else follows_blank)
            text += statement.comments + code
            previous, follows_blank = statement, False
    passed_on = _passed_on(name, selection)
    return f"{text}\n\n{_listing(passed_on)}" if passed_on else text


def init_text(exports: list[Place], calls: list[Place]) -> str:
    """`calls` are functions that run once the rest is loaded."""
    places = [*exports, *calls]
    places.sort(key=lambda place: (place.module, _import_order(place.name)))
    imports = "".join(
        _import(f".{module}", [place.name for place in group])
        for module, group in groupby(places, lambda place: place.module)
    )
    start = "\n" * bool(calls) + "".join(f"{place.name}()\n" for place in calls)
    listing = _listing(place.name for place in exports)
    return _INIT.format(imports=imports, listing=listing, start=start)


def _passed_on(name: str, selection: Selection) -> set[str]:
    """What a module imports only for others to take."""
    module = module_named(name)
    kept = [each for each in module.statements if each in selection.statements]
    used = {name for each in kept for name in (*each.reads, *each.binds)}
    return {each for each in module.imported if Place(name, each) in selection.needed_by} - used


def _listing(names: Iterable[str]) -> str:
    quoted = sorted(f'"{name}"' for name in names)
    line = f"__all__ = [{', '.join(quoted)}]"
    return f"{line}\n" if len(line) <= _WIDTH else f"__all__ = [\n{_rows(quoted)}]\n"


def _code(statement: Statement, selection: Selection) -> str:
    node = statement.as_import
    if statement in selection.statements:
        return statement.code
    if node is None:
        return ""
    kept = [a for a in node.names if Place(statement.module, bound_name(a)) in selection.needed_by]
    if len(kept) in (0, len(node.names)):
        return statement.code if kept else ""
    if isinstance(node, ast.Import):
        return f"import {', '.join(map(ast.unparse, kept))}\n"
    return _import("." * node.level + (node.module or ""), list(map(ast.unparse, kept)))


def _import(module: str, names: list[str]) -> str:
    line = f"from {module} import {', '.join(names)}"
    return f"{line}\n" if len(line) <= _WIDTH else f"from {module} import (\n{_rows(names)})\n"


def _rows(items: list[str]) -> str:
    return "".join(f"    {item},\n" for item in items)


def _import_order(name: str) -> tuple[bool, bool, str]:
    """As isort has it: constants, classes, and then the rest, with numbers by value."""
    natural = re.sub(r"\d+", lambda digits: digits[0].zfill(4), name.lower())
    return not (name.isupper() and len(name) > 1), not name[0].isupper(), natural
