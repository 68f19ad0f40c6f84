"""From a source tree to an output tree."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..maps.table import load_table
from ..rewrite.context import Options
from .conversion import FileResult, convert_sources
from .output_tree import generated_files, output_folder, write_tree
from .source_tree import read_tree


@dataclass(frozen=True)
class TreeOptions:
    exclude: tuple[str, ...] = ()
    gitignore: bool = True
    force: bool = False
    jobs: int | None = None
    progress: bool = False


class ConvertedTree(NamedTuple):
    root: Path  # the folder that the results' paths start from
    out: Path | None  # None if nothing was written
    results: list[FileResult]
    generated: dict[PurePosixPath, bytes]  # the files that only the output has


def convert_tree(
    src: Path, out: Path | None, options: Options, tree_options: TreeOptions, write: bool = True
) -> ConvertedTree:
    tree = read_tree(src)
    folder = output_folder(src, out) if write else None
    load_table(options.maps)
    results = convert_sources(tree.sources, options, tree.root.resolve().name)
    if folder:
        write_tree(tree, results, folder)
    return ConvertedTree(tree.root, folder, results, generated_files(tree, results))
