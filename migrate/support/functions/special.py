"""Error, gamma and entropy functions. SciPy stands in where MindSpore's kernel is inexact."""

import math
from typing import Any

import numpy as np
import scipy.special
from mindspore import Tensor, ops

from ..base.dispatch import method
from ..base.dtypes import cast
from ..base.graphs import traced
from ..base.precision import in_single_on_accelerator
from .kernels import Kernel, binary, filled, in_floats, on_host, unary, writing
from .transcendental import log1p

__all__ = [
    "digamma",
    "entr",
    "erf",
    "erfc",
    "erfcx",
    "erfinv",
    "erfinv_",
    "igamma",
    "igammac",
    "lgamma",
    "log_ndtr",
    "logit",
    "mvlgamma",
    "ndtr",
    "ndtri",
    "polygamma",
    "polygamma_method",
    "sinc",
    "xlog1py",
    "xlogy",
    "zeta",
]

_ROOT_PI, _ROOT_2 = math.sqrt(math.pi), math.sqrt(2)


def _constant(value: float, x: Tensor) -> Tensor:
    return cast(value, x.dtype)


def _polygamma(n: int) -> Kernel:
    def evaluate(x: np.ndarray) -> Any:
        if n == 0:
            return np.where(x == 0, np.copysign(np.inf, -x), _at_poles(x, scipy.special.psi(x)))
        return scipy.special.polygamma(n, x.astype(np.float64))

    return on_host(evaluate, lambda x: _polygamma(n + 1)(x))


def _at_poles(x: np.ndarray, values: np.ndarray) -> np.ndarray:
    return np.where((x < 0) & (x == np.floor(x)), np.nan, values)


@traced
def polygamma(n: int, input: Tensor) -> Tensor:
    if n < 0:
        raise RuntimeError("polygamma does not take a negative n")
    return in_floats(_polygamma(n), input)


@traced
def polygamma_method(input: Tensor, n: int) -> Tensor:
    """`Tensor.polygamma`, whose receiver comes before `n`."""
    return polygamma(n, input)


@method
def mvlgamma(input: Tensor, p: int) -> Tensor:
    def kernel(x: Tensor) -> Tensor:
        start = _constant(p * (p - 1) / 4 * math.log(math.pi), x)
        return sum((lgamma(x - step / 2) for step in range(p)), start)

    if p < 1:
        raise RuntimeError("p has to be at least 1")
    return in_floats(kernel, input)


@method
def logit(input: Tensor, eps: float | None = None) -> Tensor:
    def kernel(x: Tensor) -> Tensor:
        if eps is not None and eps >= 0:
            low, high = _constant(eps, x), 1 - _constant(eps, x)
            x = ops.where(x < low, low, ops.where(x > high, high, x))
        return ops.log(x / (1 - x))

    return in_floats(kernel, input)


def _sinc(x: Tensor) -> Tensor:
    zero = x == 0
    turn = filled(zero, 1, x) * _constant(math.pi, x)
    return filled(zero, 1, ops.sin(turn) / turn)


def _times_log(function: Any, logarithm: Kernel, shift: int) -> Kernel:
    def by_factor(x: Tensor, y: Tensor) -> Tensor:
        return filled((x == 0) & (y <= -shift), 0, logarithm(y))

    return on_host(function, by_factor, lambda x, y: x / (y + shift))


def _gamma_density(a: Tensor, x: Tensor) -> Tensor:
    return ops.exp((a - 1) * ops.log(x) - x - lgamma(a))


def _log_normal_density(x: Tensor) -> Tensor:
    return -ops.square(x) / 2 - _constant(math.log(_ROOT_2 * _ROOT_PI), x)


def _log_gamma(x: np.ndarray) -> Any:
    return np.where(np.isinf(x), np.inf, scipy.special.gammaln(x))


erf = unary("erf", ops.erf)
erfc = unary("erfc", ops.erfc)
erfcx: Kernel = unary(
    "erfcx", on_host(scipy.special.erfcx, lambda x: 2 * x * erfcx(x) - _constant(2 / _ROOT_PI, x))
)
erfinv: Kernel = in_single_on_accelerator(
    unary(
        "erfinv",
        on_host(
            scipy.special.erfinv,
            lambda x: ops.exp(ops.square(erfinv(x))) * _constant(_ROOT_PI / 2, x),
        ),
    )
)
ndtr = unary("ndtr", lambda x: ops.erfc(-x / _constant(_ROOT_2, x)) / 2)
ndtri: Kernel = unary(
    "ndtri", on_host(scipy.special.ndtri, lambda x: ops.exp(-_log_normal_density(ndtri(x))))
)
log_ndtr: Kernel = unary(
    "log_ndtr",
    on_host(scipy.special.log_ndtr, lambda x: ops.exp(_log_normal_density(x) - log_ndtr(x))),
)
digamma = unary("digamma", _polygamma(0))
lgamma = unary("lgamma", on_host(_log_gamma, digamma))
igamma = binary("igamma", on_host(scipy.special.gammainc, None, _gamma_density))
igammac = binary(
    "igammac", on_host(scipy.special.gammaincc, None, lambda a, x: -_gamma_density(a, x))
)
zeta: Kernel = binary("zeta", on_host(scipy.special.zeta, None, lambda s, q: -s * zeta(s + 1, q)))
entr = unary("entr", on_host(scipy.special.entr, lambda x: -1 - ops.log(x)))
xlogy = binary("xlogy", _times_log(scipy.special.xlogy, ops.log, 0))
xlog1py = binary("xlog1py", _times_log(scipy.special.xlog1py, log1p, 1))
sinc = unary("sinc", _sinc)

erfinv_ = writing(erfinv)
