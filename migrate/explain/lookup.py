"""Find what a name that the user typed stands for, in either framework."""

import difflib
import re
from collections import defaultdict
from functools import cached_property

from ..maps.entries import ROOTS, SUPPORT, Api, Entry
from ..maps.table import Table
from .comparison import target_name
from .signatures import nearest_names

WRITTEN, NEAREST, LOOK_ALIKE = "written", "nearest", "look-alike"
_HOMES = (
    *("", "torch.", "torch.nn.", "torch.nn.functional.", "torch.Tensor.", "torch.nn.Module."),
    *("torch.optim.", "torch.optim.lr_scheduler.", "torch.utils.data.", "torchvision."),
)
_DOTTED = re.compile(rf"\b(?:{'|'.join(ROOTS)})(?:\.\w+)+")


def written_names(entry: Entry) -> list[str]:
    """Every name of MindSpore's or the support package's that the entry converts to."""
    names = []
    for case in entry.cases:
        names += [target_name(entry, t) for t in (case.target, case.method_target) if t]
        names += _DOTTED.findall(case.template or "")
    names += [f"{SUPPORT}.{entry.support}"] if entry.support else []
    return list(dict.fromkeys(names))


class Index:
    def __init__(self, table: Table) -> None:
        self.table = table

    def pytorch(self, name: str) -> list[Api]:
        """A short name may stand for several: `split` is a function and a method."""
        name = re.sub(r"^F\.", "torch.nn.functional.", name).lstrip(".")
        found: dict[Entry, Api] = {}
        for api in filter(None, (self.table.find(home + name) for home in _HOMES)):
            found.setdefault(api.entry, api)
        return list(found.values())

    def mindspore(self, name: str) -> tuple[str, list[tuple[str, Entry]]]:
        """The tables' spelling of the name, and the entries that mention it, each with how."""
        bare = re.sub(r"^(mindspore|ms)\.", "", name)
        for spelling in (bare, f"ms.{bare}", bare.removeprefix("nn."), f"ms_support.{name}"):
            if spelling in self.mentions:
                return spelling, self.mentions[spelling]
        return name, []

    @cached_property
    def mentions(self) -> dict[str, list[tuple[str, Entry]]]:
        found = defaultdict(list)
        for entry in self.table.entries.values():
            roles = {
                **dict.fromkeys(nearest_names(entry), NEAREST),
                **dict.fromkeys(entry.look_alikes, LOOK_ALIKE),
                **dict.fromkeys(written_names(entry), WRITTEN),
            }
            for name, role in roles.items():
                found[name.partition("(")[0]].append((role, entry))
        return dict(found)

    def near(self, name: str, count: int = 5) -> list[str]:
        """By the last part of the name, and among equals by the whole."""
        by_ending = defaultdict(list)
        for known in (*self.table.apis, *self.mentions):
            by_ending[known.rpartition(".")[2].lower()].append(known)
        ending = name.rpartition(".")[2].lower()
        endings = difflib.get_close_matches(ending, by_ending, count, 0.7)

        def likeness(known: str) -> float:
            own = difflib.SequenceMatcher(None, ending, known.rpartition(".")[2].lower()).ratio()
            return 2 * own + difflib.SequenceMatcher(None, name, known).ratio()

        found = [known for close in endings for known in by_ending[close]]
        return sorted(found, key=likeness, reverse=True)[:count]
