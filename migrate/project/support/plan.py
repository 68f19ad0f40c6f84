"""The files that give a project its ms_support, with regard to what the output already holds."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from ...maps.entries import SUPPORT
from ...maps.support_index import support_index
from ..dependencies import is_requirements
from ..results import Sources
from . import edits, finders
from .package import Package, package_for
from .uses import Unknown, Uses

# In a manifest's record of support: under a key that no source can have, how the copy was made.
SETTINGS, EVERYTHING, OWN_MAPS = "/", "--all", "--maps"


@dataclass
class Plan:
    package: Package
    files: dict[PurePosixPath, bytes]  # as tomind writes them, finders included
    # Files of the user's that gain lines, with their new contents.
    amended: dict[PurePosixPath, bytes] = field(default_factory=dict)
    unknown: list[Unknown] = field(default_factory=list)


def plan_support(
    uses: Uses,
    sources: Sources,
    staying: Sources,
    maps: tuple[Path, ...],
    everything: bool,
    had_finder: Callable[[PurePosixPath], bool],
) -> Plan:
    """`sources` are being converted, and `staying` is what is the user's in the output."""
    code = {path: data for path, data in staying.items() if not is_requirements(path)}
    for path, data in code.items():
        if SUPPORT in path.parts[:1] or not finders.is_support(path):
            uses.read(path, data)
    if everything:
        uses.names |= support_index().module_of.keys()
        uses.needs_former_homes = True
    package = package_for(uses, maps)
    plan = Plan(package, dict(package.files))
    if not uses:
        return plan
    own = {path: data for path, data in code.items() if not finders.is_support(path)}
    using = {path: data for path, data in own.items() if SUPPORT.encode() in data}
    near = {folder for path in using for folder in path.parents}
    plan.files |= finders.finder_files(sources)
    plan.files |= {
        path: data
        for path, data in finders.finder_files({**own, **sources}).items()
        if path.parent in near or had_finder(path)
    }
    edited = {path: data for path, data in code.items() if SUPPORT in path.parts[:1]}
    for path in edited.keys() & package.files.keys():
        if (whole := edits.completed(edited[path], package.files[path])) != edited[path]:
            plan.amended[path] = whole
    added = {path.stem for path in edited}.union(*map(edits.defined_in, edited.values()))
    plan.unknown = [each for each in uses.unknown if added.isdisjoint(each.name.split("."))]
    return plan
