"""What code uses of ms_support."""

import re

from ...maps.entries import SUPPORT
from ..results import FileResult

_USED = re.compile(rf"\b{SUPPORT}\.(\w+)|from {SUPPORT} import (.*)".encode())


def names_used(results: list[FileResult]) -> set[str]:
    """With those of files that were converted earlier, and are passed through."""
    names = {name for result in results for name in result.support}
    for result in results if names else ():
        for attribute, imported in _USED.findall(result.source):
            names.update(re.findall(r"\w+", (attribute or imported).decode("latin-1")))
    return names
