"""Process-wide settings: backend flags, determinism, threads, printing and the version."""

import contextlib
import operator
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import mindspore as ms
import numpy as np

__all__ = [
    "Version",
    "backend_flags",
    "backend_flags_set",
    "get_deterministic_debug_mode",
    "get_num_interop_threads",
    "get_num_threads",
    "set_deterministic_debug_mode",
    "set_float32_matmul_precision",
    "set_num_interop_threads",
    "set_num_threads",
    "set_printoptions",
    "torch_version",
    "use_deterministic_algorithms",
]


def _set_once(setting: Callable[[Any], Any], value: Any) -> None:
    """MindSpore refuses to change these settings a second time."""
    with contextlib.suppress(RuntimeError):
        setting(value)


@dataclass
class _BackendFlags:
    """They keep what is assigned to them. Only determinism has a counterpart to reach."""

    enabled: bool = True
    benchmark: bool = False
    benchmark_limit: int | None = None
    deterministic: bool = False
    allow_tf32: bool = True
    matmul_allow_tf32: bool = False
    matmul_precision: str = "highest"
    fp32_precision: str = "none"
    reduced_precision_reduction: bool = True
    mkldnn_enabled: bool = True
    deterministic_algorithms: bool = False
    warn_only: bool = False
    compiler_option: Any = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("deterministic") and value:
            _set_once(ms.set_deterministic, True)
        super().__setattr__(name, value)


backend_flags = _BackendFlags()


@contextlib.contextmanager
def backend_flags_set(
    enabled: bool = False,
    benchmark: bool = False,
    benchmark_limit: int = 10,
    deterministic: bool = False,
    allow_tf32: bool = True,
    fp32_precision: str = "none",
    depthwise_kernel: str = "auto",
) -> Iterator[None]:
    before = dict(vars(backend_flags))
    backend_flags.enabled, backend_flags.allow_tf32 = enabled, allow_tf32
    backend_flags.benchmark, backend_flags.benchmark_limit = benchmark, benchmark_limit
    backend_flags.deterministic = deterministic
    try:
        yield
    finally:
        vars(backend_flags).update(before)


def set_float32_matmul_precision(precision: str) -> None:
    backend_flags.matmul_precision = precision
    backend_flags.matmul_allow_tf32 = precision != "highest"


def use_deterministic_algorithms(mode: bool, *, warn_only: bool = False) -> None:
    backend_flags.deterministic_algorithms, backend_flags.warn_only = mode, warn_only


def set_deterministic_debug_mode(debug_mode: int | str) -> None:
    if isinstance(debug_mode, str):
        debug_mode = ("default", "warn", "error").index(debug_mode)
    use_deterministic_algorithms(debug_mode > 0, warn_only=debug_mode == 1)


def get_deterministic_debug_mode() -> int:
    return 2 - backend_flags.warn_only if backend_flags.deterministic_algorithms else 0


_threads = dict.fromkeys(("operator", "dispatch"), os.cpu_count() or 1)


def set_num_threads(num: int, /) -> None:
    _set_once(ms.device_context.cpu.op_tuning.threads_num, int(num))
    _threads["operator"] = int(num)


def get_num_threads() -> int:
    return _threads["operator"]


def set_num_interop_threads(num: int, /) -> None:
    _set_once(ms.runtime.dispatch_threads_num, int(num))
    _threads["dispatch"] = int(num)


def get_num_interop_threads() -> int:
    return _threads["dispatch"]


_PRINT_PROFILES: dict[str | None, dict[str, Any]] = {
    "default": {"precision": 4, "threshold": 1000, "edgeitems": 3, "linewidth": 80},
    "short": {"precision": 2, "threshold": 1000, "edgeitems": 2, "linewidth": 80},
    "full": {"precision": 4, "threshold": np.inf, "edgeitems": 3, "linewidth": 80},
}


def set_printoptions(
    precision: int | None = None,
    threshold: float | None = None,
    edgeitems: int | None = None,
    linewidth: int | None = None,
    profile: str | None = None,
    sci_mode: bool | None = None,
) -> None:
    """MindSpore prints tensors through NumPy."""
    np.set_printoptions(**_PRINT_PROFILES.get(profile, {}))
    suppress = None if sci_mode is None else not sci_mode
    np.set_printoptions(precision, threshold, edgeitems, linewidth, suppress)  # type: ignore[arg-type]


def _release(version: Any) -> tuple[int, ...]:
    text = ".".join(map(str, version)) if isinstance(version, tuple) else str(version)
    numbers = re.match(r"[\d.]*", text)
    parts = [int(part) for part in numbers[0].split(".") if part] if numbers else []
    return (*parts, 0, 0, 0)[:3]


def _by_release(compare: Callable[[Any, Any], bool]) -> Any:
    return lambda self, other: compare(_release(self), _release(other))


class Version(str):
    """Compares with strings and tuples number by number, so that 2.13 is above 2.2."""

    __eq__, __ne__ = _by_release(operator.eq), _by_release(operator.ne)
    __lt__, __le__ = _by_release(operator.lt), _by_release(operator.le)
    __gt__, __ge__ = _by_release(operator.gt), _by_release(operator.ge)
    __hash__ = str.__hash__

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Saved as a NumPy string, which is on the allow-list of checkpoints."""
        return np.str_(str(self)).__reduce__()


# The release whose behaviour the conversion follows.
torch_version = Version("2.13.0")
