"""How much of the installed PyTorch the tables convert."""

import inspect

from ..maps.table import Table
from .installed import find

_NAMESPACES = """
    torch torch.Tensor torch.nn torch.nn.functional torch.nn.init torch.nn.utils torch.linalg
    torch.fft torch.special torch.distributions torch.optim torch.optim.lr_scheduler
    torch.utils.data
    """.split()


def coverage_lines(table: Table) -> list[str]:
    lines = [f"{'Documented in':<26}{'APIs':>6}{'convert':>9}{'flagged':>9}{'no entry':>10}"]
    for namespace in _NAMESPACES:
        names = documented_in(namespace)
        entries = [api.entry if (api := table.find(name)) else None for name in names]
        converted = sum(bool(entry and (entry.cases or entry.support)) for entry in entries)
        missing = sum(not (e or table.refusal_for(name)) for name, e in zip(names, entries))
        flagged = len(names) - converted - missing
        lines.append(f"{namespace:<26}{len(names):>6}{converted:>9}{flagged:>9}{missing:>10}")
    return lines


def documented_in(namespace: str) -> list[str]:
    """Its public functions and classes that have a docstring, and are PyTorch's own."""
    owner = find(namespace)
    members = ((name, getattr(owner, name, None)) for name in dir(owner) if name[0] != "_")
    return [
        f"{namespace}.{name}"
        for name, member in members
        if (inspect.isroutine(member) or inspect.isclass(member)) and member.__doc__
        if (getattr(member, "__module__", None) or "torch").startswith("torch")
    ]
