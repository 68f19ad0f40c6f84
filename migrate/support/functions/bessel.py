"""Bessel and Airy functions. As in PyTorch, only i0, i1 and their scaled forms have gradients."""

import scipy.special
from mindspore import Tensor, ops

from .kernels import Kernel, filled, on_host, unary

__all__ = [
    "airy_ai",
    "bessel_j0",
    "bessel_j1",
    "bessel_y0",
    "bessel_y1",
    "i0",
    "i0e",
    "i1",
    "i1e",
    "modified_bessel_k0",
    "modified_bessel_k1",
    "scaled_modified_bessel_k0",
    "scaled_modified_bessel_k1",
    "spherical_bessel_j0",
]


def _over(values: Tensor, x: Tensor) -> Tensor:
    """i1(x) / x, whose limit at zero is one half."""
    return filled(x == 0, 0.5, values / filled(x == 0, 1, x))


def _plain(name: str, function: Kernel) -> Kernel:
    return unary(name, on_host(function))


i0: Kernel = unary("i0", on_host(scipy.special.i0, lambda x: i1(x)))
i1: Kernel = unary("i1", on_host(scipy.special.i1, lambda x: i0(x) - _over(i1(x), x)))
i0e: Kernel = unary("i0e", on_host(scipy.special.i0e, lambda x: i1e(x) - ops.sign(x) * i0e(x)))
i1e: Kernel = unary(
    "i1e", on_host(scipy.special.i1e, lambda x: i0e(x) - _over(i1e(x), x) - ops.sign(x) * i1e(x))
)
airy_ai = _plain("airy_ai", lambda x: scipy.special.airy(x)[0])
bessel_j0 = _plain("bessel_j0", scipy.special.j0)
bessel_j1 = _plain("bessel_j1", scipy.special.j1)
bessel_y0 = _plain("bessel_y0", scipy.special.y0)
bessel_y1 = _plain("bessel_y1", scipy.special.y1)
modified_bessel_k0 = _plain("modified_bessel_k0", scipy.special.k0)
modified_bessel_k1 = _plain("modified_bessel_k1", scipy.special.k1)
scaled_modified_bessel_k0 = _plain("scaled_modified_bessel_k0", scipy.special.k0e)
scaled_modified_bessel_k1 = _plain("scaled_modified_bessel_k1", scipy.special.k1e)
spherical_bessel_j0 = _plain("spherical_bessel_j0", lambda x: scipy.special.spherical_jn(0, abs(x)))
