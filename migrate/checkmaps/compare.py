"""Results as plain values, and the differences between two of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

TOLERANCES = {"float16": 1e-2, "bfloat16": 4e-2}
_DEFAULT_TOLERANCE = 1e-4
_DOUBLE_TOLERANCE = 1e-10  # enough for the finite differences of `gradcheck`
_ENOUGH_DRAWS = 400
GRADIENTS, TRACKED = "gradient of", "requires_grad"


class Failure(NamedTuple):
    kind: str  # one of the tables' FAILURES
    text: str


@dataclass
class Array:
    dtype: str
    data: np.ndarray


@dataclass(frozen=True)
class Strictness:
    values: bool = True
    random: bool = False
    tolerance: float | None = None
    double: bool = False  # all floats that went in are float64


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


def differences(want: Any, got: Any, where: str, strictness: Strictness) -> Iterator[Failure]:
    if where == TRACKED:
        if want.data and not got.data:
            yield Failure("gradient", "the result does not require grad")
    elif isinstance(want, dict) and isinstance(got, dict):
        if list(want) != list(got):
            yield Failure("shape", f"{where}: has {list(got)}, want {list(want)}")
            return
        for key in want:
            yield from differences(want[key], got[key], f"{where} {key}".strip(), strictness)
    elif isinstance(want, list) and isinstance(got, list):
        if len(want) != len(got):
            yield Failure("shape", f"{where}: length {len(got)}, want {len(want)}")
            return
        for i, pair in enumerate(zip(want, got)):
            yield from differences(*pair, f"{where}[{i}]", strictness)
    elif isinstance(want, Array) and isinstance(got, Array):
        for kind, text in _arrays(want, got, strictness, where.startswith(GRADIENTS)):
            yield Failure(kind, f"{where}: {text}")
    elif type(want) is not type(got) or want != got:
        yield Failure("values", f"{where}: {_brief(got)}, want {_brief(want)}")


def _brief(value: Any) -> str:
    return f"a {value.dtype} value" if isinstance(value, Array) else repr(value)[:80]


def _arrays(
    want: Array, got: Array, strictness: Strictness, is_gradient: bool
) -> Iterator[Failure]:
    if want.data.shape != got.data.shape:
        yield Failure("shape", f"shape {got.data.shape}, want {want.data.shape}")
        return
    if want.dtype != got.dtype:
        yield Failure("dtype", f"dtype {got.dtype}, want {want.dtype}")
    if not strictness.values:
        return
    if strictness.random:
        if problem := _distributions(want.data.astype(complex), got.data.astype(complex)):
            yield Failure("values", problem)
        return
    judged: Any = ...
    if is_gradient:  # where PyTorch's is NaN, or neither is finite, there is no slope to agree on
        judged = ~np.isnan(want.data) & (np.isfinite(want.data) | np.isfinite(got.data))
    ours, theirs = got.data[judged], want.data[judged]
    narrowest = max(TOLERANCES.get(a.dtype, _DEFAULT_TOLERANCE) for a in (want, got))
    if not _agree(ours, theirs, max(strictness.tolerance or 0, narrowest)):
        shown = (np.array2string(a.data.ravel()[:6], precision=5) for a in (got, want))
        yield Failure("gradient" if is_gradient else "values", "values {}, want {}".format(*shown))
    elif strictness.double and want.dtype in ("float64", "complex128"):
        if not _agree(ours, theirs, strictness.tolerance or _DOUBLE_TOLERANCE):
            gap = np.nanmax(np.abs(ours - theirs))
            yield Failure("rounding", f"values are off by {gap:.1e}, too much for float64")


def _agree(ours: np.ndarray, theirs: np.ndarray, share: float) -> bool:
    if np.array_equal(ours, theirs):
        return True
    if theirs.dtype.kind not in "fc":
        return False
    scale = float(np.abs(theirs[np.isfinite(theirs)]).max(initial=0))
    return np.allclose(ours, theirs, 0, share * (scale + 0.05), equal_nan=True)


def _distributions(want: np.ndarray, got: np.ndarray) -> str | None:
    if want.size < _ENOUGH_DRAWS:
        return None
    spread = want.std()
    if abs(got.mean() - want.mean()) > 7 * spread / want.size**0.5 + 1e-5:
        return f"mean {got.mean().real:.4g}, want {want.mean().real:.4g}"
    if abs(got.std() - spread) > 0.3 * spread + 1e-5:
        return f"deviation {got.std():.4g}, want {spread:.4g}"
    return None


def initial_differences(want: dict[str, Array], got: dict[str, Array]) -> Iterator[Failure]:
    """Between two fresh layers: the same keys and constants, and random weights of like spread."""
    if found := list(differences(want, got, "state_dict", Strictness(values=False))):
        yield from found
        return
    for key, array in want.items():
        ours, theirs = got[key].data.astype(complex), array.data.astype(complex)
        if theirs.size > 1 and theirs.std() == 0 and not np.allclose(ours, theirs):
            text = f"{key} starts at {ours.flat[0].real:.3g}, want {theirs.flat[0].real:.3g}"
            yield Failure("values", text)
        if theirs.size >= 16 and not theirs.std() / 2.5 <= ours.std() <= theirs.std() * 2.5:
            text = f"{key} starts with deviation {ours.std():.3g}, want {theirs.std():.3g}"
            yield Failure("values", text)
