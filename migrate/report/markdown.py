"""A summary in Markdown, short enough for the comment of a pull request."""

import re

from ..language import say, translated
from ..phrases import counted
from .review import Cause, Review, causes_of, heading
from .terminal import printable

_LIMIT = 60_000  # characters; GitHub takes 65,536
_PLACES_SHOWN, _NOTES_SHOWN = 10, 20
_CODE_OR_MARKUP = re.compile(r"(`[^`]+`)|[\\`*_\[\]<>&|~#$!]")


def as_markdown(review: Review) -> bytes:
    estimate = review.estimate
    title = say("Conversion of {name} to MindSpore", name=_code(review.root.resolve().name))
    outcome = say(
        "{changed:,} of {files} changed: {tally}.",
        changed=estimate.changed_files,
        files=counted(estimate.files, "file"),
        tally=f"**{translated(review.tally)}**",
    )
    text = f"## {title}\n\n{outcome}\n{translated(str(estimate))}\n"
    if review.dependencies:
        text += "\n" + say("Converted too, and not counted above:") + "\n\n"
        text += "".join(f"- {_prose(str(each))}\n" for each in review.dependencies)
    causes = causes_of(review.findings)
    serious = [cause for cause in causes if cause.first.is_serious]
    notes = _notes(causes[len(serious) :])
    for number, cause in enumerate(serious):
        section = _section(review, cause)
        if len(text) + len(section) + len(notes) > _LIMIT:
            rest = counted(len(serious) - number, "more cause")
            text += "\n" + say("The HTML report has {causes}.", causes=rest) + "\n"
            break
        text += section
    return (text + notes).encode()


def _section(review: Review, cause: Cause) -> str:
    first = cause.first
    lines = [f"\n### {heading(first)}: {_prose(cause.subject)}\n"]
    lines.append(say("{text}.", text=_prose(first.message)) + "\n")
    if first.advice:
        lines.append(say("**What to do:** {advice}.", advice=_prose(first.advice)) + "\n")
    lines.append(f"<details><summary>{translated(cause.extent)}</summary>\n")
    for finding in cause.findings[:_PLACES_SHOWN]:
        place = _code(f"{review.prefix / finding.path}:{review.position(finding)}")
        source = review.line(finding.path, finding.line).strip()[:120]
        lines.append(f"- {place} {_code(source)}" if source else f"- {place}")
    if len(cause.findings) > _PLACES_SHOWN:
        lines.append("- " + say("and {rest:,} more", rest=len(cause.findings) - _PLACES_SHOWN))
    return "\n".join([*lines, "\n</details>\n"])


def _notes(causes: list[Cause]) -> str:
    if not causes:
        return ""
    lines = [
        f"- {len(cause.findings):,} × {_code(cause.first.api)}: {_prose(cause.first.message)}\n"
        for cause in causes[:_NOTES_SHOWN]
    ]
    title = say("The main differences that the conversion made up for")
    return f"\n<details><summary>{title}</summary>\n\n{''.join(lines)}\n</details>\n"


def _code(text: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, space = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{space}{printable(text)}{space}{fence}"


def _prose(text: str) -> str:
    """Its code spans are kept, and nothing else in it is markup."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", printable(text))
