"""Covariance and correlation between the rows of a matrix."""

from mindspore import Tensor, ops

from ..base.adapters import adapted, adapted_promoting
from ..base.dispatch import method
from ..base.dtypes import cast, floating, promote_types
from ..base.precision import in_half
from .complex_numbers import real
from .matrices import conjugate_transpose, matmul, real_dtype, times, total

__all__ = ["corrcoef", "cov"]


@method
@adapted_promoting
def cov(
    input: Tensor,
    *,
    correction: int = 1,
    fweights: Tensor | None = None,
    aweights: Tensor | None = None,
) -> Tensor:
    if input.ndim > 2:
        raise RuntimeError("cov(): expected input to have two or fewer dimensions")
    x = floating(input if input.ndim == 2 else input.reshape(1, input.size))
    if aweights is not None:
        x = cast(x, promote_types(x.dtype, aweights.dtype))
    dtype = real_dtype(x.dtype)
    ones = ops.ones(x.shape[1], dtype)
    counts, trust = (
        ones if given is None else cast(given, dtype) for given in (fweights, aweights)
    )
    weights = counts * trust
    weight = total(weights, [0])
    centred = x - total(times(x, weights / weight), [1], True)
    freedom = weight - correction * total(weights * trust, [0]) / weight
    spread = matmul(centred, conjugate_transpose(times(centred, weights)))
    return times(spread, 1 / freedom.masked_fill(freedom < 0, 0.0)).squeeze()


@method
@in_half
@adapted
def corrcoef(input: Tensor) -> Tensor:
    covariance = cov(input)
    if not covariance.size:
        return covariance
    variances = real(covariance)
    if not covariance.ndim:
        return times(covariance, 1 / variances)
    scale = variances.diagonal().rsqrt()
    found = times(covariance, scale.unsqueeze(1) * scale)
    if found.is_complex():
        return ops.Complex()(_clipped(ops.real(found)), _clipped(ops.imag(found)))
    return _clipped(found)


def _clipped(x: Tensor) -> Tensor:
    # Unlike clamp, this keeps the NaN of a constant row.
    return x.masked_fill(x > 1, 1.0).masked_fill(x < -1, -1.0)
