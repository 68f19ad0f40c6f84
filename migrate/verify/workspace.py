"""Scratch copies of a project, so that neither side can change the user's files."""

import os
import shutil
from collections.abc import Collection, Mapping
from pathlib import Path, PurePosixPath

from ..errors import UserError
from ..phrases import phrase
from ..project.manifest import MANIFEST
from ..project.source_tree import is_skipped

MAX_BYTES, MAX_FILES = 2**30, 20_000


def project_root(file: Path, base: Path) -> Path:
    """The working folder if the file is below it, and otherwise the folder it is imported from."""
    if file.is_relative_to(base) and base != base.parent:
        return base
    packages = (folder for folder in file.parents if not (folder / "__init__.py").exists())
    return next(packages, file.parent)


def copy_project(root: Path, copy: Path, shared: Collection[Path]) -> None:
    """What is in `shared` is linked, and so is whatever a link leads to outside the project."""
    size = count = 0
    todo = [root]
    while todo:
        folder = todo.pop()
        (copy / folder.relative_to(root)).mkdir(parents=True)
        for path in sorted(folder.iterdir()):
            twin = copy / path.relative_to(root)
            if path in shared:
                twin.symlink_to(path)
            elif path.is_symlink():
                target = Path(os.path.realpath(path))
                is_inside = target.is_relative_to(root)
                twin.symlink_to(copy / target.relative_to(root) if is_inside else target)
            elif not os.access(path, os.R_OK):
                continue
            elif path.is_dir():
                is_scratch = copy.is_relative_to(path)
                is_output = (path / MANIFEST).exists()  # it may be the port
                todo += [path] * (not is_scratch and (is_output or not is_skipped(path, True)))
            elif path.is_file():
                size, count = size + path.stat().st_size, count + 1
                if size > MAX_BYTES or count > MAX_FILES:
                    raise UserError(
                        phrase(
                            "{root}: a script runs in a copy of this folder, which has more "
                            "than {max_bytes} GB or {max_files:,} files (the copy got to "
                            "{path}); link data that is only read with --share, or name a "
                            "smaller --root",
                            root=root,
                            max_bytes=MAX_BYTES >> 30,
                            max_files=MAX_FILES,
                            path=path.relative_to(root),
                        )
                    )
                shutil.copy2(path, twin)


def link_project(root: Path, mirror: Path) -> None:
    mirror.mkdir(parents=True)
    for path in root.iterdir():
        (mirror / path.name).symlink_to(path)


def put_files(copy: Path, files: Mapping[PurePosixPath, bytes]) -> None:
    """A linked folder on the way becomes a folder of links, so nothing is written through one."""
    for path, data in files.items():
        for folder in (copy / above for above in reversed(path.parents)):
            if folder.is_symlink():
                target = folder.resolve()
                folder.unlink()
                link_project(target, folder)
            folder.mkdir(exist_ok=True)
        (copy / path).unlink(missing_ok=True)
        (copy / path).write_bytes(data)
