"""Keep a project's results, so that a second run converts only the groups that changed.

A line can change how any file that is connected with it converts, so a group is reused only whole.
"""

import functools
import importlib.metadata
import pickle
from collections.abc import Callable
from pathlib import Path

from ..analysis.layout import Layout
from ..findings import Code
from ..maps.cache import Slot, digest
from ..maps.table import BUNDLED, tables_in
from ..rewrite.options import Options
from .results import FileResult, Sources

Runner = Callable[[list[Sources], Layout, Options], list[FileResult]]


def with_cache(
    project: Path, run: Runner, groups: list[Sources], layout: Layout, options: Options
) -> list[FileResult]:
    # Where an import leads depends on which other files there are.
    files = repr((layout.root_name, sorted(layout.files.items()), sorted(layout.left_out)))
    slot = Slot(f"{project.resolve()} {options}", f"{converter_state(options.maps)} {files}")
    earlier: dict[str, bytes] = slot.load() or {}
    by_content = {_content(group): group for group in groups}
    kept = {key: earlier[key] for key in by_content if key in earlier}
    results = [result for stored in kept.values() for result in pickle.loads(stored)]
    changed = {key: group for key, group in by_content.items() if key not in kept}
    fresh = {result.path: result for result in run(list(changed.values()), layout, options)}
    for key, group in changed.items():
        done = [fresh[path] for path in group if path in fresh]
        # A process may have been killed for its memory, which need not happen again.
        if not any(f.code == Code.INTERNAL.label for result in done for f in result.findings):
            kept[key] = pickle.dumps(done)
    if kept.keys() != earlier.keys():
        slot.store(kept)
    return [*results, *fresh.values()]


def _content(group: Sources) -> str:
    return digest(repr([(str(path), digest(source)) for path, source in group.items()]).encode())


def converter_state(maps: tuple[Path, ...]) -> str:
    """It changes with all that a conversion depends on, apart from the sources and options."""
    tables = (file for folder in maps for file in tables_in(folder))
    return digest(_own_code().encode(), *(file.read_bytes() for file in tables))


@functools.cache
def _own_code() -> str:
    package = Path(__file__).parents[1]
    files = [*package.rglob("*.py"), *package.glob("maps/*.yaml"), *BUNDLED.rglob("*.yaml")]
    texts = (file.read_bytes() for file in sorted([*files, *BUNDLED.glob("*.txt")]))
    return digest(importlib.metadata.version("libcst").encode(), *texts)
