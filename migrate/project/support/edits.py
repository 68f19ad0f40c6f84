"""A support file that was edited keeps its text, and gains the definitions that it lacks."""

import ast
from collections.abc import Iterator

from .source import Statement, bound_name, statements_of


def defined_in(data: bytes) -> set[str]:
    return {name for statement in _parsed(data) or () for name in statement.binds}


def completed(edited: bytes, fresh: bytes) -> bytes:
    """Imports go after the file's own, and definitions at its end."""
    if (own := _parsed(edited)) is None:
        return edited
    known, texts = defined_in(edited), {statement.code for statement in own}
    imports, added, new_names = "", "", set[str]()
    for statement in _parsed(fresh) or ():
        if statement.as_import:
            imports += "".join(_lacking(statement.as_import, known))
        elif statement.code not in texts:
            lacking = set(statement.binds) - known
            if lacking or statement.changes & new_names or _is_call_of(statement, imports):
                new_names |= lacking
                added += f"\n\n{statement.comments}{statement.code}"
    if not (imports or added):
        return edited
    lines = edited.splitlines(keepends=True)
    ending = b"\r\n" if lines and lines[0].endswith(b"\r\n") else b"\n"
    lines[-1:] = [line.rstrip(b"\r\n") + ending for line in lines[-1:]]
    lines.insert(_end_of_imports(own), imports.encode().replace(b"\n", ending))
    return b"".join(lines) + added.encode().replace(b"\n", ending)


def _parsed(data: bytes) -> list[Statement] | None:
    try:
        return list(statements_of("edited", data.decode("utf-8-sig").replace("\r\n", "\n")))
    except (SyntaxError, ValueError):
        return None


def _lacking(node: ast.Import | ast.ImportFrom, known: set[str]) -> Iterator[str]:
    source = f"from {'.' * node.level}{node.module or ''} " if type(node) is ast.ImportFrom else ""
    if names := [ast.unparse(alias) for alias in node.names if bound_name(alias) not in known]:
        yield f"{source}import {', '.join(names)}\n"


def _is_call_of(statement: Statement, imports: str) -> bool:
    """Whether it only calls a function that is now imported for the first time."""
    called = statement.code.removesuffix("()\n")
    return called.isidentifier() and called in imports


def _end_of_imports(statements: list[Statement]) -> int:
    end = 0
    for statement in statements:
        if statement.as_import or (not end and statement.kind is ast.Expr):
            end = statement.end_line
        elif statement.is_definition:
            break
    return end
