"""A summary in Markdown, short enough for the comment of a pull request."""

import re

from .review import Cause, Review, causes_of, counted
from .terminal import printable

_LIMIT = 60_000  # characters; GitHub takes 65,536
_PLACES_SHOWN, _NOTES_SHOWN = 10, 20
_CODE_OR_MARKUP = re.compile(r"(`[^`]+`)|[\\`*_\[\]<>&|~#$!]")


def as_markdown(review: Review) -> bytes:
    estimate = review.estimate
    text = (
        f"## Conversion of {_code(review.root.resolve().name)} to MindSpore\n\n"
        f"{estimate.changed_files:,} of {counted(estimate.files, 'file')} changed: "
        f"**{review.tally}**.\n{estimate}\n"
    )
    if review.dependencies:
        text += "\nConverted too, and not counted above:\n\n"
        text += "".join(f"- {_prose(str(each))}\n" for each in review.dependencies)
    causes = causes_of(review.findings)
    serious = [cause for cause in causes if cause.first.is_serious]
    notes = _notes(causes[len(serious) :])
    for number, cause in enumerate(serious):
        section = _section(review, cause)
        if len(text) + len(section) + len(notes) > _LIMIT:
            text += f"\nThe HTML report has {counted(len(serious) - number, 'more cause')}.\n"
            break
        text += section
    return (text + notes).encode()


def _section(review: Review, cause: Cause) -> str:
    first = cause.first
    lines = [f"\n### {first.code} {first.severity}: {_prose(cause.subject)}\n"]
    lines.append(f"{_prose(first.message)}.\n")
    if first.advice:
        lines.append(f"**What to do:** {_prose(first.advice)}.\n")
    lines.append(f"<details><summary>{cause.extent}</summary>\n")
    for finding in cause.findings[:_PLACES_SHOWN]:
        place = _code(f"{review.prefix / finding.path}:{review.position(finding)}")
        source = review.line(finding.path, finding.line).strip()[:120]
        lines.append(f"- {place} {_code(source)}" if source else f"- {place}")
    if len(cause.findings) > _PLACES_SHOWN:
        lines.append(f"- and {len(cause.findings) - _PLACES_SHOWN:,} more")
    return "\n".join([*lines, "\n</details>\n"])


def _notes(causes: list[Cause]) -> str:
    if not causes:
        return ""
    lines = [
        f"- {len(cause.findings):,} × {_code(cause.first.api)}: {_prose(cause.first.message)}\n"
        for cause in causes[:_NOTES_SHOWN]
    ]
    title = "The most frequent differences that the conversion made up for"
    return f"\n<details><summary>{title}</summary>\n\n{''.join(lines)}\n</details>\n"


def _code(text: str) -> str:
    longest = max(map(len, re.findall("`+", text)), default=0)
    fence, space = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{space}{printable(text)}{space}{fence}"


def _prose(text: str) -> str:
    """Its code spans are kept, and nothing else in it is markup."""
    return _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", printable(text))
