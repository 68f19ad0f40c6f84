"""The files of ms_support that an output tree needs, so that every script in it finds them."""

from collections.abc import Iterable
from pathlib import PurePosixPath

from ..maps.entries import SUPPORT
from ..maps.support_index import support_index

_HEADER = '"""What converted code needs beyond MindSpore. Written by `tomind convert`."""\n\n'
_FINDER = '''"""Makes `import ms_support` work for scripts that are started from this folder."""

import importlib.util
import sys
from pathlib import Path

# One module for the whole process, since it holds the state of the tape.
_home = Path(__file__).resolve().parents[{depth}] / "ms_support" / "__init__.py"
_spec = importlib.util.spec_from_file_location("ms_support", _home)
sys.modules["ms_support"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules["ms_support"])
'''


def support_files(names: set[str]) -> dict[PurePosixPath, bytes]:
    if not names:
        return {}
    index = support_index()
    modules = index.modules_for(names)
    exporting = [module for module in modules if module in index.module_of.values()]
    texts = {module: index.texts[module] for module in modules}
    texts["__init__"] = _HEADER + "".join(f"from .{module} import *\n" for module in exporting)
    return {
        PurePosixPath(SUPPORT, *module.split(".")).with_suffix(".py"): text.encode()
        for module, text in texts.items()
    }


def finder_files(sources: Iterable[tuple[PurePosixPath, bytes]]) -> dict[PurePosixPath, bytes]:
    """A finder for each folder that can be on `sys.path` when the project starts."""
    texts = dict(sources)
    packages = {path.parent for path in texts if path.name == "__init__.py"}
    folders = {folder.parent for folder in packages if folder.parent not in packages}
    for path, text in texts.items():
        if path.parent not in packages or b"__main__" in text:
            folders.add(path.parent)
    return {
        folder / f"{SUPPORT}.py": _FINDER.format(depth=len(folder.parts)).encode()
        for folder in folders
        if folder.parts
    }
