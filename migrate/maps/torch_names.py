"""The names that PyTorch has, whether or not the tables convert them."""

import functools

from .table import BUNDLED, Table

FILE = "torch_names.txt"


@functools.cache
def recorded() -> dict[str, dict[str, None]]:
    """The members of each namespace, in PyTorch's order."""
    found: dict[str, dict[str, None]] = {}
    members: dict[str, None] = {}
    for line in (BUNDLED / FILE).read_text("utf-8").splitlines()[1:]:
        if line.startswith(" "):
            members.update(dict.fromkeys(line.split()))
        else:
            members = found[line] = {}
    return found


def exists(table: Table, namespace: str, member: str) -> bool | None:
    """None where that is not on record."""
    name = f"{namespace}.{member}"
    if namespace in recorded() and not member.startswith("__"):
        return member in recorded()[namespace]
    return True if table.find(name) or table.is_namespace(name) else None
