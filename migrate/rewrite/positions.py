"""A module's text, and where chosen nodes lie in it, from one pass of the code generator."""

from collections.abc import Collection

import libcst as cst

from ..analysis.tree import Node
from .printer import Printed, Printer

Position = tuple[int, int]  # line and column, from 1


def render(
    module: cst.Module, wanted: Collection[int], printed: Printed | None = None
) -> tuple[str, dict[int, Position]]:
    """No position is found within the statements that are already `printed`."""
    state = Printer(module, wanted, {} if printed is None else printed)
    state.print(module)
    text, positions = "".join(state.tokens), {}
    ending = module.default_newline[-1]
    offset, line, done = 0, 1, 0
    for index, node in state.starts:
        piece = "".join(state.tokens[done:index])
        offset, line, done = offset + len(piece), line + piece.count(ending), index
        if (above := getattr(node, "leading_lines", None)) is None:
            positions[id(node)] = line, offset - text.rfind(ending, 0, offset)
            continue
        # A statement starts below its comments, and after its indentation.
        start = offset
        for _ in above:
            start = text.index(ending, start) + 1
        end = start
        while text[end : end + 1] in (" ", "\t"):
            end += 1
        positions[id(node)] = line + len(above), end - start + 1
    return text, positions


def text_of(node: Node, module: cst.Module) -> str:
    return "".join(_tokens(node, module))


def statement_text(node: cst.BaseSmallStatement, module: cst.Module, printed: Printed) -> str:
    printer = Printer(module, (), printed)
    printer.small_statement(node)
    return "".join(printer.tokens)


def comments_in(node: Node, module: cst.Module) -> list[str]:
    return [token for token in _tokens(node, module) if token.startswith("#")]


def _tokens(node: Node, module: cst.Module) -> list[str]:
    printer = Printer(module, (), {})
    printer.print(node)
    return printer.tokens
