"""What the support package offers, read from its text, since importing it needs MindSpore."""

import functools
import re
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).parent.parent / "support"

_EXPORTS = re.compile(r"^__all__ = \[(.*?)\]", re.MULTILINE | re.DOTALL)
_DISPATCHING = re.compile(r"^@(method|cell_method|any_receiver)\n(?:@.*\n)*def (\w+)", re.MULTILINE)
# The factories of functions/kernels.py apply `method` themselves.
_MADE_METHOD = re.compile(r"^(\w+)(?:: Kernel)? = (?:unary|binary|writing|named)\(", re.MULTILINE)
_IMPORT = re.compile(r"^\s*from (\.+)([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@dataclass(frozen=True)
class SupportIndex:
    texts: dict[str, str]  # by module name, such as "base.writes"
    module_of: dict[str, str]
    dispatching: dict[str, str]  # function name -> its decorator

    def modules_for(self, names: set[str]) -> list[str]:
        """The modules that define these names, and all that those import."""
        found: set[str] = set()
        todo = [self.module_of[name] for name in names]
        while todo:
            module = todo.pop()
            if module in self.texts and module not in found:
                found.add(module)
                todo += self._imported_by(module)
        return sorted(found)

    def _imported_by(self, module: str) -> list[str]:
        found = [module.rpartition(".")[0] + ".__init__"]
        for dots, path, names in _IMPORT.findall(self.texts[module]):
            base = module.split(".")[: -len(dots)] + (path.split(".") if path else [])
            found.append(".".join(base))
            found += [".".join([*base, name]) for name in re.findall(r"\w+", names)]
        return found


@functools.cache
def support_index() -> SupportIndex:
    texts = {
        ".".join(path.relative_to(SOURCE).with_suffix("").parts): path.read_text("utf-8")
        for path in sorted(SOURCE.glob("*/**/*.py"))
    }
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
    return SupportIndex(texts, module_of, dispatching)
