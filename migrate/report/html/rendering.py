"""Fill a page's template. Escaping is on, and the page may run no script but its own."""

import base64
import hashlib
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from ... import language
from ...choices import Language
from ...language import say, translated
from ...phrases import counted

_TAGS = {Language.en: "en", Language.zh: "zh-Hans"}
_FOLDER = Path(__file__).with_name("templates")


def render(template: str, styles: list[str], scripts: list[str], **values: Any) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=translated,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters.update(prose=_prose, grouped="{:,}".format)
    environment.globals.update(counted=counted, say=say)
    script = _joined(["page.js", *scripts])
    page = environment.get_template(template).render(
        style=Markup(_joined(["page.css", *styles])),
        script=Markup(script),
        language=_TAGS[language.current()],
        words=_words_in(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )
    return page.encode(errors="replace")


def _words_in(script: str) -> dict[str, str]:
    """The translations that a page's script can ask for."""
    known = language.translations(language.current())
    return {
        template: text
        for template, text in known.items()
        if f'"{template}"' in script or template.startswith("{count:,} ")
    }


def _joined(names: list[str]) -> str:
    return "\n".join((_FOLDER / name).read_text("utf-8") for name in names)


def _prose(text: str) -> Markup:
    """A message, with what it has in backticks as code."""
    parts = re.split(r"`([^`]+)`", translated(text))
    return Markup("").join(
        Markup("<code>{}</code>").format(part) if number % 2 else part
        for number, part in enumerate(parts)
    )
