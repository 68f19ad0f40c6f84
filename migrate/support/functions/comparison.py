"""Comparisons, tests of values, and logical and bitwise operations."""

from collections.abc import Callable
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast, promoted
from ..base.operators import invert
from .kernels import Kernel, array, binary, computed, from_array, on_host, unary, widened

__all__ = [
    "allclose",
    "bitwise_and",
    "bitwise_left_shift",
    "bitwise_not",
    "bitwise_or",
    "bitwise_right_shift",
    "bitwise_xor",
    "eq",
    "equal",
    "ge",
    "gt",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "isneginf",
    "isposinf",
    "le",
    "logical_and",
    "logical_not",
    "logical_or",
    "logical_xor",
    "lt",
    "ne",
]


def _tested(kernel: Kernel, *operands: Any) -> Tensor:
    """Operands are rounded to their common dtype first, so a float16 0.1 equals 0.1."""
    return kernel(*map(widened, promoted(*operands)))


def _value_test(kernel: Kernel, in_numpy: Callable[..., Any]) -> Kernel:
    return lambda x: kernel(x) if x.is_floating_point() else on_host(in_numpy)(x)


def truth(input: Any) -> Tensor:
    """Which elements are not zero."""
    input = cast(input, None)
    return input if input.dtype == ms.bool_ else ne(input, 0)


def _on_truths(kernel: Kernel, *operands: Any) -> Tensor:
    return kernel(*map(truth, operands))


@method
def equal(input: Tensor, other: Tensor) -> bool:
    return input.shape == other.shape and bool(eq(input, other).asnumpy().all())


@method
def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    left, right = map(array, promoted(input, other))
    return from_array(np.isclose(left, right, float(rtol), float(atol), equal_nan), ms.bool_)


@method
def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    return bool(isclose(input, other, rtol, atol, equal_nan).asnumpy().all())


@method
def bitwise_not(input: Tensor) -> Tensor:
    return invert(input)


eq = binary("eq", lambda x, y: (on_host(np.equal) if x.is_complex() else ops.eq)(x, y), _tested)
ne = binary("ne", lambda x, y: (on_host(np.not_equal) if x.is_complex() else ops.ne)(x, y), _tested)
gt = binary("gt", ops.gt, _tested)
ge = binary("ge", ops.ge, _tested)
lt = binary("lt", ops.less, _tested)
le = binary("le", ops.le, _tested)

isnan = unary("isnan", _value_test(ops.isnan, np.isnan), _tested)
isinf = unary("isinf", _value_test(ops.isinf, np.isinf), _tested)
isfinite = unary("isfinite", _value_test(ops.isfinite, np.isfinite), _tested)
isposinf = unary("isposinf", _value_test(lambda x: x == np.inf, np.isposinf), _tested)
isneginf = unary("isneginf", _value_test(lambda x: x == -np.inf, np.isneginf), _tested)

logical_not = unary("logical_not", ops.logical_not, _on_truths)
logical_and = binary("logical_and", ops.logical_and, _on_truths)
logical_or = binary("logical_or", ops.logical_or, _on_truths)
logical_xor = binary("logical_xor", ops.logical_xor, _on_truths)

bitwise_and = binary("bitwise_and", ops.bitwise_and, computed)
bitwise_or = binary("bitwise_or", ops.bitwise_or, computed)
bitwise_xor = binary("bitwise_xor", ops.bitwise_xor, computed)
bitwise_left_shift = binary("bitwise_left_shift", on_host(np.left_shift), computed)
bitwise_right_shift = binary("bitwise_right_shift", on_host(np.right_shift), computed)
