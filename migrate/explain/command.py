"""`tomind explain`: a PyTorch API, a MindSpore API or a code, in the terminal."""

import re

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text

from ..errors import UserError
from ..findings import SEVERITY_WORDS, Code
from ..language import say, translated
from ..maps.entries import Api, Case, Entry
from ..maps.table import load_table
from ..phrases import joined, labelled, phrase
from ..rewrite.options import Options
from . import comparison
from .codes import account_of
from .examples import Example, convert_body, example_for
from .lookup import LOOK_ALIKE, NEAREST, WRITTEN, Index
from .signatures import with_signature

EXAMPLE_PARAMETERS = "x: torch.Tensor, other"
_ROLES = {
    WRITTEN: phrase("Written for"),
    NEAREST: phrase("MindSpore's nearest to"),
    LOOK_ALIKE: phrase("Not the same as"),
}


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
            raise UserError(
                phrase(
                    "{prefix}: there is no such code; `tomind explain TM` lists them", prefix=prefix
                )
            )
        for code in codes:
            label = f"{code.label} {translated(SEVERITY_WORDS[code.severity])}"
            self.console.print(Text.assemble((label, "bold"), f": {translated(code.title)}"))
        if len(codes) == 1:
            account = account_of(codes[0])
            self.console.print(Text(f"\n{translated(account.text)}"))
            if account.example:
                self._example(convert_body(account.example, EXAMPLE_PARAMETERS, self.options))
            self._section(phrase("To settle it"), f"# tomind: ignore[{codes[0].label}]")

    def name(self, name: str) -> None:
        index = Index(load_table(self.options.maps))
        spelling, mentions = index.mindspore(name)
        if apis := index.pytorch(name):
            self._api(apis[0])
            others = [api.name for api in apis[1:]]
            if mentions and spelling.startswith("nn."):
                others.append(f"mindspore.{spelling}")
            self._section(phrase("See also"), *others)
        elif mentions:
            self._mindspore(spelling, mentions)
        elif entry := index.table.refusal_for(name) or index.table.refusal_for(f"torch.{name}"):
            self.console.print(Text(name, "bold"))
            self._section(
                phrase("Not converted, as part of {name}", name=entry.name), *_texts(entry)
            )
            self._section(phrase("Near names"), *index.near(name))
        elif index.table.is_namespace(name):
            members = sorted(api.short_name for api in index.table.members_of(name))
            self.console.print(Text(name, "bold"))
            self._section(
                phrase("The tables have"), ", ".join(members) or phrase("only its submodules")
            )
        else:
            near = index.near(name)
            hint = phrase("; did you mean {names}?", names=", ".join(near)) if near else ""
            raise UserError(
                phrase("{name}: the tables have no such API{hint}", name=name, hint=hint)
            )

    def _mindspore(self, name: str, mentions: list[tuple[str, Entry]]) -> None:
        self.console.print(Text(with_signature(name), "bold"))
        for wanted, title in _ROLES.items():
            entries = [entry for role, entry in mentions if role == wanted]
            reasons = (entry.look_alikes.get(name) for entry in entries)
            lines = [labelled(e.name, why or "") for e, why in zip(entries, reasons)]
            self._section(title, *lines)
        short = name.rpartition(".")[2].lower()
        _, entry = max(mentions, key=lambda each: each[1].name.lower().endswith(f".{short}"))
        self.console.print()
        self._api(Api(entry.name, entry))

    def _api(self, api: Api) -> None:
        entry = api.entry
        if api.name != entry.name:
            form = (
                say(" is the in-place form of") if api.in_place else say(" is another spelling of")
            )
            self.console.print(Text.assemble((api.name, "bold"), form))
        self.console.print(Text(comparison.signature_of(entry), "bold"))
        self._section(phrase("How they differ"), *(note.text for note in entry.notes))
        self._section(phrase("To review"), entry.review.text if entry.review else "")
        self._section(phrase("Not converted"), entry.unsupported.text if entry.unsupported else "")
        self._spellings(entry)
        self._section(phrase("MindSpore's nearest"), *comparison.nearest(entry))
        self._section(
            phrase("Avoid"), *(labelled(name, why) for name, why in comparison.look_alikes(entry))
        )
        edges = (labelled(edge, record.why) for edge, record in entry.differs.items())
        self._section(phrase("Inputs on which the results differ"), *edges)
        if example := example_for(api, self.options):
            self._example(example)

    def _spellings(self, entry: Entry) -> None:
        shown: set[str] = set()  # an argument is described once
        messages = [*map(_texts, entry.cases), []]
        for spelling, texts in zip(comparison.spellings(entry), messages):
            rows = [row for row in spelling.rows if row.change or row.pytorch not in shown]
            rows = [row for row in rows if str(row) not in shown]
            shown |= {text for row in rows for text in (row.pytorch, str(row))}
            is_new = spelling.pytorch not in (comparison.signature_of(entry), *shown)
            shown.add(spelling.pytorch)
            self._section(
                joined("{first}, {second}", (phrase("Becomes"), spelling.when)),
                phrase("from {call}", call=spelling.pytorch) if is_new else "",
                Text(spelling.mindspore, "green"),
                *texts,
                _grid(rows) if rows else "",
            )

    def _example(self, example: Example) -> None:
        self._section(phrase("Example"), Text(example.before, "red"))
        self._section(phrase("Converted"), Text(example.after, "green"))

    def _section(self, title: str, *parts: RenderableType) -> None:
        if any(parts):
            self.console.print(Text(f"\n{translated(title)}", "bold cyan"))
        for part in filter(None, parts):
            part = Text(translated(part)) if isinstance(part, str) else part
            self.console.print(Padding(part, (0, 0, 0, 2), expand=False))


def _texts(said: Entry | Case) -> list[str]:
    return [each.text for each in (*said.notes, said.review, said.unsupported) if each]


def _grid(rows: list[comparison.Row]) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    is_alike = all(row.pytorch == row.mindspore for row in rows)
    sides = [say("Argument")] if is_alike else ["PyTorch", say("Converted")]
    for heading in (*sides, say("Meaning")):
        grid.add_column(heading, overflow="fold")
    for row in rows:
        parts = Text(translated(row.meaning)), Text(translated(row.change), "yellow")
        names = [row.pytorch] if is_alike else [row.pytorch, row.mindspore]
        grid.add_row(*map(Text, names), Text("; ").join(filter(None, parts)))
    return grid
