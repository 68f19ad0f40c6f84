"""Distributions on the real line that are shifted and stretched forms of one curve."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import draws, sampling
from ..base.random import stream
from ..functions.matrices import epsilon
from .distribution import ByQuantile
from .domains import constraints
from .utils import LOG_2PI, clamped, filled, full_like

__all__ = ["Cauchy", "Gumbel", "HalfCauchy", "HalfNormal", "Laplace", "Normal", "Uniform"]


class _LocationScale(ByQuantile):
    arg_constraints = {"loc": constraints.real, "scale": constraints.positive}
    support = constraints.real
    loc: Tensor
    scale: Tensor

    def __init__(self, loc: Any, scale: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, loc=loc, scale=scale)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    def _standard(self, value: Tensor) -> Tensor:
        return (self._observed(value) - self.loc) / self.scale


class Normal(_LocationScale):
    @property
    def stddev(self) -> Tensor:
        return self.scale

    @property
    def variance(self) -> Tensor:
        return self.scale.square()

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.loc + self._normal(self._extended_shape(sample_shape)) * self.scale

    def log_prob(self, value: Tensor) -> Tensor:
        return -(self._standard(value).square() + LOG_2PI) / 2 - self.scale.log()

    def cdf(self, value: Tensor) -> Tensor:
        return (1 + ops.erf(self._standard(value) / math.sqrt(2))) / 2

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc + self.scale * ops.erfinv(2 * value - 1) * math.sqrt(2)

    def entropy(self) -> Tensor:
        return self.scale.log() + (1 + LOG_2PI) / 2


class Cauchy(_LocationScale):
    @property
    def mean(self) -> Tensor:
        return full_like(self.loc, math.nan)

    @property
    def variance(self) -> Tensor:
        return full_like(self.loc, math.inf)

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._standard(value).square().log1p() - (self.scale * math.pi).log()

    def cdf(self, value: Tensor) -> Tensor:
        return ops.atan(self._standard(value)) / math.pi + 0.5

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        noise = draws.from_host(
            sampling.cauchy(stream(), self._extended_shape(sample_shape)), self._dtype
        )
        return self.loc + self.scale * noise

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc + self.scale * ops.tan((value - 0.5) * math.pi)

    def entropy(self) -> Tensor:
        return self.scale.log() + math.log(4 * math.pi)


class Laplace(_LocationScale):
    @property
    def variance(self) -> Tensor:
        return 2 * self.scale.square()

    def log_prob(self, value: Tensor) -> Tensor:
        return -self._standard(value).abs() - (2 * self.scale).log()

    def cdf(self, value: Tensor) -> Tensor:
        z = self._standard(value)
        return (1 - ops.sign(z) * (-z.abs()).expm1()) / 2

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        shape, low = self._extended_shape(sample_shape), epsilon(self._dtype) - 1
        return self._at(draws.uniform(shape, self._dtype, None, low, 1))

    def icdf(self, value: Tensor) -> Tensor:
        return self._at(2 * value - 1)

    def _at(self, centred: Tensor) -> Tensor:
        return self.loc - self.scale * ops.sign(centred) * (-centred.abs()).log1p()

    def entropy(self) -> Tensor:
        return 1 + (2 * self.scale).log()


class Gumbel(_LocationScale):
    @property
    def mean(self) -> Tensor:
        return self.loc + self.scale * np.euler_gamma

    @property
    def variance(self) -> Tensor:
        return (self.scale * math.pi).square() / 6

    def log_prob(self, value: Tensor) -> Tensor:
        z = self._standard(value)
        return -z - (-z).exp() - self.scale.log()

    def cdf(self, value: Tensor) -> Tensor:
        return (-(-self._standard(value)).exp()).exp()

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc - self.scale * (-value.log()).log()

    def entropy(self) -> Tensor:
        return self.scale.log() + (1 + np.euler_gamma)


class _Half(ByQuantile):
    """The absolute value of a distribution that is symmetric about zero."""

    arg_constraints = {"scale": constraints.positive}
    support = constraints.nonnegative
    scale: Tensor
    _whole: type[_LocationScale]

    def __init__(self, scale: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, scale=scale)

    @property
    def base_dist(self) -> _LocationScale:
        return self._whole(0, self.scale, validate_args=False)

    @property
    def mode(self) -> Tensor:
        return full_like(self.scale, 0)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.rsample(sample_shape).abs()

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._observed(value)
        return filled(self.base_dist.log_prob(value) + math.log(2), value < 0, -math.inf)

    def cdf(self, value: Tensor) -> Tensor:
        return 2 * self.base_dist.cdf(self._observed(value)) - 1

    def icdf(self, value: Tensor) -> Tensor:
        return self.base_dist.icdf((value + 1) / 2)

    def entropy(self) -> Tensor:
        return self.base_dist.entropy() - math.log(2)


class HalfNormal(_Half):
    _whole = Normal

    @property
    def mean(self) -> Tensor:
        return self.scale * math.sqrt(2 / math.pi)

    @property
    def variance(self) -> Tensor:
        return self.scale.square() * (1 - 2 / math.pi)


class HalfCauchy(_Half):
    _whole = Cauchy

    @property
    def mean(self) -> Tensor:
        return full_like(self.scale, math.inf)

    @property
    def variance(self) -> Tensor:
        return self.mean


class Uniform(ByQuantile):
    low: Tensor
    high: Tensor

    def __init__(self, low: Any, high: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, low=low, high=high)

    @constraints.dependent_property
    def arg_constraints(self) -> Any:
        return {"low": constraints.less_than(self.high), "high": constraints.greater_than(self.low)}

    @constraints.dependent_property
    def support(self) -> Any:
        return constraints.interval(self.low, self.high)

    @property
    def mean(self) -> Tensor:
        return (self.low + self.high) / 2

    @property
    def mode(self) -> Tensor:
        return full_like(self.low, math.nan)

    @property
    def variance(self) -> Tensor:
        return (self.high - self.low).square() / 12

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._observed(value)
        inside = (self.low <= value) & (value < self.high)
        return inside.astype(self._dtype).log() - self.entropy()

    def cdf(self, value: Tensor) -> Tensor:
        return clamped((self._observed(value) - self.low) / (self.high - self.low), 0, 1)

    def icdf(self, value: Tensor) -> Tensor:
        return self.low + value * (self.high - self.low)

    def entropy(self) -> Tensor:
        return (self.high - self.low).log()
