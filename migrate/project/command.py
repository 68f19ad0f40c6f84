"""Convert a tree, write what was asked for, and tell the user."""

import sys
from pathlib import Path

from ..maps.table import load_table
from ..report import files, terminal
from ..report.diff import unified_diff
from ..rewrite.context import Options
from .conversion import convert_sources
from .output_tree import output_folder, write_tree
from .source_tree import read_tree


def run(src: Path, out: Path | None, reports: list[Path], diff: bool, options: Options) -> int:
    tree = read_tree(src)
    folder = None if diff else output_folder(src, out)
    writers = [(path, files.writer_for(path)) for path in reports]
    load_table(options.maps)
    results = convert_sources(tree.sources, options, tree.root.resolve().name)
    if folder is None:
        sys.stdout.buffer.write(b"".join(map(unified_diff, results)))
        sys.stdout.flush()
    else:
        write_tree(tree, results, folder)
    for path, writer in writers:
        files.write_report(path, writer(results))
    terminal.show(results, tree.root, folder)
    return int(any(finding.is_serious for result in results for finding in result.findings))
