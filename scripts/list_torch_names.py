"""Write api_maps/torch_names.txt: what `hasattr` finds in each namespace that the tables know."""

import importlib
import pkgutil
import textwrap
import types

import torch

from tomind.maps.entries import MODULE, TENSOR
from tomind.maps.table import BUNDLED, load_table
from tomind.maps.torch_names import FILE


def find(name: str) -> object:
    try:
        return importlib.import_module(name)
    except ImportError:
        home, _, member = name.rpartition(".")
        return getattr(find(home), member, None) if home else None


def members_of(owner: object) -> list[str]:
    """A submodule that is there only once it is imported ends with a dot."""
    own = list(vars(owner)) if isinstance(owner, types.ModuleType) else dir(owner)
    files = (module.name for module in pkgutil.iter_modules(vars(owner).get("__path__", ())))
    names = [*own, *(f"{name}." for name in files if name not in own)]
    return [name for name in names if not name.startswith("__")]


def main() -> None:
    table = load_table()
    names = {name for name in table.prefixes if name.partition(".")[0] == "torch"}
    found = {name: find(name) for name in sorted(names)}
    for name in [name for name in found if getattr(table.namespaces.get(name), "same_as", None)]:
        members = vars(found[name]).values() if isinstance(found[name], types.ModuleType) else ()
        modules = (member for member in members if isinstance(member, types.ModuleType))
        found |= {m.__name__: m for m in modules if m.__name__.rpartition(".")[0] == name}
    found[MODULE] = torch.nn.Module()
    lines = [f"# Of torch {torch.__version__.partition('+')[0]}. By scripts/list_torch_names.py."]
    for name, owner in sorted(found.items()):
        if isinstance(owner, types.ModuleType) or name in (TENSOR, MODULE):
            wrapped = textwrap.wrap(" ".join(members_of(owner)), 98, break_long_words=False)
            lines += [name, *(f"  {line}" for line in wrapped)]
    (BUNDLED / FILE).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
