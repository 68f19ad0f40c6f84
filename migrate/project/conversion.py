"""Convert Python files and notebooks in memory."""

from pathlib import PurePosixPath

from ..analysis.layout import Layout
from ..maps.table import load_table
from ..rewrite.options import Options
from .caching import Runner
from .groups import convert_group, with_deep_stack
from .notebooks import Notebook
from .results import FileResult, Sources, Unconvertible
from .vendor.converting import Dependencies


def _in_this_process(groups: list[Sources], layout: Layout, options: Options) -> list[FileResult]:
    return [result for group in groups for result in convert_group(group, layout, options)]


def convert_sources(
    sources: Sources,
    options: Options,
    root_name: str = "",
    run: Runner = _in_this_process,
    dependencies: Dependencies | None = None,
) -> list[FileResult]:
    """`root_name` is the name of the folder that the paths start from."""
    table = load_table(options.maps)
    scripts, results = dict(sources), []
    notebooks: dict[PurePosixPath, Notebook] = {}
    for path, source in sources.items():
        if path.suffix == ".ipynb":
            try:
                notebooks[path] = with_deep_stack(lambda: Notebook(path, source))  # noqa: B023
                scripts[path] = notebooks[path].script
            except Unconvertible as reason:
                results.append(reason.result(path, scripts.pop(path)))
    layout = Layout(sources, root_name)
    groups: list[Sources] = [{p: scripts[p] for p in group} for group in layout.connected(scripts)]
    if dependencies:
        layout = dependencies.choose(scripts, layout)
        groups = [{**group, **dependencies.outlines_for(group)} for group in groups]
    for result in run(groups, layout, options):
        notebook = notebooks.get(result.path)
        results.append(notebook.result(result, table) if notebook else result)
    return sorted(results, key=lambda result: result.path)
