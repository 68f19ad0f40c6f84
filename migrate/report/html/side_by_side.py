"""Two versions of a file as rows of coloured pieces, with the changed tokens marked."""

import bisect
import difflib
import functools
import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Token

# A piece is its style's letter, in capitals if it changed, and then its text.
Pieces = list[str]
Pair = tuple[int | None, int | None]  # lines, from 0
Span = tuple[int, int]

_PLAIN = "p"
_STYLES = {
    Token.Keyword: "k",
    Token.Operator.Word: "k",
    Token.String: "s",
    Token.Number: "n",
    Token.Comment: "c",
    Token.Name.Function: "f",
    Token.Name.Class: "f",
    Token.Name.Decorator: "f",
    Token.Name.Builtin: "b",
}
_TOKEN = re.compile(r"\w+|\s+|.")
# Matching is quadratic. Past these sizes, lines pair in order and a line is marked whole.
_MOST_LINES, _MOST_TOKENS = 1000, 600
_LEXER = PythonLexer()


def coloured(lines: list[str]) -> list[Pieces]:
    found: list[Pieces] = [[]]
    for _, token, text in _LEXER.get_tokens_unprocessed("\n".join(lines) + "\n"):
        style = _style(token)
        for number, part in enumerate(text.split("\n")):
            if number:
                found.append([])
            if found[-1] and found[-1][-1][0] == style:
                found[-1][-1] += part
            elif part:
                found[-1].append(style + part)
    return found[: len(lines)]


@functools.cache
def _style(token: Any) -> str:
    return next((style for kind, style in _STYLES.items() if token in kind), _PLAIN)


def rows(before: list[str], after: list[str], line_map: Mapping[int, int]) -> list[list[Any]]:
    """Each is `[old number, new number, old pieces]`, and the new pieces if they differ.

    A side that has no line has the number 0.
    """
    old = coloured(before)
    if before == after:
        return [[number, number, pieces] for number, pieces in enumerate(old, 1)]
    new = coloured(after)
    found: list[list[Any]] = []
    for left, right in _pairs(before, after, line_map):
        if left is not None and right is not None:
            if before[left] == after[right]:
                found.append([left + 1, right + 1, old[left]])
            else:
                found.append([left + 1, right + 1, *marked_pair(old[left], new[right])])
        elif left is not None:
            found.append([left + 1, 0, old[left], []])
        elif right is not None:
            found.append([0, right + 1, [], new[right]])
    return found


def _pairs(before: list[str], after: list[str], line_map: Mapping[int, int]) -> Iterator[Pair]:
    """Statements pair as the converter mapped them, and the lines between them by their text."""
    mapped = [
        (old - 1, new - 1)
        for old, new in sorted(line_map.items())
        if old <= len(before) and new <= len(after) and after[new - 1].strip()
    ]
    left = right = 0
    for old, new in _longest_rising(mapped):
        yield from _by_text(before, after, range(left, old), range(right, new))
        yield old, new
        left, right = old + 1, new + 1
    yield from _by_text(before, after, range(left, len(before)), range(right, len(after)))


def _longest_rising(pairs: list[Span]) -> list[Span]:
    """Leaves out the statements that moved, as those of a forward pass do."""
    ends: list[int] = []
    chains: list[Any] = []  # each is a pair and the chain before it
    for pair in pairs:
        length = bisect.bisect_left(ends, pair[1])
        ends[length : length + 1] = [pair[1]]
        chains[length : length + 1] = [(pair, chains[length - 1] if length else None)]
    found, chain = [], chains[-1] if chains else None
    while chain:
        pair, chain = chain
        found.append(pair)
    return found[::-1]


def _by_text(before: list[str], after: list[str], lefts: range, rights: range) -> Iterator[Pair]:
    if not (lefts and rights) or len(lefts) + len(rights) > _MOST_LINES:
        yield from itertools.zip_longest(lefts, rights)
        return
    old, new = [before[n].strip() for n in lefts], [after[n].strip() for n in rights]
    for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        waiting = iter(lefts[a:b])
        for right in rights[c:d]:
            is_added = tag != "equal" and after[right].lstrip().startswith("# tomind: TM")
            yield None if is_added else next(waiting, None), right
        yield from ((left, None) for left in waiting)


def marked_pair(old: Pieces, new: Pieces) -> tuple[Pieces, Pieces]:
    left, right = (_TOKEN.findall("".join(piece[1:] for piece in side)) for side in (old, new))
    if len(left) + len(right) > _MOST_TOKENS:
        changes = [(0, len(left), 0, len(right))]
    else:
        opcodes = difflib.SequenceMatcher(None, left, right, autojunk=False).get_opcodes()
        changes = [(a, b, c, d) for tag, a, b, c, d in opcodes if tag != "equal"]
    return (
        _marked(old, left, [change[:2] for change in changes]),
        _marked(new, right, [change[2:] for change in changes]),
    )


def _marked(pieces: Pieces, tokens: list[str], changed: list[Span]) -> Pieces:
    styles = "".join(piece[0] * (len(piece) - 1) for piece in pieces)
    offsets = [0, *itertools.accumulate(map(len, tokens))]
    for first, last in changed:
        start, end = offsets[first], offsets[last]
        styles = styles[:start] + styles[start:end].upper() + styles[end:]
    text = "".join(tokens)
    return [run[1] + text[run.start() : run.end()] for run in re.finditer(r"(.)\1*", styles)]
