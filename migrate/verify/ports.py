"""The MindSpore program of a check: a fresh conversion, tomind's output, or someone's own port."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from ..analysis.layout import DEPENDENCIES, Layout
from ..config import convert_defaults
from ..errors import UserError
from ..findings import Finding
from ..project.manifest import MANIFEST
from ..project.pipeline import ConvertedTree, TreeOptions, convert_tree
from ..project.source_tree import read_tree
from ..rewrite.options import Options
from .check import Target
from .reach import changed_lines
from .workspace import project_root, put_files

LineMaps = dict[str, list[tuple[int, int]]]  # as a Job's


@dataclass
class Port:
    root: Path
    target: Target
    line_maps: LineMaps | None = None
    files: dict[PurePosixPath, bytes] = field(default_factory=dict)  # to lay over the root's
    findings: list[Finding] = field(default_factory=list)
    changed: dict[str, set[int]] | None = None  # by file, the lines that a conversion has changed


def converted_port(
    root: Path, target: Target, ran: Collection[str], scratch: Path, chosen: Mapping[str, Any]
) -> Port:
    done = _convert(root, ran, scratch, chosen)
    files = {result.path: result.output for result in done.results if result.is_code}
    line_maps = {
        str(result.path): [(out, line) for line, out in result.line_map.items()]
        for result in done.results
        if result.output != result.source
    }
    findings = [finding for result in done.results for finding in result.findings]
    changed = {str(r.path): changed_lines(r.source, r.output) for r in done.results if r.is_code}
    return Port(root, target, line_maps, files | done.generated, findings, changed)


def given_port(
    target: Target,
    base: Path,
    root: Path,
    original: Path,
    ran: Collection[str],
    scratch: Path,
    chosen: Mapping[str, Any],
) -> Port:
    """tomind's own output keeps its line map for as long as no edit adds or removes a line."""
    relative = original.relative_to(root).parts
    is_mirror = target.file.parts[-len(relative) :] == relative
    mirror = target.file.parents[len(relative) - 1] if is_mirror else None
    if mirror and (mirror / MANIFEST).exists() and all((root / path).is_file() for path in ran):
        fresh = converted_port(root, target, ran, scratch, chosen)
        if all(_keeps_lines(fresh.files[PurePosixPath(path)], mirror / path) for path in ran):
            return Port(mirror, target, fresh.line_maps, {}, fresh.findings, fresh.changed)
    if mirror and not target.file.is_relative_to(base):
        return Port(mirror, target)
    return Port(project_root(target.file, base), target)


def _keeps_lines(fresh: bytes, file: Path) -> bool:
    lines = file.read_bytes().splitlines() if file.is_file() else []
    changes = difflib.SequenceMatcher(None, fresh.splitlines(), lines, False).get_opcodes()
    return all(end - start == new_end - new_start for _, start, end, new_start, new_end in changes)


def _convert(
    root: Path, ran: Collection[str], scratch: Path, chosen: Mapping[str, Any]
) -> ConvertedTree:
    """The files that ran, with all that bear on their types: what `convert ROOT` makes of them."""
    settings = convert_defaults(root) | {key: value for key, value in chosen.items() if value}
    wanted = {PurePosixPath(path): (root / path).read_bytes() for path in ran}
    exclude = tuple(settings.get("exclude", ()))
    sources = wanted | _scripts(root, exclude)
    groups = Layout(sources, root.name).connected(sources)
    related = {path for group in groups if not wanted.keys().isdisjoint(group) for path in group}
    related |= {folder / "__init__.py" for path in related for folder in path.parents}
    staging = scratch / "source" / root.name
    staging.mkdir(parents=True)
    put_files(staging, {path: sources[path] for path in related & sources.keys()})
    options = Options(
        grad=settings.get("grad", "auto"),
        style=settings.get("style", "auto"),
        jit=settings.get("jit", False),
        maps=tuple(settings.get("maps", ())),
    )
    wanted_too, python = tuple(settings.get("with_", ())), settings.get("python")
    registries = tuple(pattern for pattern in exclude if DEPENDENCIES.name in pattern)
    tree_options = TreeOptions(registries, gitignore=False, with_=wanted_too, python=python)
    return convert_tree(staging, None, options, tree_options, write=False)


def _scripts(root: Path, exclude: tuple[str, ...]) -> dict[PurePosixPath, bytes]:
    try:
        sources = read_tree(root, exclude).sources
    except UserError:  # every file is ignored
        return {}
    return {path: text for path, text in sources.items() if path.suffix == ".py"}
