"""Write the pages under docs/ that come from the tables: `python -m tomind.explain.reference`."""

import argparse
import itertools
from pathlib import Path

from ..findings import Code
from ..maps.entries import NATIVE, SUPPORT, Entry
from ..maps.table import Table, load_table
from . import signatures
from .codes import account_of
from .lookup import written_names

COMMAND = "python -m tomind.explain.reference"
_GENERATED = f"<!-- Written by `{COMMAND}`; edit {{}} instead. -->\n\n"
_MAPPINGS = """\
# Mapping reference

What each PyTorch API becomes. Where a row has several targets, the arguments decide. *support* is
the function or class of that name in `ms_support`. Methods, in-place forms and aliases go with
their function. `tomind explain NAME` gives the arguments, the reasons and an example.
"""
_CODES = """\
# Codes

A code keeps its meaning and is never reused. `tomind explain CODE` adds a converted example, and
[reports.md](reports.md) tells how to settle a finding.

| Code | Severity | Meaning |
|---|---|---|
"""


def pages(table: Table) -> dict[str, str]:
    """No page holds a count, so that two people's changes to the tables merge."""
    return {
        "mappings.md": _GENERATED.format("api_maps/") + _MAPPINGS + _families(table),
        "codes.md": _GENERATED.format("migrate/explain/codes.yaml") + _CODES + _codes(),
    }


def _codes() -> str:
    return "".join(
        _row(code.label, code.severity, f"**{code.title}.** {account_of(code).text}")
        for code in sorted(Code, key=lambda code: code.label)
    )


def _families(table: Table) -> str:
    entries = [e for e in table.entries.values() if e.kind != "namespace" or e.unsupported]
    entries.sort(key=lambda entry: (Path(entry.file).stem, entry.name.lower(), entry.name))
    return "".join(
        f"\n## {family}\n\n| PyTorch | MindSpore |\n|---|---|\n" + "".join(map(_mapping, group))
        for family, group in itertools.groupby(entries, lambda entry: Path(entry.file).stem)
    )


def _mapping(entry: Entry) -> str:
    own = f"{SUPPORT}.{entry.name.rpartition('.')[2]}"
    targets = ["*support*" if name == own else f"`{name}`" for name in written_names(entry)]
    if entry.cases and not targets:
        targets = ["an expression"]
    text = ", ".join(targets)
    native = entry.variants.get(NATIVE, entry)
    if own_names := [name for name in written_names(native) if name not in written_names(entry)]:
        text += f". Native: {', '.join(f'`{name}`' for name in own_names)}"
    reviews = dict.fromkeys(filter(None, (entry.review, *(case.review for case in entry.cases))))
    if reviews:
        text += f". **Review:** {_escaped('. '.join(review.text for review in reviews))}"
    name = f"{entry.name}.*" if entry.kind == "namespace" else entry.name
    refusal = entry.unsupported.text if entry.unsupported else ""
    return _row(f"`{name}`", text or f"**Not converted:** {_escaped(refusal)}")


def _escaped(text: str) -> str:
    parts = text.split("`")
    parts[::2] = (part.replace("*", r"\*").replace("__", r"\_\_") for part in parts[::2])
    return "`".join(parts)


def _row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", r"\|") for cell in cells) + " |\n"


def main() -> None:
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("docs", nargs="?", type=Path, default=Path(__file__).parents[2] / "docs")
    parser.add_argument(
        "--signatures", action="store_true", help="also record those of the installed MindSpore"
    )
    arguments = parser.parse_args()
    if arguments.signatures:
        signatures.record(load_table())
    for name, text in pages(load_table()).items():
        (arguments.docs / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
