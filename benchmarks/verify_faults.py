"""Plant faults in right ports, one at a time, and count those that verify finds and locates.

    python benchmarks/verify_faults.py [--show] [PAIR]...

A fault is located if the first thing reported is the edited line, as the statement or as the
place where the layer or optimizer was built. A right port that fails is a false alarm. Where a
fault has a pattern, its cause is true if the report matches that, and wrong if it gives another.
"""

import argparse
import contextlib
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from tomind.verify import wording
from tomind.verify.check import Check
from tomind.verify.processes import Servers
from tomind.verify.result import AGREE, DIFFER, Result
from tomind.verify.runner import run_check
from tomind.verify.terminal import as_text

PORTS = Path(__file__).parents[1] / "fixtures" / "verify" / "ports"


def is_located(result: Result, line: int) -> bool:
    if first := result.first_divergence:
        places = [first.mindspore.place, first.mindspore.built]
    else:
        places = [result.failure and result.failure.place]
    return any(place and 0 <= line - place.line <= place.code.count("\n") for place in places)


def cause_in(result: Result, pattern: str) -> str:
    first = result.first_divergence
    said = [wording.subject(first), first.problem, *first.explanations] if first else []
    if re.search(pattern, " ".join(said)):
        return "true"
    return "wrong" if first and first.explanations else "none"


def trials(
    name: str, pair: dict[str, Any], servers: Servers
) -> Iterator[tuple[str, int, Any, Result]]:
    """The kind of fault, its line and pattern, and the result. The right port comes first."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, port = Path(scratch), f"{name}_port.py"
        shutil.copy(PORTS / f"{name}.py", folder)
        run_check(Check(**pair["check"], record="trace", base=folder), servers)
        text = (PORTS / port).read_text()
        for kind, right, wrong, *cause in [("", text, text), *pair["faults"]]:
            if text.count(right) != 1:
                sys.exit(f"{port} must have `{right}` once")
            (folder / port).write_text(text.replace(right, wrong))
            check = Check(**pair["check"], port=port, replay="trace", base=folder)
            yield kind, text.partition(right)[0].count("\n") + 1, cause, run_check(check, servers)


def main() -> int:
    pairs = yaml.safe_load((PORTS / "faults.yaml").read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=list(pairs))
    parser.add_argument("--show", action="store_true", help="print every report, not only misses")
    options = parser.parse_args()
    kinds, found, located, alarms = [], 0, 0, 0
    causes: Counter[str] = Counter()
    with contextlib.closing(Servers()) as servers:
        for name in options.pairs:
            for kind, line, cause, result in trials(name, pairs[name], servers):
                if kind:
                    kinds.append(kind)
                    found += result.verdict == DIFFER
                    located += (is_right := is_located(result, line))
                    causes.update(said := [cause_in(result, each) for each in cause])
                    is_right &= said in ([], ["true"])
                else:
                    alarms += not (is_right := result.verdict == AGREE)
                if options.show or not is_right:
                    title = f"{kind}, at line {line}" if kind else "the right port"
                    print(f"== {name}: {title}\n{as_text(result)}\n", flush=True)
    print(
        f"{len(kinds)} faults of {len(set(kinds))} kinds: {found} found, {located} located "
        f"({located / len(kinds):.0%}); {alarms} false alarms in {len(options.pairs)} right ports"
    )
    print(f"Of {causes.total()} known causes: {causes['true']} true, {causes['wrong']} wrong")
    is_explained = causes["true"] >= 0.9 * causes.total() and not causes["wrong"]
    return int(found < len(kinds) or located < 0.95 * len(kinds) or alarms > 0 or not is_explained)


if __name__ == "__main__":
    sys.exit(main())
