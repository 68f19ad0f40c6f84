"""Verify programs whose conversion is known to be right: each one that fails is a false alarm.

    python benchmarks/verify_false_alarms.py fixtures/programs

A file that defines `build()` and `inputs()` is verified as a model, and any other as a script.
"""

import argparse
import contextlib
import sys
from pathlib import Path

from tomind import UserError
from tomind.verify.check import Check
from tomind.verify.processes import Servers
from tomind.verify.result import AGREE, COPIED, Result
from tomind.verify.runner import run_check
from tomind.verify.terminal import as_text


def check_of(file: Path) -> Check:
    text = file.read_text()
    if "\ndef build(" in text and "\ndef inputs(" in text:
        return Check(f"{file.name}:build()", inputs=[f"{file.name}:inputs()"], base=file.parent)
    return Check(file.name, steps=20, base=file.parent)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("only", nargs="*", default=["*"], help="globs over the files' names")
    options = parser.parse_args()
    files = sorted(
        {f for only in options.only for f in options.folder.resolve().glob(f"{only}.py")}
    )
    alarms = compared = copied = 0
    with contextlib.closing(Servers()) as servers:
        for check in map(check_of, files):
            try:
                result = run_check(check, servers)
            except UserError as error:
                result = Result(check.title, "", refusal=str(error))
            alarms += result.verdict != AGREE
            compared += result.compared
            copied += sum(point.status == COPIED for point in result.points)
            if result.verdict != AGREE or result.warnings:
                print(as_text(result), flush=True)
    print(
        f"{alarms} false alarms in {len(files)} files; {compared:,} values compared, {copied:,} not"
    )
    return int(alarms > 0)


if __name__ == "__main__":
    sys.exit(main())
