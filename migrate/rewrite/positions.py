"""A module's text, and where chosen nodes lie in it, from one pass of libcst's code generator."""

from collections.abc import Collection
from contextlib import nullcontext
from typing import Any

import libcst as cst
from libcst._nodes.internal import CodegenState

from ..analysis.tree import Node

Position = tuple[int, int]  # line and column, from 1
_NO_RECORD = nullcontext()


class _State(CodegenState):
    wanted: Collection[int]
    starts: list[tuple[int, Node]]

    def before_codegen(self, node: cst.CSTNode) -> None:
        if id(node) in self.wanted:
            self.starts.append((len(self.tokens), node))

    after_codegen: Any = id  # any builtin will do, and costs less than a method

    def record_syntactic_position(self, node: cst.CSTNode, **ends: Any) -> Any:
        return _NO_RECORD


def _generated(node: Node, module: Node, wanted: Collection[int]) -> _State:
    state = _State(default_indent=module.default_indent, default_newline=module.default_newline)
    state.wanted, state.starts = wanted, []
    state.add_token = state.tokens.append  # type: ignore[method-assign, assignment]
    node._codegen(state)
    return state


def render(module: Node, wanted: Collection[int]) -> tuple[str, dict[int, Position]]:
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


def comments_in(node: Node, module: Node) -> list[str]:
    tokens = _generated(node, module, ()).tokens
    return [token for token in tokens if token.startswith("#")]
