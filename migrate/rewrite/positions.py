"""A module's text, and where chosen nodes lie in it, from one pass of the code generator."""

from collections.abc import Collection

import libcst as cst

from ..analysis.tree import Node
from .printer import Printer

Position = tuple[int, int]  # line and column, from 1


def _generated(node: Node, module: cst.Module, wanted: Collection[int]) -> Printer:
    printer = Printer(module, wanted)
    printer.print(node)
    return printer


def render(module: cst.Module, wanted: Collection[int]) -> tuple[str, dict[int, Position]]:
    state = _generated(module, module, wanted)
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
    return "".join(_generated(node, module, ()).tokens)


def comments_in(node: Node, module: cst.Module) -> list[str]:
    tokens = _generated(node, module, ()).tokens
    return [token for token in tokens if token.startswith("#")]
