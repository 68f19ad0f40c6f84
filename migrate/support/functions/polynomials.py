"""Orthogonal polynomials. As in PyTorch, they have no gradients."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import special

from .kernels import Kernel, in_floats, on_host

__all__ = [
    "chebyshev_polynomial_t",
    "chebyshev_polynomial_u",
    "chebyshev_polynomial_v",
    "chebyshev_polynomial_w",
    "hermite_polynomial_h",
    "hermite_polynomial_he",
    "laguerre_polynomial_l",
    "legendre_polynomial_p",
    "shifted_chebyshev_polynomial_t",
    "shifted_chebyshev_polynomial_u",
    "shifted_chebyshev_polynomial_v",
    "shifted_chebyshev_polynomial_w",
]


def _polynomial(evaluate: Callable[..., Any], shifted: bool = False) -> Kernel:
    def values(x: np.ndarray, n: np.ndarray) -> Any:
        x, degree = x.astype(np.float64), n.astype(np.int64)
        return np.where(degree < 0, 0, evaluate(degree.clip(0), 2 * x - 1 if shifted else x))

    return lambda input, n: in_floats(on_host(values), input, n)


def _third_kind(n: np.ndarray, x: np.ndarray) -> Any:
    return special.eval_chebyu(n, x) - special.eval_chebyu(n - 1, x)


def _fourth_kind(n: np.ndarray, x: np.ndarray) -> Any:
    return special.eval_chebyu(n, x) + special.eval_chebyu(n - 1, x)


chebyshev_polynomial_t = _polynomial(special.eval_chebyt)
chebyshev_polynomial_u = _polynomial(special.eval_chebyu)
chebyshev_polynomial_v = _polynomial(_third_kind)
chebyshev_polynomial_w = _polynomial(_fourth_kind)
shifted_chebyshev_polynomial_t = _polynomial(special.eval_chebyt, shifted=True)
shifted_chebyshev_polynomial_u = _polynomial(special.eval_chebyu, shifted=True)
shifted_chebyshev_polynomial_v = _polynomial(_third_kind, shifted=True)
shifted_chebyshev_polynomial_w = _polynomial(_fourth_kind, shifted=True)
hermite_polynomial_h = _polynomial(special.eval_hermite)
hermite_polynomial_he = _polynomial(special.eval_hermitenorm)
laguerre_polynomial_l = _polynomial(special.eval_laguerre)
legendre_polynomial_p = _polynomial(special.eval_legendre)
