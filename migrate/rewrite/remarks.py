"""What must be reported about a file: findings, and the comments that mark them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

import libcst as cst

from ..analysis.switches import Cause
from ..analysis.tree import Node, Statement
from ..findings import NOTE, Code, Difference, Problem
from ..phrases import clauses, phrase
from .view import View


class Remark(NamedTuple):
    """A finding that has no position yet."""

    node: Node
    code: Code
    api: str
    message: str
    advice: str
    differences: tuple[Difference, ...] = ()


@dataclass
class Remarks(View):
    remarks: list[Remark] = field(default_factory=list)
    comments: dict[int, list[str]] = field(default_factory=dict)  # by original statement

    def blame(self, api: str, cause: Cause | None) -> bool:
        """Note the line elsewhere that decides how this one converts, if there is one."""
        if cause is not None:
            message = phrase("the support package is used, since {cause}", cause=self.told(cause))
            self.remark(Code.ELSEWHERE, api, message)
        return cause is not None

    def told(self, cause: Cause) -> str:
        return phrase("{place} {does}", place=self.place_of(cause), does=cause.what)

    def note(self, code: Code, api: str, message: str, differences: Iterable[Difference]) -> None:
        self.remarks.append(Remark(self.at, code, api, message, "", tuple(differences)))

    def remark(
        self, code: Code, api: str, message: str | Problem, advice: str = "", at: Node | None = None
    ) -> None:
        """A problem's own advice also goes into the comment, and `advice` only into reports."""
        node = at or self.at
        problem = message if isinstance(message, Problem) else Problem(message)
        self.remarks.append(Remark(node, code, api, problem.why, clauses(problem.advice, advice)))
        if code.severity != NOTE:
            text = " ".join(f"# tomind: {code.label} {api}: {problem.text}".split())
            comments = self.comments.setdefault(id(self.line_owner(node)), [])
            # In ASCII, which every source encoding can hold.
            if (text := re.sub("[^ -~]", "?", text)) not in comments:
                comments.append(text)

    def line_owner(self, node: Node) -> Statement | None:
        statement = self.file.statement_of(node)
        while type(statement) is cst.If and type(outer := self.file.parent(statement)) is cst.If:
            statement = outer  # of an `elif`
        return statement
