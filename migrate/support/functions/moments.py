"""Variance and standard deviation, which PyTorch divides by n - 1 unless told otherwise."""

from typing import Any

from mindspore import Tensor, ops

from ..base.dtypes import cast
from .kernels import computed, filled, named
from .reductions import count_of, mean, sum

__all__ = ["std", "std_mean", "var", "var_mean"]


def _variance(x: Tensor, dim: Any, keepdim: bool, correction: float) -> Tensor:
    if x.is_complex():
        real, imag = (_variance(part(x), dim, keepdim, correction) for part in (ops.real, ops.imag))
        return real + imag
    squares = sum(ops.square(x - mean(x, dim, True)), dim, keepdim)
    return squares / cast(max(count_of(x, dim) - correction, 0), x.dtype)


def _deviation(x: Tensor, dim: Any, keepdim: bool, correction: float) -> Tensor:
    # Constant data has a gradient of zero in PyTorch; the root alone would give NaN.
    variance = _variance(x, dim, keepdim, correction)
    constant = variance == 0
    return filled(constant, 0, ops.sqrt(filled(constant, 1, variance)))


def _spread(measure: Any, with_mean: bool = False) -> Any:
    def spread(
        input: Tensor,
        dim: Any = None,
        unbiased: bool | None = None,
        keepdim: bool = False,
        *,
        correction: float | None = None,
    ) -> Any:
        if isinstance(dim, bool):  # the overload without `dim`
            dim, unbiased = None, dim
        if correction is None:
            correction = 1 if unbiased is None else int(unbiased)
        found = computed(lambda x: measure(x, dim, keepdim, correction), input)
        return (found, mean(input, dim, keepdim)) if with_mean else found

    return spread


var = named("var", _spread(_variance))
std = named("std", _spread(_deviation))
var_mean = named("var_mean", _spread(_variance, with_mean=True))
std_mean = named("std_mean", _spread(_deviation, with_mean=True))
