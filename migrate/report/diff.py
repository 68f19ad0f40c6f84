"""Unified diffs, in the bytes of the files themselves."""

import difflib

from ..project.conversion import FileResult


def unified_diff(result: FileResult) -> bytes:
    before, after = (data.splitlines(keepends=True) for data in (result.source, result.output))
    path = str(result.path).encode()
    lines = difflib.diff_bytes(difflib.unified_diff, before, after, b"a/" + path, b"b/" + path)
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in lines
    )
