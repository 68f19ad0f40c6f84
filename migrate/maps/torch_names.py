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
    """What `hasattr` answers, or None where that is not on record."""
    name = f"{namespace}.{member}"
    if namespace in recorded() and not member.startswith("__"):
        return member in recorded()[namespace]
    return True if table.find(name) or table.is_namespace(name) else None


def is_absent(table: Table, name: str) -> bool:
    """Whether PyTorch surely lacks the name, and the tables do not make up for it."""
    if table.longest_match(name)[0] or name in table.prefixes:
        return False
    parts = name.split(".")
    steps = ((recorded().get(".".join(parts[:end])), parts[end]) for end in range(1, len(parts)))
    return any(
        members
        and not member.startswith("__")
        and members.keys().isdisjoint((member, f"{member}."))
        for members, member in steps
    )


def is_module(table: Table, name: str) -> bool:
    return table.is_namespace(name) or (name in recorded() and not table.find(name))
