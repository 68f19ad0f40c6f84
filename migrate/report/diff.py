"""Unified diffs, in the bytes of the files themselves."""

import difflib
import io
import os
import re
from pathlib import PurePosixPath

from ..project.conversion import FileResult
from .review import Review

_NEEDS_QUOTES = re.compile(rb'[\x00-\x1f"\\]')


def unified_diff(result: FileResult) -> bytes:
    return _diff(result.path, *result.on_disk)


def as_patch(review: Review) -> bytes:
    """Turns the source folder into the output, the support package included.

    There are no `diff --git` lines: with them, git takes paths from the top of the repository,
    and skips the whole patch without a word when the source is a folder within one.
    """
    sources = {result.path for result in review.results}
    added = {path: data for path, data in review.generated.items() if path not in sources}
    return b"".join(
        [*map(unified_diff, review.results), *(_diff(p, None, added[p]) for p in sorted(added))]
    )


def _diff(path: PurePosixPath, before: bytes | None, after: bytes) -> bytes:
    if before == after:
        return b""
    # Only "\n" ends a line for git and patch.
    old, new = io.BytesIO(before or b"").readlines(), io.BytesIO(after).readlines()
    names = b"/dev/null" if before is None else _name("a", path), _name("b", path)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in difflib.diff_bytes(difflib.unified_diff, old, new, *names)
    )


def _name(side: str, path: PurePosixPath) -> bytes:
    name = os.fsencode(f"{side}/{path}")
    if _NEEDS_QUOTES.search(name):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda match: b"\\%03o" % match[0][0], name)
    return name + b"\t" if b" " in name else name
