"""A copy of the support package that offers some names."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...maps.entries import SUPPORT
from ...maps.support_index import support_index
from . import name_table
from .printing import STARTUP, init_text, module_text
from .selection import Selection
from .source import Place

_LOOKUP = "_table"  # the function of layers/namespaces.py that loads the name table


class Package(NamedTuple):
    files: dict[PurePosixPath, bytes]
    selection: Selection

    @property
    def line_count(self) -> int:
        return sum(text.count(b"\n") for text in self.files.values())


def package_for(names: Iterable[str], maps: tuple[Path, ...] = ()) -> Package:
    """Names that the package does not export are passed over."""
    index = support_index()
    exports = _exported(names)
    if not exports:
        return Package({}, Selection(()))
    always = [Place(STARTUP, "missing")]
    selection, texts = Selection([*exports, *always]), {}
    if Place(index.module_of["namespace"], _LOOKUP) in selection.needed_by:
        texts[name_table.MODULE_NAME], listed = name_table.generate(maps)
        exports = _exported({*names, *listed})
        selection = Selection([*exports, *always])
    for module in selection.modules:
        folder = f"{module.rpartition('.')[0]}.__init__"
        texts |= {module: module_text(module, selection), folder: index.texts[folder]}
    texts["__init__"] = init_text(exports)
    files = {
        PurePosixPath(SUPPORT, *module.split(".")).with_suffix(".py"): text.encode()
        for module, text in texts.items()
    }
    return Package(files, selection)


def _exported(names: Iterable[str]) -> list[Place]:
    module_of = support_index().module_of
    return [Place(module_of[name], name) for name in sorted(names) if name in module_of]
