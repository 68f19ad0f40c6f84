"""From a source tree to an output tree."""

import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..analysis.layout import DEPENDENCIES, is_dependency
from ..errors import UserError
from ..findings import Code, Finding
from ..maps.entries import SUPPORT
from ..maps.table import load_table
from ..phrases import phrase
from ..rewrite.options import Options
from . import dependencies, launchers
from .caching import with_cache
from .conversion import convert_sources
from .groups import with_deep_stack
from .manifest import Manifest
from .output_tree import Output, check_output_folder, default_output, exclusively, items_of
from .results import FileResult, Sources, file_finding, with_findings
from .source_tree import SourceTree, read_tree
from .support import existing, finders
from .support.plan import EVERYTHING, OWN_MAPS, SETTINGS, Plan, plan_support
from .support.uses import Uses
from .vendor.converting import Converted, Dependencies
from .vendor.folder import files_for
from .vendor.requirements import LISTING, Requirements
from .workers import convert_in_workers, core_count

_INIT = PurePosixPath("__init__.py")
_DEPENDENCY_JOBS = 4  # each holds the trees of a large part, and all should fit in 2 GB


@dataclass(frozen=True)
class TreeOptions:
    exclude: tuple[str, ...] = ()
    gitignore: bool = True
    force: bool = False
    jobs: int | None = None
    progress: bool = False
    with_: tuple[str, ...] = ()  # the dependencies to convert too
    python: str | None = None  # whose environment has them
    cache: bool = False  # keep each group's results for the next run


class ConvertedTree(NamedTuple):
    root: Path  # the folder that the results' paths start from
    out: Path | None  # None if nothing was written
    results: list[FileResult]
    generated: dict[PurePosixPath, bytes]  # the files that only the output has
    dependencies: list[Converted]


def convert_tree(
    src: Path, out: Path | None, options: Options, tree_options: TreeOptions, write: bool = True
) -> ConvertedTree:
    tree = read_tree(src, tree_options.exclude, tree_options.gitignore)
    name = tree.root.resolve().name
    if own := next(filter(is_dependency, tree.sources), None):
        advice = phrase("rename or --exclude this")
        raise UserError(
            phrase(
                "{own}: the name {dependencies} is kept for converted packages; {advice}",
                own=tree.root / own,
                dependencies=DEPENDENCIES,
                advice=advice,
            )
        )
    if not write:
        return _converted(src, tree, None, options, tree_options)
    own_import = _import_of_itself(tree, name)
    folder = out or (default_output(src) / name if own_import else default_output(src))
    check_output_folder(src, folder)
    tree.findings += [own_import] if own_import and folder.resolve().name != name else []
    with exclusively(folder):
        output = Output(folder, src.resolve().name, tree_options.force)
        return _converted(src, tree, output, options, tree_options)


def _converted(
    src: Path, tree: SourceTree, output: Output | None, options: Options, tree_options: TreeOptions
) -> ConvertedTree:
    name, findings = tree.root.resolve().name, list(tree.findings)
    jobs = tree_options.jobs or core_count()
    run = partial(convert_in_workers, jobs=jobs, progress=tree_options.progress)
    chosen = Dependencies(tree_options.with_, tree_options.python, tree_options.exclude, options)
    own_run = partial(with_cache, src, run) if tree_options.cache else run
    results = convert_sources(tree.sources, options, name, own_run, chosen)
    converted = chosen.convert(partial(run, jobs=tree_options.jobs or min(jobs, _DEPENDENCY_JOBS)))
    theirs = [result for each in converted for result in each.results]
    table, needed = load_table(options.maps), Requirements(each.package for each in converted)
    for path, source in (tree.lists | tree.sources).items():
        if dependencies.lists_dependencies(path):
            listed = dependencies.convert_list(path, source, table)
            needed.apply(listed)
            if dependencies.is_shell_script(path) and path in tree.lists:
                _prepare_for_msrun(launchers.convert_launchers(listed, tree.sources), results)
            if path in tree.sources:
                findings += listed.findings
            elif listed.findings or listed.output != source:
                results.append(listed)
            else:
                tree.others[path] = len(tree.lists.pop(path))

    plan = _support_for(tree, results, theirs, output, options)
    generated = plan.files | files_for(converted, tree.sources)
    if converted:
        generated[LISTING] = dependencies.requiring(needed.listing(), plan.package.requirements)
    if output:
        was_whole = EVERYTHING in output.earlier.support.get(SETTINGS, ())
        has_own_rows = bool(options.maps) and plan.package.has_name_table
        record = {
            src.resolve().name: sorted({name for r in (*results, *theirs) for name in r.support}),
            SETTINGS: [EVERYTHING] * was_whole + [OWN_MAPS] * has_own_rows,
        }
        output.write(items_of(tree, results, generated), tree.folders, record, plan.amended)
        findings += output.findings
    written = output.folder if output else None
    return ConvertedTree(tree.root, written, with_findings(results, findings), generated, converted)


def _prepare_for_msrun(scripts: set[PurePosixPath], results: list[FileResult]) -> None:
    for result in results:
        if result.path in scripts and _is_parsed(result):
            with_deep_stack(partial(finders.import_first, result, launchers.IMPORT))
            result.support.add(launchers.BRIDGE)


def _is_parsed(result: FileResult) -> bool:
    return not any(finding.code in _UNPARSED for finding in result.findings)


def _support_for(
    tree: SourceTree,
    results: list[FileResult],
    theirs: list[FileResult],
    output: Output | None,
    options: Options,
) -> Plan:
    """Also makes the results name what the copy needs: its finder, and its requirements."""
    uses = Uses({name for result in (*results, *theirs) for name in result.support})
    for result in theirs:
        uses.note_signs(result.output)
    sources = tree.sources | {result.path: result.source for result in theirs}
    uses.is_imported = bool(theirs)
    for path in tree.others:  # the dependencies of a source that is itself an output
        if is_dependency(path) and path.suffix == ".py" and not finders.is_support(path):
            sources[path] = (tree.root / path).read_bytes()
            uses.read(path, sources[path])
    earlier = output.earlier if output else Manifest()
    staying: Sources = {}
    if output and earlier.fingerprints:
        staying = output.staying(existing.files_in(output.folder), sources)
    # Files that were converted earlier are passed through, and need what they did.
    has_copy = any(map(finders.is_support, tree.others))
    for result in results if uses or has_copy or staying else ():
        if result.path not in tree.sources:
            continue
        if SUPPORT.encode() in result.source or SUPPORT in result.path.parts:
            uses.read(result.path, result.output)
        else:  # the converter has listed what it wrote
            uses.note_signs(result.output)
    everything = EVERYTHING in earlier.support.get(SETTINGS, ())
    plan = plan_support(
        uses,
        sources,
        staying,
        options.maps,
        everything,
        lambda p: str(p) in earlier.fingerprints,
    )
    if not plan.files:
        return plan
    for path in tree.sources:
        if SUPPORT in (*path.parts[:-1], path.name.removesuffix(".py")):
            raise UserError(
                phrase(
                    "{path}: the output needs the name ms_support; rename or --exclude this",
                    path=tree.root / path,
                )
            )
    requirements = plan.package.requirements  # which reads the whole copy
    for result in results:
        dependencies.add_requirements(result, requirements)
    init = next((result for result in results if result.path == _INIT), None)
    if init and _is_parsed(init):
        plan.files |= with_deep_stack(lambda: finders.package_finder(init, sources))
    return plan


_UNPARSED = (Code.UNREADABLE.label, Code.INTERNAL.label, Code.TOO_LARGE.label)


def _import_of_itself(tree: SourceTree, name: str) -> Finding | None:
    """Where a source that is a package imports itself by name, as the original would be found."""
    has_namesake = any(path.parts[0] in (name, f"{name}.py") for path in tree.sources)
    if not tree.is_folder or _INIT not in tree.sources or has_namesake or not name.isidentifier():
        return None
    statement = re.compile(rf"^[ \t]*(?:from|import) +{name}\b".encode(), re.MULTILINE)
    for path, source in tree.sources.items():
        if found := statement.search(source):
            problem = phrase(
                "this imports `{name}`, and the output's folder has another name", name=name
            )
            advice = phrase("Give an --out that ends in /{name}", name=name)
            line = source.count(b"\n", 0, found.start()) + 1
            return file_finding(path, Code.PACKAGE_NAME, problem, advice, line)
    return None
