"""Choose entries, check them, and print what failed and what was covered."""

import fnmatch
import os
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..config import find_config
from ..errors import UserError
from ..maps.compiling import RECORD, load_record
from ..maps.entries import Entry
from ..maps.table import Table, load_table
from ..rewrite.options import Options
from . import graph_record

if TYPE_CHECKING:
    from .checker import Verdict


def run(
    glob: str,
    files: list[str],
    with_edges: bool,
    maps: tuple[Path, ...],
    jobs: int,
    devices: tuple[str, str] = ("cpu", "cpu"),
    percent: float = 100,
    seed: int = 0,
    jit: bool = False,
    record: bool = False,
) -> int:
    """`devices` are those asked for PyTorch, and for MindSpore."""
    if record and not jit:
        raise UserError("--record needs --jit")
    maps = maps or _configured_maps()
    table = load_table(maps)
    entries = _chosen(table, glob, files)
    os.environ.setdefault("GLOG_v", "3")
    try:
        from .batches import check_entries, choose_devices
        from .checker import Settings
        from .coverage import coverage_lines
    except ModuleNotFoundError as error:
        raise UserError(
            f"check-maps needs {error.name}: install tomind's `verify` extra"
        ) from error
    sys.path.append(os.getcwd())  # where a team's library may be, without being installed
    torch_device, mindspore_device, described = choose_devices(*devices)
    print(described, flush=True)
    options = Options(maps=maps, strict=True)
    share = percent / 100
    settings = Settings(options, with_edges, torch_device, mindspore_device, share, seed, jit)
    verdicts = []
    for entry, verdict in check_entries([e for e in entries if e.samples], settings, jobs):
        verdicts.append(verdict)
        verdict.problems += () if record else graph_record.unrecorded(entry, verdict)
        if verdict.problems:
            print(f"{entry.file}:{entry.line}: {entry.name}")
            print("".join(f"    {problem}\n" for problem in verdict.problems), end="", flush=True)
    is_whole = len(entries) == len(table.entries)
    if record:
        graph_record.record_of(verdicts, load_record()).write(RECORD)
    lines = [*coverage_lines(table)] if is_whole and not jit else []
    lines += graph_record.summary(verdicts) if jit else _summary(table, entries, verdicts)
    print(*lines, sep="\n")
    return int(any(verdict.problems for verdict in verdicts))


def _configured_maps() -> tuple[Path, ...]:
    section = find_config(Path.cwd())
    return tuple(section.get_option("maps", list[Path])) if section else ()


def _chosen(table: Table, glob: str, files: list[str]) -> list[Entry]:
    """By its own name, or that of an alias or a form."""
    stems = {Path(entry.file).stem for entry in table.entries.values()}
    wanted = {Path(file).stem for file in files}
    if unknown := wanted - stems:
        raise UserError(f"no table is named {min(unknown)!r}; known: {', '.join(sorted(stems))}")
    spelled = {api.entry for name, api in table.apis.items() if fnmatch.fnmatchcase(name, glob)}
    entries = [
        entry
        for entry in table.entries.values()
        if entry in spelled or fnmatch.fnmatchcase(entry.name, glob)
        if Path(entry.file).stem in (wanted or stems)
    ]
    if not entries:
        raise UserError(f"no table entry matches {glob!r}" + f" in {files}" * bool(files))
    return entries


def _summary(table: Table, entries: list[Entry], verdicts: Sequence["Verdict"]) -> list[str]:
    chosen = set(entries)
    spellings = sum(api.entry in chosen for api in table.apis.values())
    failed = sum(bool(verdict.problems) for verdict in verdicts)
    skipped = Counter(v.skipped for v in verdicts if v.skipped and not v.problems)
    waived = sum(sample.is_waived for entry in entries for sample in entry.samples)
    differences = Counter(key for entry in entries for key in entry.differs)
    by_edge = ", ".join(f"{key} {count}" for key, count in differences.most_common())
    return [
        f"Entries: {len(entries)}, for {spellings} spellings: "
        f"{len(verdicts) - failed - skipped.total()} agree, {failed} fail, "
        f"{len(entries) - len(verdicts)} only flag"
        + "".join(
            f", {count} were converted but not run ({why})" for why, count in skipped.items()
        ),
        f"Programs compared: {sum(v.compared for v in verdicts)}, "
        f"{sum(v.edges for v in verdicts)} of them on edge inputs, "
        f"{sum(v.hidden for v in verdicts)} with hidden arguments, "
        f"{sum(v.in_native_style for v in verdicts)} in the native style",
        f"Programs for Ascend whose kernel this device lacks: "
        f"{sum(v.without_kernel for v in verdicts)}",
        f"Signatures compared: {sum(v.signatures.checked for v in verdicts)}; "
        f"the libraries do not tell {sum(v.signatures.unknown for v in verdicts)} more",
        f"Waivers: {waived} samples that check less, {differences.total()} recorded differences"
        + f" ({by_edge})" * bool(by_edge),
    ]
