"""Write api_maps/torch_names.txt: what `hasattr` finds in each namespace that the tables know."""

import importlib
import textwrap
import types

from tomind.maps.table import BUNDLED, load_table
from tomind.maps.torch_names import FILE


def find(name: str) -> object:
    try:
        return importlib.import_module(name)
    except ImportError:
        home, _, member = name.rpartition(".")
        return getattr(find(home), member, None) if home else None


def main() -> None:
    import torch

    table = load_table()
    names = sorted(filter(table.is_namespace, table.prefixes))
    found = {name: find(name) for name in names if name.partition(".")[0] == "torch"}
    lines = [f"# Of torch {torch.__version__.partition('+')[0]}. By scripts/list_torch_names.py."]
    for name, module in found.items():
        if isinstance(module, types.ModuleType):
            members = " ".join(member for member in vars(module) if not member.startswith("__"))
            wrapped = textwrap.wrap(members, 98, break_long_words=False)
            lines += [name, *(f"  {line}" for line in wrapped)]
    (BUNDLED / FILE).write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
