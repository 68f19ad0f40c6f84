"""Which spellings compile under `ms.jit`, as `check-maps --jit` found them."""

import functools
from dataclasses import dataclass
from pathlib import Path

import yaml

from .located import Located, read_yaml
from .table import BUNDLED

FORMAT_VERSION = 1
RECORD, ADVICE = (BUNDLED / "platforms" / f"{name}.yaml" for name in ("compiled", "graph_advice"))
_HEADER = "# Written by `tomind check-maps --jit --record`, on CPU.\n"


@dataclass(frozen=True)
class Record:
    native_fails: frozenset[str] = frozenset()  # PyTorch's names
    support_compiles: frozenset[str] = frozenset()  # names of ms_support

    def write(self, file: Path) -> None:
        lists = {key: sorted(names) for key, names in vars(self).items()}
        document = {"version": FORMAT_VERSION, **lists}
        text = yaml.safe_dump(document, default_flow_style=None, sort_keys=False, width=100)
        file.write_text(_HEADER + text, "utf-8")


@dataclass(frozen=True)
class Advice:
    compiles: frozenset[str]  # the names of ms_support that rules write, and no entry has
    assigned_back: frozenset[str]  # more of them, which in a graph leave their argument unwritten
    support: dict[str, str]  # what to write for some that do not
    layer_changes: dict[str, str]
    methods: dict[str, str]  # of a tensor, which leave the graph


@functools.cache
def load_record() -> Record:
    file = _versioned(RECORD)
    return Record(*(frozenset(file.texts(key)) for key in vars(Record())))


@functools.cache
def load_advice() -> Advice:
    file = _versioned(ADVICE)
    names = (frozenset(file.texts(key)) for key in ("compiles", "assigned_back"))
    reasons = map(file.reasons, ("support", "layer_changes", "methods"))
    return Advice(next(names), next(names), *reasons)


def support_compiles(name: str) -> bool:
    advice = load_advice()
    return name in load_record().support_compiles or name in advice.compiles | advice.assigned_back


def _versioned(path: Path) -> Located:
    file = read_yaml(path)
    if file.get("version") != FORMAT_VERSION:
        file.fail(f"it must have `version: {FORMAT_VERSION}`", "version")
    return file
