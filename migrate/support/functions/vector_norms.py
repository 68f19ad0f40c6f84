"""Norms of vectors and the distances built on them, with a zero gradient at zero."""

import math
from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base.adapters import adapted, is_tracked
from ..base.dispatch import method
from ..base.dtypes import cast, category
from ..base.precision import in_single, in_single_on_accelerator
from ..base.shapes import axis, integers
from .arithmetic import sub
from .complex_numbers import imag, real
from .extremes import amax, amin
from .kernels import filled
from .matrices import broadcast, matmul, real_dtype, times, total

__all__ = ["cdist", "dist", "renorm", "vector_norm"]


@in_single_on_accelerator
def vector_norm(
    x: Tensor, ord: Any = 2, dim: Any = None, keepdim: bool = False, *, dtype: Any = None
) -> Tensor:
    x = cast(x, dtype)
    if category(x.dtype) < 2:
        raise RuntimeError(f"a norm needs a floating point or complex tensor, and got {x.dtype}")
    axes = [axis(d, x.ndim) for d in (() if dim is None else integers(dim))] or range(x.ndim)
    # Squares overflow in half precision.
    wide = cast(x, ms.float32) if x.itemsize < 4 else x
    return cast(_norm(wide, float(ord), axes, bool(keepdim)), real_dtype(x.dtype))


def _norm(x: Tensor, p: float, axes: Sequence[int], keepdim: bool) -> Tensor:
    if not x.size:
        return total(real(x), axes, keepdim)
    if x.is_complex():
        x = _power(ops.square(real(x)) + ops.square(imag(x)), 0.5)
    if p == 2:
        return _power(total(x * x, axes, keepdim), 0.5)
    x = x.abs()
    if p == 1 or not x.ndim and p:
        return total(x, axes, keepdim)
    if p == 0:
        return total(filled(ops.isnan(x), 1, ops.sign(x)), axes, keepdim)
    if math.isinf(p):
        return (amax if p > 0 else amin)(x, tuple(axes), keepdim)
    return _power(total(_power(x, p), axes, keepdim), 1 / p)


def _power(x: Tensor, exponent: float) -> Tensor:
    """`x ** exponent`, flat at zero, where the slope may be infinite."""
    zero = x == 0
    x = x.masked_fill(zero, 1.0)
    raised = x.sqrt() if exponent == 0.5 else x ** cast(exponent, x.dtype)
    return raised.masked_fill(zero, 0.0 if exponent > 0 else math.inf)


@method
@in_single_on_accelerator
def dist(input: Tensor, other: Tensor, p: Any = 2) -> Tensor:
    return vector_norm(sub(input, other), p)


def lengths_of(differences: Tensor, p: float) -> Tensor:
    """Along the last axis. In a distance, each largest difference takes the whole gradient."""
    lengths = vector_norm(differences, p, -1)
    if p != math.inf or not is_tracked(differences):
        return lengths
    sizes, lengths = differences.abs(), ops.stop_gradient(lengths)
    is_flat = (sizes != lengths.unsqueeze(-1)) | ops.isinf(sizes)
    return lengths + total(filled(is_flat, 0, sizes - ops.stop_gradient(sizes)), [-1])


@in_single
@adapted
def cdist(
    x1: Tensor,
    x2: Tensor,
    p: float = 2.0,
    compute_mode: str = "use_mm_for_euclid_dist_if_necessary",
) -> Tensor:
    if p < 0:
        raise RuntimeError("cdist only supports non-negative p values")
    large = max(x1.shape[-2], x2.shape[-2]) > 25
    by_product = {
        "use_mm_for_euclid_dist_if_necessary": large,
        "use_mm_for_euclid_dist": True,
        "donot_use_mm_for_euclid_dist": False,
    }[compute_mode]
    if p == 2 and by_product and x1.size and x2.size:
        lengths = (x1 * x1).sum(-1).unsqueeze(-1) + (x2 * x2).sum(-1).unsqueeze(-2)
        squared = lengths - 2 * matmul(x1, x2.swapaxes(-1, -2))
        return _power(squared.masked_fill(squared < 0, 0.0), 0.5)
    if not (x1.size and x2.size) or p not in (1, 2) or x1.dtype == ms.float64:
        return lengths_of(x1.unsqueeze(-2) - x2.unsqueeze(-3), p)
    batch = np.broadcast_shapes(x1.shape[:-2], x2.shape[:-2])
    x1, x2 = (broadcast(x, batch + x.shape[-2:]).reshape(-1, *x.shape[-2:]) for x in (x1, x2))
    return ops.cdist(x1, x2, float(p)).reshape(*batch, x1.shape[1], x2.shape[1])


@method
@in_single_on_accelerator
@adapted
def renorm(input: Tensor, p: Any, dim: int, maxnorm: Any) -> Tensor:
    others = [d for d in range(input.ndim) if d != axis(dim, input.ndim)]
    if not others:
        raise RuntimeError("renorm: input needs at least 2 dimensions")
    norms = vector_norm(input, p, others, True)
    limit = cast(maxnorm, norms.dtype)
    within = ~(norms > limit)
    margin = cast(1e-7, norms.dtype)
    return times(
        input, (limit / (norms.masked_fill(within, 1.0) + margin)).masked_fill(within, 1.0)
    )
