"""A copy of the support package that offers some names."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...maps.entries import SUPPORT
from ...maps.support_index import support_index
from ..dependencies import MINDSPORE, NUMPY
from . import name_table
from .printing import init_text, module_text
from .selection import Selection
from .source import Place
from .uses import Uses

STARTUP, _SEEDS = "base.startup", "base.random"
FORMER_HOMES = Place("base.former_homes", "serve_former_modules")
SPARING_NUMPY = Place(STARTUP, "spare_numpy_stream")
_LOOKUP = "_table"  # the function of layers/namespaces.py that loads the name table
_DISTRIBUTIONS = {"PIL": "Pillow"}  # those that pip knows by another name


class Package(NamedTuple):
    files: dict[PurePosixPath, bytes]
    names: set[str]
    selection: Selection

    @property
    def line_count(self) -> int:
        return sum(text.count(b"\n") for text in self.files.values())

    @property
    def has_name_table(self) -> bool:
        return any(path.stem == name_table.MODULE_NAME for path in self.files)

    @property
    def requirements(self) -> list[str]:
        """Beyond MindSpore and NumPy."""
        packages = self.selection.packages - {"mindspore", "numpy"}
        return sorted((_DISTRIBUTIONS.get(name, name) for name in packages), key=str.lower)


def package_for(uses: Uses, maps: tuple[Path, ...] = ()) -> Package:
    if not uses:
        return Package({}, set(), Selection(()))
    index, exports = support_index(), _exported(uses.names)
    calls = [FORMER_HOMES] if uses.needs_former_homes else []
    selection, texts = Selection([*exports, Place(STARTUP), *sorted(uses.places), *calls]), {}
    if Place(index.module_of["namespace"], _LOOKUP) in selection.needed_by:
        texts[name_table.MODULE_NAME], listed = name_table.generate(maps)
        exports = _exported(uses.names | listed)
        selection.add(exports)
    if uses.may_seed_numpy and _SEEDS not in selection.modules:  # which sees to it as well
        calls.append(SPARING_NUMPY)
        selection.add([SPARING_NUMPY])
    for module in selection.modules:
        folder = f"{module.rpartition('.')[0]}.__init__"
        texts |= {module: module_text(module, selection), folder: index.texts[folder]}
    texts["__init__"] = init_text(exports, calls)
    files = {
        PurePosixPath(SUPPORT, *module.split(".")).with_suffix(".py"): text.encode()
        for module, text in texts.items()
    }
    package = Package(files, {place.name for place in exports}, selection)
    if package.requirements:
        listing = "".join(f"{name}\n" for name in (MINDSPORE, NUMPY, *package.requirements))
        files[PurePosixPath(SUPPORT, "requirements.txt")] = listing.encode()
    return package


def _exported(names: Iterable[str]) -> list[Place]:
    module_of = support_index().module_of
    return [Place(module_of[name], name) for name in sorted(names) if name in module_of]
