"""The small files by which every script of an output finds its one ms_support."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

import libcst as cst

from ...analysis import tree
from ...analysis.layout import DEPENDENCIES, is_dependency
from ...errors import UserError
from ...maps.entries import SUPPORT
from ...phrases import phrase
from ..results import FileResult, Sources

PACKAGE_FINDER = f"_find_{SUPPORT}"
_FINDER = '''"""Makes `import ms_support` work from this folder. Written by `tomind convert`."""

import importlib.util
import sys
from pathlib import Path

# One module for the whole process, since it holds the state of the tape.
if not hasattr(sys.modules.get("ms_support"), "__path__"):
    _home = Path(__file__).resolve().parents[{depth}] / "ms_support" / "__init__.py"
    _spec = importlib.util.spec_from_file_location("ms_support", _home)
    sys.modules["ms_support"] = importlib.util.module_from_spec(_spec)
    _spec.loader.exec_module(sys.modules["ms_support"])
'''
_WITH_DEPENDENCIES = f"""
# The converted dependencies come before their originals.
sys.path.insert(0, str(Path(__file__).resolve().parent / "{DEPENDENCIES}"))
"""
SIGNATURE = 'Written by `tomind convert`."""'
_ACTS_AS_SCRIPT = re.compile(rb"__main__|^(?:(?:for|while|with) |[\w.]+\()", re.MULTILINE)


def is_support(path: PurePosixPath) -> bool:
    """Whether a file of an output is in the package, or is a finder or its new version."""
    return path.parts[0] == SUPPORT or path.name.startswith(
        (f"{SUPPORT}.py", f"{PACKAGE_FINDER}.py")
    )


def is_generated(root: Path, path: PurePosixPath) -> bool:
    """Whether this file of a source tree comes from an earlier conversion."""
    if is_dependency(path):
        path = PurePosixPath(DEPENDENCIES, f"{SUPPORT}.py")
    elif SUPPORT in path.parts[:-1]:
        path = PurePosixPath(*path.parts[: path.parts.index(SUPPORT) + 1], "__init__.py")
    elif path.stem not in (SUPPORT, PACKAGE_FINDER):
        return False
    file = root / path
    return file.is_file() and is_signed(file.read_bytes())


def is_signed(source: bytes) -> bool:
    return SIGNATURE.encode() in source.partition(b"\n")[0]


def finder_folders(sources: Sources) -> set[PurePosixPath]:
    """Those that can be on `sys.path` when the project starts."""
    packages = {path.parent for path in sources if path.name == "__init__.py"}
    folders = {folder.parent for folder in packages if folder.parent not in packages}
    for path, text in sources.items():
        if path.parent not in packages or path.suffix != ".py" or _ACTS_AS_SCRIPT.search(text):
            folders.add(path.parent)
    # A folder with no `__init__.py` may be a namespace package, imported from any above it.
    return folders | {up for folder in folders for up in folder.parents if up not in packages}


def finder_files(sources: Sources) -> dict[PurePosixPath, bytes]:
    own = {path: text for path, text in sources.items() if not is_dependency(path)}
    folders = finder_folders(own) | ({DEPENDENCIES} if len(own) < len(sources) else set())
    return {
        folder / f"{SUPPORT}.py": _FINDER.format(depth=len(folder.parts)).encode()
        for folder in sorted(folders)
        if folder.parts
    }


def package_finder(init: FileResult, sources: Sources) -> dict[PurePosixPath, bytes]:
    """For a source that is itself a package, and so is imported from outside the output.

    Its `__init__.py` gets a line that loads the finder.
    """
    text = _FINDER.format(depth=0) + _WITH_DEPENDENCIES * any(map(is_dependency, sources))
    finder = {PurePosixPath(f"{PACKAGE_FINDER}.py"): text.encode()}
    import_first(init, f"from . import {PACKAGE_FINDER}  # noqa: F401")
    return finder


def import_first(result: FileResult, statement: str) -> None:
    """Above all other code, unless the file has it."""
    if statement.partition("  #")[0].encode() in result.output:
        return
    try:
        module = cst.parse_module(result.output)
    except (cst.ParserSyntaxError, SyntaxError, UnicodeError) as error:
        problem = str(error).partition("\n")[0]
        raise UserError(
            phrase(
                "{path}: it must load ms_support, and does not parse: {problem}",
                path=result.path,
                problem=problem,
            )
        ) from error
    position = int(module.get_docstring() is not None)
    while module.body[position:] and "from __future__ " in tree.code_of(module.body[position]):
        position += 1
    opening = module.with_changes(body=module.body[:position], footer=(), has_trailing_newline=True)
    above = opening.code.count(module.default_newline[-1]) if position or module.header else 0
    ending = module.default_newline.encode()
    mark = b"\xef\xbb\xbf" if module.encoding == "utf-8-sig" else b""
    lines = result.output.removeprefix(mark).splitlines(keepends=True)
    if 0 < len(lines) == above and not lines[-1].endswith((b"\n", b"\r")):
        lines[-1] += ending
    lines.insert(above, statement.encode() + ending)
    result.output = mark + b"".join(lines)
    result.line_map = {old: new + (new > above) for old, new in result.line_map.items()}
    result.findings = [
        replace(f, out_line=f.out_line + (f.out_line > above)) for f in result.findings
    ]
