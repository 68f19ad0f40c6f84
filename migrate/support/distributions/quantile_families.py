"""Skewed distributions whose CDF has a closed inverse, and the von Mises distribution."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.draws import from_host, on_host
from ..base.random import stream
from .distribution import ByQuantile, Parametric
from .domains import constraints
from .utils import LOG_2PI, clamped, filled, full_like, log_beta

__all__ = ["Exponential", "GeneralizedPareto", "Kumaraswamy", "Pareto", "VonMises", "Weibull"]


class Exponential(ByQuantile):
    arg_constraints = {"rate": constraints.positive}
    support = constraints.nonnegative
    rate: Tensor

    def __init__(self, rate: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, rate=rate)

    @property
    def mean(self) -> Tensor:
        return 1 / self.rate

    @property
    def mode(self) -> Tensor:
        return full_like(self.rate, 0)

    @property
    def variance(self) -> Tensor:
        return self.mean.square()

    def log_prob(self, value: Tensor) -> Tensor:
        return self.rate.log() - self.rate * self._observed(value)

    def cdf(self, value: Tensor) -> Tensor:
        return -(-self.rate * self._observed(value)).expm1()

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self._exponential(self._extended_shape(sample_shape)) / self.rate

    def icdf(self, value: Tensor) -> Tensor:
        return -(-value).log1p() / self.rate

    def entropy(self) -> Tensor:
        return 1 - self.rate.log()


class Pareto(ByQuantile):
    arg_constraints = {"alpha": constraints.positive, "scale": constraints.positive}
    scale: Tensor
    alpha: Tensor

    def __init__(self, scale: Any, alpha: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, scale=scale, alpha=alpha)

    @constraints.dependent_property
    def support(self) -> Any:
        return constraints.greater_than_eq(self.scale)

    @property
    def mean(self) -> Tensor:
        alpha = clamped(self.alpha, 1)
        return self.scale * alpha / (alpha - 1)

    @property
    def mode(self) -> Tensor:
        return self.scale

    @property
    def variance(self) -> Tensor:
        alpha = clamped(self.alpha, 2)
        return (self.scale / (alpha - 1)).square() * alpha / (alpha - 2)

    def log_prob(self, value: Tensor) -> Tensor:
        return (self.alpha / self.scale).log() - (self.alpha + 1) * (
            self._observed(value) / self.scale
        ).log()

    def cdf(self, value: Tensor) -> Tensor:
        return 1 - (self.scale / self._observed(value)) ** self.alpha

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return (
            self.scale * (self._exponential(self._extended_shape(sample_shape)) / self.alpha).exp()
        )

    def icdf(self, value: Tensor) -> Tensor:
        return self.scale * (-(-value).log1p() / self.alpha).exp()

    def entropy(self) -> Tensor:
        return (self.scale / self.alpha).log() + 1 + 1 / self.alpha


class GeneralizedPareto(ByQuantile):
    arg_constraints = {
        "loc": constraints.real,
        "scale": constraints.positive,
        "concentration": constraints.real,
    }
    loc: Tensor
    scale: Tensor
    concentration: Tensor

    def __init__(
        self, loc: Any, scale: Any, concentration: Any, validate_args: bool | None = None
    ) -> None:
        self._define(validate_args, loc=loc, scale=scale, concentration=concentration)

    @constraints.dependent_property
    def support(self) -> Any:
        end = self.loc - self.scale / self.concentration
        return constraints.interval(self.loc, filled(end, self.concentration >= 0, math.inf))

    @property
    def mean(self) -> Tensor:
        return filled(
            self.loc + self.scale / (1 - self.concentration), self.concentration >= 1, math.nan
        )

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        spread = (self.scale / (1 - self.concentration)).square() / (1 - 2 * self.concentration)
        return filled(spread, self.concentration >= 0.5, math.nan)

    def _bent(self, curve: Any, x: Tensor) -> Tensor:
        """`curve(c x) / c`, and its limit `x` where the concentration c is zero."""
        flat = self.concentration.abs() <= 1e-8
        bend = filled(self.concentration, flat, 1)
        return ops.where(flat, x, curve(bend * x) / bend)

    def log_survival_function(self, value: Tensor) -> Tensor:
        return -self._bent(ops.log1p, (self._observed(value) - self.loc) / self.scale)

    def log_prob(self, value: Tensor) -> Tensor:
        return (1 + self.concentration) * self.log_survival_function(value) - self.scale.log()

    def log_cdf(self, value: Tensor) -> Tensor:
        return self.cdf(value).log()

    def cdf(self, value: Tensor) -> Tensor:
        return -self.log_survival_function(value).expm1()

    def icdf(self, value: Tensor) -> Tensor:
        return self.loc + self.scale * self._bent(ops.expm1, -(-value).log1p())

    def entropy(self) -> Tensor:
        return self.scale.log() + self.concentration + 1


class Weibull(ByQuantile):
    arg_constraints = {"scale": constraints.positive, "concentration": constraints.positive}
    support = constraints.positive
    scale: Tensor
    concentration: Tensor

    def __init__(self, scale: Any, concentration: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, scale=scale, concentration=concentration)

    @property
    def mean(self) -> Tensor:
        return self.scale * ops.lgamma(1 + 1 / self.concentration).exp()

    @property
    def mode(self) -> Tensor:
        return self.scale * (1 - 1 / self.concentration) ** (1 / self.concentration)

    @property
    def variance(self) -> Tensor:
        return (
            self.scale.square() * ops.lgamma(1 + 2 / self.concentration).exp() - self.mean.square()
        )

    def log_prob(self, value: Tensor) -> Tensor:
        ratio, power = self._observed(value) / self.scale, self.concentration
        return (power / self.scale).log() + (power - 1) * ratio.log() - ratio**power

    def cdf(self, value: Tensor) -> Tensor:
        return -(-((self._observed(value) / self.scale) ** self.concentration)).expm1()

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        noise = self._exponential(self._extended_shape(sample_shape))
        return self.scale * noise ** (1 / self.concentration)

    def icdf(self, value: Tensor) -> Tensor:
        return self.scale * (-(-value).log1p()) ** (1 / self.concentration)

    def entropy(self) -> Tensor:
        return (
            (1 - 1 / self.concentration) * np.euler_gamma
            + (self.scale / self.concentration).log()
            + 1
        )


class Kumaraswamy(ByQuantile):
    arg_constraints = {
        "concentration1": constraints.positive,
        "concentration0": constraints.positive,
    }
    support = constraints.unit_interval
    concentration1: Tensor
    concentration0: Tensor

    def __init__(
        self, concentration1: Any, concentration0: Any, validate_args: bool | None = None
    ) -> None:
        self._define(validate_args, concentration1=concentration1, concentration0=concentration0)

    def _moment(self, order: int) -> Tensor:
        return (
            self.concentration0
            * log_beta(1 + order / self.concentration1, self.concentration0).exp()
        )

    @property
    def mean(self) -> Tensor:
        return self._moment(1)

    @property
    def mode(self) -> Tensor:
        a, b = self.concentration1, self.concentration0
        return filled(((a - 1) / (a * b - 1)) ** (1 / a), (a < 1) | (b < 1), math.nan)

    @property
    def variance(self) -> Tensor:
        return self._moment(2) - self.mean.square()

    def log_prob(self, value: Tensor) -> Tensor:
        a, b, x = self.concentration1, self.concentration0, self._observed(value)
        return (a * b).log() + (a - 1) * x.log() + (b - 1) * (-(x**a)).log1p()

    def cdf(self, value: Tensor) -> Tensor:
        return 1 - (1 - self._observed(value) ** self.concentration1) ** self.concentration0

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        logs = self._uniform(self._extended_shape(sample_shape)).log()
        return (-(logs / self.concentration0).expm1()) ** (1 / self.concentration1)

    def icdf(self, value: Tensor) -> Tensor:
        return (-((-value).log1p() / self.concentration0).expm1()) ** (1 / self.concentration1)

    def entropy(self) -> Tensor:
        a, b = self.concentration1, self.concentration0
        harmonic = ops.digamma(b + 1) + np.euler_gamma
        return 1 - 1 / b + (1 - 1 / a) * harmonic - (a * b).log()


class VonMises(Parametric):
    arg_constraints = {"loc": constraints.real, "concentration": constraints.positive}
    support = constraints.real
    loc: Tensor
    concentration: Tensor

    def __init__(self, loc: Any, concentration: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, loc=loc, concentration=concentration)

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return 1 - ops.bessel_i1e(self.concentration) / ops.bessel_i0e(self.concentration)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        """Best and Fisher's rejection method (1979), with a whole tensor of draws in each round."""
        shape, kappa = self._extended_shape(sample_shape), on_host(self.concentration).astype(float)
        tau = 1 + np.hypot(1, 2 * kappa)
        with np.errstate(all="ignore"):
            rho = (tau - np.sqrt(2 * tau)) / (2 * kappa)
            r = np.where(kappa < 1e-5, 1 / kappa + kappa, (rho + 1 / rho) / 2)
        angles, is_done = np.zeros(shape), np.broadcast_to(~np.isfinite(r), shape)
        while not is_done.all():
            turn, height, side = stream().uniform((3, *shape), np.float64)
            cosine = (1 + r * np.cos(math.pi * turn)) / (r + np.cos(math.pi * turn))
            gap = kappa * (r - cosine)
            is_taken = height <= gap * np.exp(1 - gap)
            angles = np.where(is_taken, np.sign(side - 0.5) * np.arccos(cosine), angles)
            is_done = is_done | is_taken
        return from_host((angles + on_host(self.loc) + math.pi) % math.tau - math.pi, self._dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        closeness = (self._observed(value) - self.loc).cos() - 1
        return self.concentration * closeness - ops.bessel_i0e(self.concentration).log() - LOG_2PI
