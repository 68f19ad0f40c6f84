"""Convert a tree, write what was asked for, and tell the user."""

from pathlib import Path

from ..report.reporter import Reporter, Reporting
from ..rewrite.context import Options
from .conversion import convert_sources
from .output_tree import generated_files, output_folder, write_tree
from .source_tree import read_tree


def run(src: Path, out: Path | None, reporting: Reporting, options: Options) -> int:
    tree = read_tree(src)
    folder = output_folder(src, out) if reporting.writes_output else None
    reporter = Reporter(reporting, load_table(options.maps))
    results = convert_sources(tree.sources, options, tree.root.resolve().name)
    if folder is not None:
        write_tree(tree, results, folder)
    return reporter.report(tree.root, results, generated_files(tree, results), folder)
