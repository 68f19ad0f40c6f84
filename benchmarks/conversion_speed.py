"""The CPU time of `tomind convert`, as a ratio to libcst parsing and printing the same files.

    python benchmarks/conversion_speed.py FOLDER [--runs 3] [--copies 10]

Both sides are whole processes, start-up and workers included, and take turns. Each conversion
starts with no results in the cache, and is followed by one after an edit of the middle file by
size. With --copies, the folder is also converted that many times over, once as separate projects
and once as one project whose files all import each other, for the growth of time and the peak
memory of a process.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import tomind

BASELINE = """
import pathlib, sys, libcst
for path in sorted(pathlib.Path(sys.argv[1]).rglob("*.py")):
    libcst.parse_module(path.read_bytes()).bytes
"""


EDIT = b"\n\ndef edited(x):\n    import torch\n\n    return torch.relu(x).size(0)\n"


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:7.2f} s CPU {self.wall:7.2f} s wall {self.megabytes:5.0f} MB"


def cost_of(*arguments: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"failed with {process.returncode}: {arguments}")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def converting(source: Path) -> Cost:
    """Under a new name, for which the cache has nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        copy_code(source, Path(scratch, "src"))
        return _converting(Path(scratch, "src"))


def converting_twice(source: Path) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "src")
        files = [folder / path for path in copy_code(source, folder)]
        first = _converting(folder)
        edited = sorted(files, key=lambda file: file.stat().st_size)[len(files) // 2]
        edited.write_bytes(edited.read_bytes() + EDIT)
        return first, _converting(folder)


def _converting(folder: Path) -> Cost:
    return cost_of("-m", "tomind", "convert", folder, "--fail-on", "never")


def copy_code(folder: Path, to: Path) -> list[Path]:
    paths = [path.relative_to(folder) for path in sorted(folder.rglob("*.py"))]
    for path in paths:
        (to / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / path, to / path)
    return paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="the fastest counts")
    parser.add_argument("--copies", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        one, many, small = (Path(scratch, name) for name in ("one", "many", "small"))
        paths = copy_code(options.folder, one)
        lines = sum((one / path).read_bytes().count(b"\n") for path in paths)
        print(f"{len(paths)} files, {lines:,} lines")
        os.environ["XDG_CACHE_HOME"] = scratch
        small.mkdir()
        (small / "small.py").write_text("import torch\n\nprint(torch.ones(2).size(0))\n")
        compileall.compile_dir(Path(tomind.__file__).parent, quiet=1)  # as pip did for libcst
        converting(one)  # reads the tables and the support package, as only a first use must
        runs = [
            (
                cost_of("-m", "tomind", "--help"),
                converting(small),
                cost_of("-c", BASELINE, one),
                *converting_twice(one),
            )
            for _ in range(options.runs)
        ]
        help_, tiny, baseline, ours, again = (min(costs) for costs in zip(*runs))
        print(f"--help          {help_}\none small file  {tiny}\nlibcst          {baseline}")
        print(f"tomind          {ours}   {ours.cpu / baseline.cpu:.2f} times libcst")
        print(f"after an edit   {again}   {again.cpu / ours.cpu:.2f} of the first run")
        if not options.copies:
            return
        for number in range(options.copies):
            copy_code(one, many / f"copy{number}")
        cost = converting(many)
        print(f"copies, apart   {cost}   {cost.cpu / ours.cpu:.1f} times one copy")
        modules = (path.relative_to(many).with_suffix("").parts for path in many.rglob("*.py"))
        names = sorted(".".join(parts) for parts in modules if all(map(str.isidentifier, parts)))
        (many / "everything.py").write_text("".join(f"import {name}\n" for name in names))
        cost = converting(many)
        print(f"copies, joined  {cost}   {cost.cpu / ours.cpu:.1f} times one copy")


if __name__ == "__main__":
    main()
