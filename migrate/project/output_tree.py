"""Write the converted project."""

import os
import shutil
from pathlib import Path, PurePosixPath

from ..errors import UserError
from .conversion import FileResult
from .source_tree import SourceTree
from .support_copy import finder_files, support_files


def output_folder(src: Path, out: Path | None) -> Path:
    source = src.resolve()
    folder = out or source.with_name(f"{source.stem if source.is_file() else source.name}_ms")
    resolved = folder.resolve()
    overlaps = resolved.is_relative_to(source) or (
        source.is_dir() and source.is_relative_to(resolved)
    )
    if overlaps or resolved / source.name == source:
        raise UserError(
            f"{folder}: the output would overlap the source {src}; choose another --out"
        )
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder}: --out must be a folder")
    return folder


def generated_files(tree: SourceTree, results: list[FileResult]) -> dict[PurePosixPath, bytes]:
    generated = support_files({name for result in results for name in result.support})
    return generated and generated | finder_files(tree.sources.items())


def write_tree(tree: SourceTree, results: list[FileResult], out: Path) -> None:
    generated = generated_files(tree, results)
    try:
        for path in tree.others:
            shutil.copy2(tree.root / path, _prepared(out / path))
        for path in tree.links:
            _prepared(out / path).symlink_to(os.readlink(tree.root / path))
        for result in results:
            _prepared(out / result.path).write_bytes(result.output)
            shutil.copymode(tree.root / result.path, out / result.path)
        for path, data in generated.items():
            _prepared(out / path).write_bytes(data)
    except OSError as error:
        raise UserError(f"{error.filename or out}: cannot be written: {error.strerror}") from error


def _prepared(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)  # it may be a link to the source
    return path
