"""The signatures of MindSpore APIs that the tables only name, recorded from MindSpore itself."""

import functools
import inspect
import re
from pathlib import Path
from typing import Any

from ..maps.entries import Entry
from ..maps.table import Table

FILE = Path(__file__).with_name("signatures.txt")
_HEADER = "# MindSpore {}. Written by `python -m tomind.explain.reference --signatures`.\n"
_HOMES = {"torch": "ops", "torch.nn.functional": "ops", "torch.nn": "nn"}
_SPELLED = {"Cell": "nn.Cell", "initializer": "common.initializer", "ms": ""}


@functools.cache
def recorded() -> dict[str, str]:
    lines = FILE.read_text("utf-8").splitlines()
    return {line.partition("(")[0]: line for line in lines if not line.startswith("#")}


def with_signature(name: str) -> str:
    return recorded().get(name, name)


def nearest_names(entry: Entry) -> list[str]:
    """The entry's `counterpart`, or else MindSpore's namesake of an API that has no case."""
    if entry.counterpart:
        return [entry.counterpart]
    return [name for name in _namesakes(entry) if name in recorded()]


def _namesakes(entry: Entry) -> list[str]:
    home, _, short = entry.name.rpartition(".")
    name = f"{_HOMES.get(home)}.{short}"
    return [name] if home in _HOMES and not entry.cases and name not in entry.look_alikes else []


def installed_signature(name: str) -> str | None:
    import mindspore

    root, *path = name.split(".")
    try:
        steps = filter(None, [*_SPELLED.get(root, root).split("."), *path])
        api: Any = functools.reduce(getattr, steps, mindspore)
        signature = inspect.signature(api)
        if isinstance(api, type) and str(signature) == "(*args, **kwargs)":
            # Python 3.10 prefers a `__new__` to an `__init__` that is inherited from nearer by.
            signature = inspect.signature(functools.partial(api.__init__, None))  # type: ignore[misc]
    except (AttributeError, TypeError, ValueError):
        return None
    plain = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    text = str(signature.replace(parameters=plain, return_annotation=signature.empty))
    return name + re.sub(r"<[^<>]*>", "...", text)  # such a default prints its address


def record(table: Table) -> None:
    import mindspore

    names = {
        name
        for entry in table.entries.values()
        for name in (entry.counterpart, *entry.look_alikes, *_namesakes(entry))
    }
    found = filter(None, map(installed_signature, sorted(filter(None, names))))
    lines = [f"{line}\n" for line in found if not line.endswith("(*args, **kwargs)")]
    FILE.write_text(_HEADER.format(mindspore.__version__) + "".join(lines), "utf-8")
