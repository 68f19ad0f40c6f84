"""`tomind explain`: a PyTorch API, a MindSpore API or a code, in the terminal."""

import re

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ..errors import UserError
from ..findings import Code
from ..maps.entries import Api, Entry
from ..maps.table import load_table
from ..rewrite.options import Options
from . import comparison
from .codes import account_of
from .examples import Example, convert_body, example_for
from .lookup import LOOK_ALIKE, NEAREST, WRITTEN, Index
from .signatures import with_signature

EXAMPLE_PARAMETERS = "x: torch.Tensor, other"
_ROLES = {WRITTEN: "Written for", NEAREST: "MindSpore's nearest to", LOOK_ALIKE: "Not the same as"}


def run(name: str, options: Options) -> None:
    name = name.strip().partition("(")[0]
    explainer = _Explainer(options)
    if re.fullmatch(r"(?i)TM\d*", name):
        explainer.codes(name.upper())
    else:
        explainer.name(name)


class _Explainer:
    def __init__(self, options: Options) -> None:
        self.options = options
        self.console = Console(highlight=False)

    def codes(self, prefix: str) -> None:
        codes = [code for code in Code if code.label.startswith(prefix)]
        if not codes:
            raise UserError(f"{prefix}: there is no such code; `tomind explain TM` lists them")
        for code in codes:
            label = f"{code.label} {code.severity}"
            self.console.print(Text.assemble((label, "bold"), f": {code.title}"))
        if len(codes) == 1:
            account = account_of(codes[0])
            self.console.print(Text(f"\n{account.text}"))
            if account.example:
                self._example(convert_body(account.example, EXAMPLE_PARAMETERS, self.options))
            self._section("To settle it", f"# tomind: ignore[{codes[0].label}]")

    def name(self, name: str) -> None:
        index = Index(load_table(self.options.maps))
        spelling, mentions = index.mindspore(name)
        if apis := index.pytorch(name):
            self._api(apis[0])
            others = [api.name for api in apis[1:]]
            if mentions and spelling.startswith("nn."):
                others.append(f"mindspore.{spelling}")
            self._section("See also", *others)
        elif mentions:
            self._mindspore(spelling, mentions)
        elif entry := index.table.refusal_for(name) or index.table.refusal_for(f"torch.{name}"):
            self.console.print(Text(name, "bold"))
            self._section(f"Not converted, as part of {entry.name}", entry.unsupported)
            self._section("Near names", *index.near(name))
        elif index.table.is_namespace(name):
            members = sorted(api.short_name for api in index.table.members_of(name))
            self.console.print(Text(name, "bold"))
            self._section("The tables have", ", ".join(members) or "only its submodules")
        else:
            near = index.near(name)
            hint = f"; did you mean {', '.join(near)}?" if near else ""
            raise UserError(f"{name}: the tables have no such API{hint}")

    def _mindspore(self, name: str, mentions: list[tuple[str, Entry]]) -> None:
        self.console.print(Text(with_signature(name), "bold"))
        for wanted, title in _ROLES.items():
            entries = [entry for role, entry in mentions if role == wanted]
            reasons = (entry.look_alikes.get(name) for entry in entries)
            lines = [f"{e.name}: {why}" if why else e.name for e, why in zip(entries, reasons)]
            self._section(title, *lines)
        short = name.rpartition(".")[2].lower()
        _, entry = max(mentions, key=lambda each: each[1].name.lower().endswith(f".{short}"))
        self.console.print()
        self._api(Api(entry.name, entry))

    def _api(self, api: Api) -> None:
        entry = api.entry
        if api.name != entry.name:
            form = "the in-place form" if api.in_place else "another spelling"
            self.console.print(Text.assemble((api.name, "bold"), f" is {form} of"))
        self.console.print(Text(comparison.signature_of(entry), "bold"))
        self._section("How they differ", entry.note)
        self._section("To review", entry.review)
        self._section("Not converted", entry.unsupported)
        self._spellings(entry)
        self._section("MindSpore's nearest", *comparison.nearest(entry))
        self._section("Avoid", *(f"{name}: {why}" for name, why in comparison.look_alikes(entry)))
        edges = (f"{edge}: {record.why}" for edge, record in entry.differs.items())
        self._section("Inputs on which the results differ", *edges)
        if example := example_for(api, self.options):
            self._example(example)

    def _spellings(self, entry: Entry) -> None:
        shown: set[str] = set()  # an argument is described once
        messages = [(case.note, case.review, case.unsupported) for case in entry.cases] + [()]
        for spelling, texts in zip(comparison.spellings(entry), messages):
            rows = [row for row in spelling.rows if row.change or row.pytorch not in shown]
            rows = [row for row in rows if str(row) not in shown]
            shown |= {text for row in rows for text in (row.pytorch, str(row))}
            is_new = spelling.pytorch not in (comparison.signature_of(entry), *shown)
            shown.add(spelling.pytorch)
            self._section(
                f"Becomes, {spelling.when}" if spelling.when else "Becomes",
                f"from {spelling.pytorch}" if is_new else "",
                Text(spelling.mindspore, "green"),
                *texts,
                _grid(rows) if rows else "",
            )

    def _example(self, example: Example) -> None:
        self._section("Example", Text(example.before, "red"))
        self._section("Converted", Text(example.after, "green"))

    def _section(self, title: str, *parts: RenderableType) -> None:
        if any(parts):
            self.console.print(Text(f"\n{title}", "bold cyan"))
        for part in filter(None, parts):
            part = Text(part) if isinstance(part, str) else part
            self.console.print(Padding(part, (0, 0, 0, 2), expand=False))


def _grid(rows: list[comparison.Row]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    is_alike = all(row.pytorch == row.mindspore for row in rows)
    for heading in ("Argument", "Meaning") if is_alike else ("PyTorch", "Converted", "Meaning"):
        grid.add_column(heading, overflow="fold")
    for row in rows:
        parts = Text(row.meaning), Text(row.change, "yellow")
        names = [row.pytorch] if is_alike else [row.pytorch, row.mindspore]
        grid.add_row(*map(Text, names), Text("; ").join(filter(None, parts)))
    return grid
