"""Write api_maps/platforms/documented.yaml from the docstrings of the installed MindSpore.

    python scripts/update_platforms.py

Then run tests/maps/test_platforms.py, which tries observed.yaml on the new release.
"""

import functools
import importlib
import re
from collections.abc import Iterator
from typing import Any

import mindspore

from tomind.maps.platforms import DEVICES, DOCUMENTED, FORMAT_VERSION

NAMESPACES = """
    mindspore mindspore.Tensor mindspore.ops mindspore.nn mindspore.mint mindspore.mint.nn
    mindspore.mint.nn.functional mindspore.mint.linalg mindspore.mint.special
    mindspore.mint.distributed mindspore.numpy mindspore.scipy.linalg mindspore.runtime
    """.split()
_PLATFORMS = re.compile(r"Supported Platforms:\s*(.*)")
_REFERRAL = re.compile(
    r"^\s*(?:For details, please refer to|Alias for) :\w+:`(mindspore\.[\w.]+)`", re.MULTILINE
)
_OVERLOAD = re.compile(r"^\s*\.\. (?:method|function)::", re.MULTILINE)


def _member(owner: Any, name: str) -> Any:
    return getattr(owner, name, None)


def resolved(name: str) -> Any:
    return functools.reduce(_member, name.split(".")[1:], mindspore)


def devices_of(name: str, seen: tuple[str, ...] = ()) -> set[str]:
    """Those that any overload is documented for. Empty if the docstring names none."""
    text, found = resolved(name).__doc__, set()
    for overload in _OVERLOAD.split(text) if isinstance(text, str) else ():
        if lines := _PLATFORMS.findall(overload):
            found |= {device for device in DEVICES if device in " ".join(lines).lower()}
        elif (other := _REFERRAL.search(overload)) and other[1] not in seen:
            found |= devices_of(other[1], (*seen, name))
    return found


def limited_apis() -> Iterator[tuple[str, list[str]]]:
    for namespace in NAMESPACES:
        owner = resolved(namespace) or importlib.import_module(namespace)
        for name in (f"{namespace}.{member}" for member in dir(owner) if member[0] != "_"):
            if 0 < len(devices := devices_of(name)) < len(DEVICES):
                yield name, [device for device in DEVICES if device in devices]


def table_text() -> str:
    lines = [
        "# Written by scripts/update_platforms.py. The APIs whose docstrings omit a device.",
        f"version: {FORMAT_VERSION}",
        f'mindspore: "{mindspore.__version__}"',
        "apis:",
        *(f"  {name}: [{', '.join(devices)}]" for name, devices in limited_apis()),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    DOCUMENTED.write_text(table_text(), "utf-8")
