"""What the support package offers, read from its text, since importing it needs MindSpore."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

from .cache import Slot, digest

SOURCE = Path(__file__).parent.parent / "support"

_EXPORTS = re.compile(r"^__all__ = \[(.*?)\]", re.MULTILINE | re.DOTALL)
_DISPATCHING = re.compile(r"^@(method|cell_method|any_receiver)\n(?:@.*\n)*def (\w+)", re.MULTILINE)
# The factories of functions/kernels.py apply `method` themselves.
_MADE_METHOD = re.compile(r"^(\w+)(?:: Kernel)? = (?:unary|binary|writing|named)\(", re.MULTILINE)


@dataclass(frozen=True)
class SupportIndex:
    texts: dict[str, str]  # by module name, such as "base.writes"
    module_of: dict[str, str]
    dispatching: dict[str, str]  # function name -> its decorator


@functools.cache
def support_index() -> SupportIndex:
    texts = {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted(SOURCE.glob("*/**/*.py"))
    }
    slot = Slot("support", digest(repr(texts).encode(), Path(__file__).read_bytes()))
    return SupportIndex(texts, *slot.load_or_make(lambda: _names_in(texts)))


def _names_in(texts: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    module_of = {
        name: module
        for module, text in texts.items()
        for listing in _EXPORTS.findall(text)
        for name in re.findall(r'"(\w+)"', listing)
    }
    dispatching = {
        name: decorator
        for module, text in texts.items()
        for decorator, name in _DISPATCHING.findall(text)
        if module_of.get(name) == module
    }
    dispatching |= {
        name: "method" for text in texts.values() for name in _MADE_METHOD.findall(text)
    }
    return module_of, dispatching
