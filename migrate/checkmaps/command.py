"""Choose entries, check them, and print what failed and what was covered."""

import fnmatch
import os
from pathlib import Path

from ..errors import UserError
from ..maps.table import load_table
from ..rewrite.context import Options


def run(glob: str, files: list[str], with_edges: bool, maps: tuple[Path, ...], jobs: int) -> int:
    table = load_table(maps)
    entries = [
        entry
        for entry in table.entries.values()
        if fnmatch.fnmatchcase(entry.name, glob)
        and (not files or Path(entry.file).stem in (Path(file).stem for file in files))
    ]
    if not entries:
        raise UserError(f"no table entry matches {glob!r}" + f" in {files}" * bool(files))
    os.environ.setdefault("GLOG_v", "3")
    try:
        from .batches import check_entries
        from .checker import Settings
    except ModuleNotFoundError as error:
        raise UserError(
            f"check-maps needs {error.name}: install tomind's `verify` extra"
        ) from error
    sampled = [entry for entry in entries if entry.samples]
    failed = compared = 0
    skipped: dict[str, int] = {}
    for entry, verdict in check_entries(
        sampled, Settings(Options(maps=maps, strict=True), with_edges), jobs
    ):
        compared += verdict.compared
        if verdict.skipped:
            skipped[verdict.skipped] = skipped.get(verdict.skipped, 0) + 1
        if verdict.problems:
            failed += 1
            print(f"{entry.file}:{entry.line}: {entry.name}")
            print("".join(f"    {problem}\n" for problem in verdict.problems), end="", flush=True)
    for reason, count in skipped.items():
        print(f"{count} entries were converted but not run: {reason}")
    chosen = set(entries)
    spellings = sum(api.entry in chosen for api in table.apis.values())
    waivers = sum(sample.is_waived for entry in entries for sample in entry.samples)
    differences = sum(len(entry.differs) for entry in entries)
    print(
        f"{len(entries)} entries for {spellings} spellings: {len(sampled) - failed} agree, "
        f"{failed} fail, {len(entries) - len(sampled)} only flag; {compared} programs compared; "
        f"{waivers} waived samples, {differences} recorded edge differences"
    )
    return int(failed > 0)
