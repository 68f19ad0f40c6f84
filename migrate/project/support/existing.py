"""The code that an output folder holds now."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from ...errors import UserError
from ...phrases import phrase
from ..dependencies import is_requirements
from ..source_tree import is_code, is_skipped


def files_in(folder: Path) -> dict[PurePosixPath, bytes]:
    """Scripts, notebooks and lists of requirements. Links to folders are not followed."""
    try:
        return {
            PurePosixPath(file.relative_to(folder).as_posix()): file.read_bytes()
            for file in _walk(folder)
            if is_requirements(PurePosixPath(*file.parts[-2:])) or is_code(file)
        }
    except OSError as error:
        # What it uses of ms_support would be taken away.
        raise UserError(
            phrase(
                "{filename}: cannot be read: {cause}", filename=error.filename, cause=error.strerror
            )
        ) from error


def _walk(folder: Path) -> Iterator[Path]:
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        is_folder = entry.is_dir(follow_symlinks=False)
        if is_skipped(path := Path(entry), is_folder):
            continue
        if is_folder:
            yield from _walk(path)
        elif os.path.isfile(path):
            yield path
