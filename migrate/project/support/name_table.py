"""The module of ms_support that finds a conversion by a name that is only known at run time."""

from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ...findings import UNSUPPORTED
from ...maps import torch_names
from ...maps.cache import Slot
from ...maps.entries import MODULE, SUPPORT, Api
from ...maps.table import REPLACED_PACKAGES, Table, is_replaced, load_table
from ...rewrite.options import Options
from ...rewrite.rules.members import is_unchanged
from ..caching import converter_state
from ..conversion import convert_sources

MODULE_NAME = "name_table"
_HEADER = f'''"""What each of PyTorch's names converts to. Written by `tomind convert`."""

import {", ".join(REPLACED_PACKAGES)}

CONVERTED = {{}}
'''


def generate(maps: tuple[Path, ...]) -> tuple[str, frozenset[str]]:
    """Its text, and the support names that it uses."""
    slot = Slot(f"name table {maps}", converter_state(maps))
    return slot.load_or_make(lambda: _generated(load_table(maps), maps))


def _generated(table: Table, maps: tuple[Path, ...]) -> tuple[str, frozenset[str]]:
    apis = sorted(filter(_is_listed, table.apis.values()), key=lambda api: api.name)
    # Most have a support name, and need not take the converter's time.
    named = {api.name: api.entry.support for api in apis if _is_plainly_supported(api)}
    source = _HEADER + "".join(_row(api.name, api.name) for api in apis if api.name not in named)
    path = PurePosixPath(f"{MODULE_NAME}.py")
    (result,) = convert_sources({path: source.encode()}, Options(maps=maps))
    lines = result.output.decode().splitlines(keepends=True)
    refused = {finding.api for finding in result.findings if finding.severity == UNSUPPORTED}
    reviews = {api.name: api.entry.review.text for api in apis if api.entry.review}
    spaces = (name for name in table.prefixes if is_replaced(name) and table.is_namespace(name))
    listings = dict.fromkeys(sorted(spaces), "") | {
        name: " ".join(member for member in members if not member.endswith("."))
        for name, members in torch_names.recorded().items()
    }
    tables: dict[str, Mapping[str, object]] = {
        "ATTRIBUTES": {api.name: True for api in apis if api.entry.kind == "attribute"},
        "REVIEW": {name: text for name, text in reviews.items() if name not in refused},
        "SAME_AS": {name: e.same_as for name, e in table.namespaces.items() if e.same_as},
        "MEMBERS": listings,
    }
    text = "".join(line for line in lines if not line.startswith("# tomind"))
    text += "".join(_row(name, f"{SUPPORT}.{support}") for name, support in named.items())
    text += "".join(f"\n{name} = {_display(rows)}\n" for name, rows in tables.items())
    return text, frozenset(
        {*result.support, *(str(name).partition(".")[0] for name in named.values())}
    )


def _row(name: str, value: str) -> str:
    return f'CONVERTED["{name}"] = lambda: {value}\n'


def _is_plainly_supported(api: Api) -> bool:
    is_special = api.in_place or api.entry.kind == "value" or api.name.startswith(f"{MODULE}.")
    return bool(api.entry.support) and not is_special


def _is_listed(api: Api) -> bool:
    return is_replaced(api.name) and not (api.is_member and is_unchanged(api))


def _display(rows: Mapping[str, object]) -> str:
    return "{\n" + "".join(f"    {key!r}: {value!r},\n" for key, value in rows.items()) + "}"
