"""Bring an output's ms_support in line with what its code uses."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...errors import UserError
from ...findings import Finding
from ...maps.entries import SUPPORT
from ...maps.support_index import support_index
from ...phrases import counted, labelled, phrase
from .. import dependencies
from ..groups import with_deep_stack
from ..manifest import MANIFEST, of_bytes
from ..output_tree import Output, exclusively, file_items
from ..results import FileResult, Sources
from . import existing, finders
from .package import FORMER_HOMES, SPARING_NUMPY, package_for
from .plan import EVERYTHING, OWN_MAPS, SETTINGS, Plan, plan_support
from .uses import Unknown, Uses

_INIT = PurePosixPath("__init__.py")


class SupportUpdate(NamedTuple):
    names: set[str]  # what the copy offers
    lines: int
    changed: list[PurePosixPath]  # files of the user's that gained lines
    unknown: list[Unknown]
    findings: list[Finding]  # about support files that were edited

    def summary(self, out: Path) -> list[str]:
        rows = [*map(str, self.unknown)]
        rows += [labelled(f"{f.path}: {f.code}", f.text) for f in self.findings]
        rows += [phrase("{path}: added what it lacked", path=path) for path in self.changed]
        if not self.lines:
            return [*rows, phrase("Nothing in {out} uses ms_support.", out=out)]
        sizes = {"names": counted(len(self.names), "name"), "lines": counted(self.lines, "line")}
        return [
            *rows,
            phrase("{folder} offers {names}, in {lines}.", folder=out / SUPPORT, **sizes),
        ]


def update_support(
    out: Path, everything: bool = False, force: bool = False, maps: tuple[Path, ...] = ()
) -> SupportUpdate:
    _check_folder(out)
    with exclusively(out):
        return _updated(out, everything, force, maps)


def _updated(out: Path, everything: bool, force: bool, maps: tuple[Path, ...]) -> SupportUpdate:
    output = Output(out, None, force)
    present = existing.files_in(out)
    if not (out / MANIFEST).exists():
        if not any(SUPPORT.encode() in data for data in present.values()):
            raise UserError(
                phrase(
                    "{out}: not an output of `tomind convert`: it has no {manifest}",
                    out=out,
                    manifest=MANIFEST,
                )
            )
        output.earlier.fingerprints |= _unedited(present, maps)
    staying = output.staying(present, {})
    for path in (PurePosixPath(SUPPORT, "__init__.py"), PurePosixPath(f"{SUPPORT}.py")):
        is_foreign = not (
            str(path) in output.earlier.fingerprints or finders.is_generated(out, path)
        )
        if path in staying and is_foreign:
            raise UserError(
                phrase(
                    "{path}: tomind did not write this, and needs the name; rename it",
                    path=out / path,
                )
            )
    plan = plan_support(Uses(), {}, staying, maps, everything, lambda _: True)
    if plan.package.has_name_table and not maps:
        if OWN_MAPS in output.earlier.support.get(SETTINGS, ()):
            raise UserError(
                phrase(
                    "{out}: it was converted with tables of your own; pass the same --maps", out=out
                )
            )
    if plan.files:
        _amend(plan, staying, present)
    settings = [EVERYTHING] * everything + [OWN_MAPS] * (bool(maps) and plan.package.has_name_table)
    output.write(file_items(plan.files), [], {SETTINGS: settings}, plan.amended)
    package = plan.package
    return SupportUpdate(
        package.names, package.line_count, sorted(plan.amended), plan.unknown, output.findings
    )


def _check_folder(out: Path) -> None:
    if not out.is_dir():
        problem = phrase("not a folder") if out.exists() else phrase("no such folder")
        raise UserError(
            phrase(
                "{out}: {problem}; give the folder that `tomind convert` wrote",
                out=out,
                problem=problem,
            )
        )
    if not (out / MANIFEST).exists():
        above = (folder / MANIFEST for folder in out.resolve().parents)
        if manifest := next(filter(Path.exists, (*out.glob(f"*/{MANIFEST}"), *above)), None):
            raise UserError(
                phrase(
                    "{out}: it has no {manifest}; did you mean {parent}?",
                    out=out,
                    manifest=MANIFEST,
                    parent=manifest.parent,
                )
            )


def _unedited(present: Sources, maps: tuple[Path, ...]) -> dict[str, list[str]]:
    """With no manifest: the files as this release writes them for the names that are listed."""
    init = present.get(PurePosixPath(SUPPORT, "__init__.py"), b"").decode(errors="replace")
    uses = Uses(set(re.findall(r'"(\w+)"', init)) & support_index().module_of.keys())
    uses.needs_former_homes = f"{FORMER_HOMES.name}()" in init
    uses.may_seed_numpy = f"{SPARING_NUMPY.name}()" in init
    return {str(path): [of_bytes(data)] for path, data in package_for(uses, maps).files.items()}


def _amend(plan: Plan, staying: Sources, present: Sources) -> None:
    """The project's own files, where the copy needs them to say something."""
    for path, data in staying.items():
        if dependencies.is_requirements(path) and not finders.is_support(path):
            if (longer := dependencies.requiring(data, plan.package.requirements)) != data:
                plan.amended[path] = longer
    if _INIT in staying:
        init = FileResult(_INIT, staying[_INIT], staying[_INIT])
        plan.files |= with_deep_stack(lambda: finders.package_finder(init, present))
        if init.output != init.source:
            plan.amended[_INIT] = init.output
