"""Refuse what is too large or too deep before libcst sees it: its parser would crash or crawl."""

import re
from collections import Counter

from ..findings import Code
from ..phrases import phrase
from .results import Unconvertible

MAX_BYTES = 4 * 2**20
MAX_BRACKETS = 100
MAX_CHAIN = 2_000  # operators in one expression, or branches of one `if`

_TEXT = re.compile(
    r'''\#.*|"""(?:[^"\\]+|\\[\s\S]|"(?!""))*(?:"""|\\?\Z)|"(?:[^"\\\n]+|\\[\s\S])*"?'''
    r"""|'''(?:[^'\\]+|\\[\s\S]|'(?!''))*(?:'''|\\?\Z)|'(?:[^'\\\n]+|\\[\s\S])*'?"""
)
_MARK = re.compile(r"\\\n|[][(){},;\n]|[-+*/%@&|^~.<>]+|\b(?:and|or|not|if|for|lambda|await)\b")
_BRANCH = re.compile(r"^([ \t]*)(el)?if\b", re.MULTILINE)
_ADVICE = phrase("Split it up, or leave it out with --exclude")


def check_size(source: bytes) -> None:
    if len(source) > MAX_BYTES:
        problem = phrase(
            "the file has {count:,} bytes of code, and the limit is {max_bytes:,}",
            count=len(source),
            max_bytes=MAX_BYTES,
        )
        raise Unconvertible(Code.TOO_LARGE, problem, _ADVICE)


def check_depth(text: str) -> None:
    """Lines end in a line feed."""
    code = _TEXT.sub(_as_operator, text)
    line, chain = 1, 0
    outer: list[int] = []  # the length of the chain at each open bracket
    for mark in _MARK.findall(code):
        if mark == "\n":
            line, chain = line + 1, chain if outer else 0
        elif mark == "\\\n":
            line += 1
        elif mark in ",;":
            chain = outer[-1] if outer else 0
        elif mark in "([{":
            outer.append(chain := chain + 1)
            if len(outer) > MAX_BRACKETS:
                raise _too_deep(
                    phrase("brackets nest more than {most} deep", most=MAX_BRACKETS), line
                )
        elif mark in ")]}":
            chain = outer.pop() if outer else chain
        elif (chain := chain + len(mark[:1] if mark.isalpha() else mark)) > MAX_CHAIN:
            raise _too_deep(
                phrase(
                    "an expression chains more than {max_chain:,} operators", max_chain=MAX_CHAIN
                ),
                line,
            )
    if code.count("elif") > MAX_CHAIN:
        _check_branches(code)


def _as_operator(text: re.Match[str]) -> str:
    """Strings that follow each other nest as the terms of a sum do."""
    return "" if text[0][0] == "#" else "+" + "\\\n" * text[0].count("\n")


def _check_branches(code: str) -> None:
    branches: Counter[str] = Counter()
    for found in _BRANCH.finditer(code):
        indent, continues = found.groups()
        branches[indent] = branches[indent] + 1 if continues else 0
        if branches[indent] > MAX_CHAIN:
            line = code.count("\n", 0, found.start()) + 1
            raise _too_deep(
                phrase("an `if` has more than {max_chain:,} branches", max_chain=MAX_CHAIN), line
            )


def _too_deep(problem: str, line: int) -> Unconvertible:
    return Unconvertible(Code.TOO_LARGE, problem, _ADVICE, line)
