"""Results as plain values, and the first difference between two of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

_TOLERANCES = {"float16": 1e-2, "bfloat16": 4e-2}
_DEFAULT_TOLERANCE = 1e-4
_ENOUGH_DRAWS = 400


@dataclass
class Array:
    dtype: str
    data: np.ndarray


@dataclass(frozen=True)
class Strictness:
    values: bool = True
    random: bool = False
    tolerance: float | None = None


def leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from leaves(item)
    else:
        yield value


def difference(want: Any, got: Any, where: str, strictness: Strictness) -> str | None:
    if isinstance(want, dict) and isinstance(got, dict):
        if list(want) != list(got):
            return f"{where}: has {list(got)}, want {list(want)}"
        pairs = [(f"{where} {key}".strip(), want[key], got[key]) for key in want]
    elif isinstance(want, list) and isinstance(got, list):
        if len(want) != len(got):
            return f"{where}: length {len(got)}, want {len(want)}"
        pairs = [(f"{where}[{i}]", *pair) for i, pair in enumerate(zip(want, got))]
    elif isinstance(want, Array) and isinstance(got, Array):
        problem = _arrays(want, got, strictness)
        return problem and f"{where}: {problem}"
    else:
        is_same = type(want) is type(got) and want == got
        return None if is_same else f"{where}: {_brief(got)}, want {_brief(want)}"
    return next(filter(None, (difference(a, b, at, strictness) for at, a, b in pairs)), None)


def _brief(value: Any) -> str:
    return f"a {value.dtype} value" if isinstance(value, Array) else repr(value)[:80]


def _arrays(want: Array, got: Array, strictness: Strictness) -> str | None:
    if want.data.shape != got.data.shape:
        return f"shape {got.data.shape}, want {want.data.shape}"
    if want.dtype != got.dtype:
        return f"dtype {got.dtype}, want {want.dtype}"
    if not strictness.values:
        return None
    if strictness.random:
        return _distributions(want.data.astype(complex), got.data.astype(complex))
    if want.data.dtype.kind not in "fc":
        agrees = np.array_equal(want.data, got.data)
    else:
        share = strictness.tolerance or _TOLERANCES.get(want.dtype, _DEFAULT_TOLERANCE)
        scale = np.abs(want.data[np.isfinite(want.data)]).max(initial=0)
        agrees = np.allclose(got.data, want.data, 0, share * (scale + 0.05), equal_nan=True)
    shown = (np.array2string(a.data.ravel()[:6], precision=5) for a in (got, want))
    return None if agrees else "values {}, want {}".format(*shown)


def _distributions(want: np.ndarray, got: np.ndarray) -> str | None:
    if want.size < _ENOUGH_DRAWS:
        return None
    spread = want.std()
    if abs(got.mean() - want.mean()) > 7 * spread / want.size**0.5 + 1e-5:
        return f"mean {got.mean().real:.4g}, want {want.mean().real:.4g}"
    if abs(got.std() - spread) > 0.3 * spread + 1e-5:
        return f"deviation {got.std():.4g}, want {spread:.4g}"
    return None


def initial_difference(want: dict[str, Array], got: dict[str, Array]) -> str | None:
    """Between two fresh layers: the same keys and constants, and random weights of like spread."""
    if problem := difference(want, got, "state_dict", Strictness(values=False)):
        return problem
    for key, array in want.items():
        ours, theirs = got[key].data.astype(complex), array.data.astype(complex)
        if theirs.size > 1 and theirs.std() == 0 and not np.allclose(ours, theirs):
            return f"{key} starts at {ours.flat[0].real:.3g}, want {theirs.flat[0].real:.3g}"
        if theirs.size >= 16 and not theirs.std() / 2.5 <= ours.std() <= theirs.std() * 2.5:
            return f"{key} starts with deviation {ours.std():.3g}, want {theirs.std():.3g}"
    return None
