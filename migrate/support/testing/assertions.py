"""`torch.testing`'s comparisons."""

from collections.abc import Iterator, Mapping
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor

__all__ = ["assert_allclose", "assert_close", "assert_that", "check_that"]

# Relative and absolute tolerances. Other dtypes must be equal.
_CLOSE = {
    "float16": (1e-3, 1e-5),
    "bfloat16": (1.6e-2, 1e-5),
    "float32": (1.3e-6, 1e-5),
    "float64": (1e-7, 1e-7),
    "complex64": (1.3e-6, 1e-5),
    "complex128": (1e-7, 1e-7),
}
_ALLCLOSE = {"float16": (1e-3, 1e-3), "float32": (1e-4, 1e-5), "float64": (1e-5, 1e-8)}


def assert_that(condition: Any, message: str) -> None:
    if not condition:
        raise AssertionError(message)


def check_that(cond: Any, message: Any = None) -> None:
    if not cond:
        raise RuntimeError(message() if message else "Expected cond to be True, but got False.")


def _read(value: Any) -> tuple[np.ndarray, str]:
    """The values, and the name of their dtype."""
    if isinstance(value, Tensor) and value.dtype == ms.bfloat16:
        return value.astype(ms.float32).asnumpy(), "bfloat16"
    array = value.asnumpy() if isinstance(value, Tensor) else np.asarray(value)
    return array, array.dtype.name


def _pairs(actual: Any, expected: Any) -> Iterator[tuple[Any, Any]]:
    if not isinstance(expected, Mapping | list | tuple):
        yield actual, expected
        return
    keys = expected.keys() if isinstance(expected, Mapping) else range(len(expected))
    if keys != (actual.keys() if isinstance(actual, Mapping) else range(len(actual))):
        raise AssertionError("The containers do not have the same keys or length.")
    for key in keys:
        yield from _pairs(actual[key], expected[key])


def _differences(
    actual: Any, expected: Any, tolerance: Any, equal_nan: bool, checks: set[str]
) -> Iterator[str]:
    if actual is None or expected is None:
        if actual is not expected:
            yield f"None mismatch: {actual} is not {expected}"
        return
    are_tensors = isinstance(actual, Tensor), isinstance(expected, Tensor)
    if any(are_tensors) != all(are_tensors) or (
        "class" in checks and type(actual) is not type(expected)
    ):
        raise TypeError(f"No comparison pair handles {type(actual)} and {type(expected)}.")
    (got, got_dtype), (want, want_dtype) = _read(actual), _read(expected)
    if got.shape != want.shape:
        yield f"The shapes do not match: {got.shape} != {want.shape}."
    if "dtype" in checks and got_dtype != want_dtype:
        yield f"The dtypes do not match: {got_dtype} != {want_dtype}."
    if "stride" in checks and all(are_tensors) and actual.stride() != expected.stride():
        yield f"The strides do not match: {actual.stride()} != {expected.stride()}."
    rtol, atol = tolerance or _loosest(_CLOSE, got_dtype, want_dtype)
    if (wrong := ~np.isclose(got, want, rtol, atol, equal_nan)).any():
        gap = np.abs(got[wrong].astype(np.complex128) - want[wrong]).max()
        yield (
            f"Tensor-likes are not close! {wrong.sum()} of {want.size} elements differ, "
            f"by up to {gap} (rtol={rtol}, atol={atol})."
        )


def _loosest(table: dict[str, tuple[float, float]], *dtypes: str) -> tuple[float, ...]:
    return tuple(map(max, zip(*(table.get(dtype, (0, 0)) for dtype in dtypes))))


def assert_close(
    actual: Any,
    expected: Any,
    *,
    allow_subclasses: bool = True,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = False,
    check_device: bool = True,
    check_dtype: bool = True,
    check_layout: bool = True,
    check_stride: bool = False,
    msg: Any = None,
) -> None:
    if (rtol is None) != (atol is None):
        raise ValueError("Both 'rtol' and 'atol' must be either specified or omitted.")
    tolerance = None if rtol is None else (rtol, atol)
    asked = {"dtype": check_dtype, "stride": check_stride, "class": not allow_subclasses}
    checks = {name for name, is_asked in asked.items() if is_asked}
    for got, want in _pairs(actual, expected):
        if found := next(_differences(got, want, tolerance, equal_nan, checks), None):
            raise AssertionError(msg(found) if callable(msg) else msg or found)


def assert_allclose(
    actual: Any,
    expected: Any,
    rtol: float | None = None,
    atol: float | None = None,
    equal_nan: bool = True,
    msg: str = "",
) -> None:
    got, dtype = _read(actual)
    want = _read(expected)[0] if isinstance(expected, Tensor) else np.asarray(expected, got.dtype)
    if rtol is None and atol is None:
        rtol, atol = _loosest(_ALLCLOSE, dtype, want.dtype.name)
    assert_close(got, want, rtol=rtol, atol=atol, equal_nan=equal_nan, check_dtype=False, msg=msg)
