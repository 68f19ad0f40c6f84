"""Bring the catalogues in line with the English texts: `python -m tomind.translating`."""

import ast
import dataclasses
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer
from babel.messages import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from . import language
from .choices import Language
from .cli import app
from .cli.speaking import described
from .explain.codes import account_of
from .explain.comparison import kind_in_words
from .findings import Code
from .maps.compiling import load_advice
from .maps.loader import CONDITIONS
from .maps.meanings import all_meanings
from .maps.table import load_table
from .phrases import FIELD, Phrase, count_templates
from .verify.wording import WORDS

_ROOT = Path(__file__).parent
_READERS = {".js": "javascript", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = {"phrase": (1,), "say": (1,), "joined": (1,)}
Template = str | tuple[str, str]  # a pair has a singular and a plural


def templates() -> dict[Template, str]:
    """Each with the first place that has it."""
    found: dict[Template, str] = {}
    for place, template in (*_of_source(), *_of_data()):
        if template:
            found.setdefault(template, place)
    return found


def _of_source() -> Iterator[tuple[str, Template]]:
    for file in sorted(_ROOT.rglob("*")):
        if file.suffix in (".py", *_READERS) and not file.is_relative_to(_ROOT / "support"):
            place = file.relative_to(_ROOT).as_posix()
            yield from ((place, text) for text in _arguments(file, _KEYWORDS))
            yield from ((place, count_templates(n)) for n in _arguments(file, {"counted": (2,)}))


def _arguments(file: Path, keywords: dict[str, Any]) -> list[str]:
    if file.suffix == ".py":  # Babel's reader gives up on a call that has an f-string anywhere
        calls = (
            node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)
        )
        named = ((call, keywords.get(ast.unparse(call.func))) for call in calls)
        given = (call.args[position[0] - 1] for call, position in named if position)
        return [str(node.value) for node in given if isinstance(node, ast.Constant)]
    options: Any = {"silent": "false"}
    found = extract(_READERS[file.suffix], io.BytesIO(file.read_bytes()), keywords, options=options)
    return [message for _, message, _, _ in found if isinstance(message, str)]


def _of_data() -> Iterator[tuple[str, str]]:
    meanings = all_meanings()
    yield from (("help", each.help) for each in described(typer.main.get_command(app)))
    for own in (meanings["anywhere"], *meanings["of"].values()):
        yield from (("maps/meanings.yaml", text) for text in own.values())
    holders = {
        "explain/codes.yaml": [(code.title, account_of(code)) for code in Code],
        "rewrite/conditions": [kind_in_words(kind) for kind in sorted(CONDITIONS)],
        "verify/wording.py": WORDS,
        "api_maps/platforms/graph_advice.yaml": load_advice(),
    }
    for place, holder in holders.items():
        yield from ((place, text) for text in _within(holder))
    for entry in load_table().entries.values():
        yield from ((f"api_maps/{Path(entry.file).name}", text) for text in _within(entry))


def _within(data: Any) -> Iterator[str]:
    if isinstance(data, Phrase):
        yield data.template
    elif dataclasses.is_dataclass(data):
        yield from _within(
            [getattr(data, f.name) for f in dataclasses.fields(data) if f.name != "base"]
        )
    elif isinstance(data, dict | list | tuple):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _within(item)


def faults(catalogue: Catalog) -> Iterator[str]:
    wanted = templates()
    known = {message.id: message for message in catalogue if message.id}
    yield from (f"stale: {template!r}" for template in known.keys() - wanted.keys())
    for template in wanted:
        message = known.get(template)
        english = template if isinstance(template, str) else template[0]
        text = language.translation_in(message) if message else ""
        if not text:
            yield f"missing: {english!r}"
        elif set(FIELD.findall(text)) != set(FIELD.findall(english)):
            yield f"other fields: {english!r}"


def updated(old: Catalog) -> bytes:
    """A text that was reworded starts anew, so that no translation outlives its original."""
    new = Catalog(old.locale, project="tomind", header_comment=old.header_comment, fuzzy=False)
    new.mime_headers = old.mime_headers
    for template, place in templates().items():
        earlier = old.get(template)
        text = earlier.string if earlier and earlier.id == template else None
        new.add(template, text, [(place, 0)]).flags.clear()
    file = io.BytesIO()
    write_po(file, new, width=0, include_lineno=False)
    return file.getvalue()


def main() -> None:
    for each in set(Language) - {Language.en}:
        file = language.catalogue_file(each)
        file.write_bytes(updated(language.catalogue(each)))
        language.catalogue.cache_clear()
        for fault in faults(language.catalogue(each)):
            print(f"{file.name}: {fault}")


if __name__ == "__main__":
    main()
