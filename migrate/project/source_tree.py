"""Find and read the files of a project."""

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ..errors import UserError

_SKIPPED = frozenset(
    """
    .git .hg .svn __pycache__ .mypy_cache .pytest_cache .ruff_cache .tox .ipynb_checkpoints
    """.split()
)


@dataclass
class SourceTree:
    root: Path
    sources: dict[PurePosixPath, bytes] = field(default_factory=dict)
    others: list[PurePosixPath] = field(default_factory=list)  # copied as they are
    links: list[PurePosixPath] = field(default_factory=list)  # to folders, or to nothing


def read_tree(src: Path) -> SourceTree:
    if not src.exists():
        raise UserError(f"{src}: no such file or folder")
    if src.is_file():
        if src.suffix != ".py":
            raise UserError(f"{src}: not a Python file")
        return SourceTree(src.parent, {PurePosixPath(src.name): _read(src)})
    tree = SourceTree(src)
    for folder, subfolders, names in os.walk(src):
        here = Path(folder)
        linked = [name for name in subfolders if (here / name).is_symlink()]
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped(here / name))
        for name in sorted([*names, *linked]):
            path = PurePosixPath((here / name).relative_to(src).as_posix())
            if not (here / name).is_file():
                tree.links += [path] if (here / name).is_symlink() else []
            elif path.suffix == ".py":
                tree.sources[path] = _read(here / name)
            else:
                tree.others.append(path)
    if not tree.sources:
        raise UserError(f"{src}: holds no Python file")
    return tree


def _is_skipped(folder: Path) -> bool:
    return folder.name in _SKIPPED or (folder / "pyvenv.cfg").exists()


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}") from error
