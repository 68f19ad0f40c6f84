"""What must be reported about a file: findings, and the comments that mark them."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import libcst as cst

from ..analysis.switches import Cause
from ..analysis.tree import Node
from ..findings import NOTE, Code
from .view import View


class Remark(NamedTuple):
    """A finding that has no position yet."""

    node: Node
    code: Code
    api: str
    message: str
    advice: str


@dataclass
class Remarks(View):
    remarks: list[Remark] = field(default_factory=list)
    comments: dict[int, list[str]] = field(default_factory=dict)  # by original statement

    def blame(self, api: str, cause: Cause | None) -> bool:
        """Note the line elsewhere that decides how this one converts, if there is one."""
        if cause is not None:
            message = f"it uses the support package, since {self.place_of(cause)} {cause.what}"
            self.remark(Code.ELSEWHERE, api, message)
        return cause is not None

    def remark(self, code: Code, api: str, message: str, advice: str = "", at: Node = None) -> None:
        """A message that needs a person reads `what differs; what to do`."""
        node = at or self.at
        differs, _, remedy = (message, "", "") if code.severity == NOTE else message.partition("; ")
        advice = "; ".join(filter(None, (remedy, advice)))
        self.remarks.append(Remark(node, code, api, differs, advice))
        if code.severity != NOTE:
            text = " ".join(f"# tomind: {code.label} {api}: {message}".split())
            comments = self.comments.setdefault(id(self.line_owner(node)), [])
            # In ASCII, which every source encoding can hold.
            if (text := re.sub("[^ -~]", "?", text)) not in comments:
                comments.append(text)

    def line_owner(self, node: Node) -> Node:
        statement = self.file.statement_of(node)
        while type(statement) is cst.If and type(self.file.parent(statement)) is cst.If:
            statement = self.file.parent(statement)  # an `elif`
        return statement
