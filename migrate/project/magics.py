"""Hide IPython's own syntax from the converter, line for line, and put it back afterwards."""

import re
import tokenize
from contextlib import suppress

_TAG = "_tomind_magic"
# The rest of these cells is Python that runs in the notebook's own names.
_PYTHON_CELL = re.compile(r"%%(time|timeit|capture|prun|debug|memit)\b")
_TIMED = re.compile(r"(%(?:time|timeit|prun|memit) +(?:-[nrpsl] *\w+ +|-\w +)*)(?=[^-\s])")
_ASSIGNED = re.compile(r"[\w.]+(?: *, *[\w.]+)* *= *(?=[!%])")
_AUTOMAGIC = r"(?:pip|conda|cd|ls|pwd|cat|mkdir|rm|cp|mv|run|load_ext) +[\w./~-](?!f )"
_ESCAPED = re.compile(rf"[!%?]|[\w.*]+\?\??$|{_AUTOMAGIC}")
_MASK = re.compile(rf"(?:pass  )?# ?{_TAG}(\d+)_|if {_TAG}(\d+)_: |{_TAG}(\d+)_")


class Magics:
    def __init__(self) -> None:
        self._hidden: list[str] = []

    def mask(self, code: str) -> str:
        """The lines of `code` end in a line feed."""
        if code.lstrip().startswith("%%") and not _PYTHON_CELL.match(code.lstrip()):
            return self.mask_all(code)
        lines = code.split("\n")[:-1]
        masked: list[str] = []
        while (start := len(masked)) < len(lines):
            text = lines[start].lstrip()
            indent = lines[start].removesuffix(text)
            if timed := _TIMED.match(text):
                lines[start] = f"{indent}if {self._hide(timed[1])}: {text[timed.end() :]}"
            elif (assigned := _ASSIGNED.match(text)) or _ESCAPED.match(text):
                kept = assigned[0] if assigned else "pass  # " if indent else "# "
                hidden = text[assigned.end() :] if assigned else text
                masked.append(indent + kept + self._hide(hidden))
                while lines[len(masked) - 1].endswith("\\") and len(masked) < len(lines):
                    masked.append(f"# {self._hide(lines[len(masked)])}")
                continue
            masked += lines[start : start + _statement_length(lines, start)]
        return "".join(f"{line}\n" for line in masked)

    def mask_all(self, code: str) -> str:
        return "".join(f"# {self._hide(line)}\n" for line in code.split("\n")[:-1])

    def unmask(self, code: str) -> str:
        return _MASK.sub(lambda mask: self._hidden[int(mask[mask.lastindex or 0])], code)

    def _hide(self, text: str) -> str:
        self._hidden.append(text)
        return f"{_TAG}{len(self._hidden) - 1}_"


def _statement_length(lines: list[str], start: int) -> int:
    """In lines. Within brackets or a string, a line may start with `%` and be no magic."""
    if lines[start].lstrip()[:1] in ("", "#"):
        return 1
    remaining = (lines[index] + "\n" for index in range(start, len(lines)))
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(lambda: next(remaining, "")):
            if token.type == tokenize.NEWLINE:
                return token.start[0]
    return len(lines) - start
