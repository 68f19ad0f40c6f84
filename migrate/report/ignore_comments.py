"""`# tomind: ignore[CODE]` and `# tomind: ignore-file[CODE]` in the source."""

import contextlib
import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass

from ..findings import Finding
from ..phrases import phrase
from .selection import is_code_prefix

_COMMENT = re.compile(r"#\s*tomind:\s*ignore(-file)?(?:\s*\[([^\]]*)\]|(?=\s*(?:#|$))|(.*))")
_LAYOUT = (tokenize.NL, tokenize.INDENT, tokenize.DEDENT)


@dataclass(frozen=True)
class Directive:
    line: int
    covered: range
    codes: tuple[str, ...] | None  # None for all
    malformed: bool

    def settles(self, finding: Finding) -> bool:
        if self.malformed or finding.line not in self.covered:
            return False
        return self.codes is None or finding.code.startswith(
            tuple(filter(is_code_prefix, self.codes))
        )

    @property
    def problem(self) -> str | None:
        if self.malformed:
            return phrase("this comment has no effect; write `# tomind: ignore[CODE]`")
        unknown = [code for code in self.codes or () if not is_code_prefix(code)]
        return (
            phrase("there is no code {unknown} to ignore", unknown=repr(unknown[0]))
            if unknown
            else None
        )


def directives_in(lines: list[str]) -> list[Directive]:
    if not any("tomind:" in line for line in lines):
        return []
    found = []
    for comment, statement in _comments(lines):
        if match := _COMMENT.search(comment.string):
            whole_file, listed, stray = match.groups()
            codes = None if listed is None else tuple(map(str.strip, listed.upper().split(",")))
            covered = range(1, len(lines) + 2) if whole_file else statement
            found.append(Directive(comment.start[0], covered, codes, stray is not None))
    return found


def _comments(lines: list[str]) -> Iterator[tuple[tokenize.TokenInfo, range]]:
    """Each comment, with the lines of the statement that it is in or above."""
    waiting, start = [], 0
    # In a file that does not parse, the comments before the fault still count.
    with contextlib.suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens((f"{line}\n" for line in lines).__next__):
            if token.type == tokenize.COMMENT:
                waiting.append(token)
            elif token.type == tokenize.NEWLINE:
                yield from ((comment, range(start, token.end[0] + 1)) for comment in waiting)
                waiting, start = [], 0
            elif token.type not in _LAYOUT:
                start = start or token.start[0]
    for comment in waiting:
        yield comment, range(comment.start[0], comment.start[0] + 1)
