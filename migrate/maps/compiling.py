"""Which spellings compile under `ms.jit`, as `check-maps --jit` found them."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import yaml

from ..phrases import phrase
from .platforms import FORMAT_VERSION, read_versioned
from .table import BUNDLED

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
    support: Mapping[str, str]  # what to write for some that do not
    methods: Mapping[str, str]  # of a tensor, which leave the graph


@functools.cache
def load_record() -> Record:
    file = read_versioned(RECORD)
    return Record(*(frozenset(file.texts(key)) for key in vars(Record())))


@functools.cache
def load_advice() -> Advice:
    file = read_versioned(ADVICE)
    names = (frozenset(file.texts(key)) for key in ("compiles", "assigned_back"))
    texts = map(file.reasons, ("support", "methods"))
    reasons = ({name: phrase(text) for name, text in each.items()} for each in texts)
    return Advice(next(names), next(names), *reasons)


def support_compiles(name: str) -> bool:
    advice = load_advice()
    if name in advice.compiles or name in advice.assigned_back:
        return True
    return name.removesuffix("_") in load_record().support_compiles  # `add_` computes as `add`
