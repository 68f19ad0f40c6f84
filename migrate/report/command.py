"""Convert a tree, write what was asked for, and tell the user."""

from pathlib import Path

from ..maps.table import load_table
from ..project.pipeline import TreeOptions, convert_tree
from ..rewrite.options import Options
from .reporter import Reporter, Reporting
from .review import Dependency


def run(
    src: Path, out: Path | None, reporting: Reporting, options: Options, tree_options: TreeOptions
) -> int:
    reporter = Reporter(reporting, load_table(options.maps))
    done = convert_tree(src, out, options, tree_options, reporting.writes_output)
    dependencies = [
        Dependency(each.package.name, each.package.version, len(each.results), each.findings)
        for each in done.dependencies
    ]
    return reporter.report(done.root, done.results, done.generated, done.out, dependencies)
