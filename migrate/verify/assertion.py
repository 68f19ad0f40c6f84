"""Checks inside tests. The frameworks' processes are kept from one test to the next."""

import atexit
import functools
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .check import Check
from .processes import Servers
from .result import AGREE, Result
from .runner import run_check
from .terminal import as_text


@functools.cache
def shared_servers() -> Servers:
    servers = Servers()
    atexit.register(servers.close)
    return servers


def require_agreement(check: Check) -> Result:
    __tracebackhide__ = True
    result = run_check(check, shared_servers())
    if result.verdict != AGREE:
        raise AssertionError(as_text(result))
    return result


def assert_parity(target: str, inputs: Iterable[Any], options: dict[str, Any]) -> Result:
    __tracebackhide__ = True
    base = Path(options.pop("base", "."))
    texts: dict[str, Any] = {
        n: str(value) if isinstance(value, Path) else value for n, value in options.items()
    }
    with tempfile.TemporaryDirectory(prefix="tomind-") as scratch:
        specs = _specs([inputs] if isinstance(inputs, str) else inputs, Path(scratch))
        return require_agreement(Check(target, inputs=specs, base=base, **texts))


def _specs(inputs: Iterable[Any], scratch: Path) -> list[str]:
    named = inputs.items() if isinstance(inputs, Mapping) else (("", item) for item in inputs)
    specs = []
    for at, (name, item) in enumerate(named):
        if hasattr(item, "__array__"):
            import numpy as np

            np.save(file := scratch / f"{at}.npy", np.asarray(item), allow_pickle=False)
            item = file
        text = str(item) if isinstance(item, str | Path) else repr(item)
        specs.append(f"{name}={text}" if name else text)
    return specs
