"""The gamma distribution, and those that are sampled through it."""

import math
from typing import Any

import numpy as np
import scipy.special
from mindspore import Tensor, ops

from ..base import private, sampling
from ..base.random import stream
from ..functions.kernels import from_array
from .distribution import Parametric
from .domains import constraints
from .utils import Shape, as_array, clamped, filled, inside_unit, log_beta, tiny, xlogy

__all__ = ["Beta", "Chi2", "Dirichlet", "FisherSnedecor", "Gamma", "InverseGamma", "StudentT"]


def standard_gamma(concentration: Tensor, shape: Shape, for_shares: bool = False) -> Tensor:
    """A sample that moves with the concentration so as to keep its quantile.

    `for_shares` scales each row by a constant, so that a row of tiny values keeps its proportions.
    """
    a = as_array(concentration).astype(np.float64)
    least = np.finfo(np.float64).tiny if for_shares else tiny(concentration)
    x = np.maximum(sampling.gamma(stream(), np.broadcast_to(a, shape)), least)
    unit = x.max(-1, keepdims=True) if for_shares else 1
    sample = from_array(x / unit, concentration.dtype)
    if not private.is_recording():
        return sample
    step = 1e-5 * np.minimum(a, np.sqrt(a))
    lower, upper = (
        tail(a + step, x) - tail(a - step, x)
        for tail in (scipy.special.gammainc, scipy.special.gammaincc)
    )
    density = np.exp((a - 1) * np.log(x) - x - scipy.special.gammaln(a))
    # The smaller tail is the one known precisely.
    slope = np.where(x < a, -lower, upper) / (2 * step * density)
    change = concentration - ops.stop_gradient(concentration)
    return sample + change * from_array(slope / unit, sample.dtype)


class _ConcentrationRate(Parametric):
    arg_constraints = {"concentration": constraints.positive, "rate": constraints.positive}
    has_rsample = True
    concentration: Tensor
    rate: Tensor

    def __init__(self, concentration: Any, rate: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, concentration=concentration, rate=rate)

    def _log_normalizer(self) -> Tensor:
        return ops.lgamma(self.concentration) - self.concentration * self.rate.log()


class Gamma(_ConcentrationRate):
    support = constraints.nonnegative

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.rate

    @property
    def mode(self) -> Tensor:
        return clamped((self.concentration - 1) / self.rate, 0)

    @property
    def variance(self) -> Tensor:
        return self.mean / self.rate

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        sample = standard_gamma(self.concentration, self._extended_shape(sample_shape)) / self.rate
        return clamped(sample, tiny(sample))

    def log_prob(self, value: Tensor) -> Tensor:
        x = self._observed(value)
        return xlogy(self.concentration - 1, x) - self.rate * x - self._log_normalizer()

    def cdf(self, value: Tensor) -> Tensor:
        return ops.igamma(self.concentration, self.rate * self._observed(value))

    def entropy(self) -> Tensor:
        a = self.concentration
        return a + ops.lgamma(a) + (1 - a) * ops.digamma(a) - self.rate.log()


class Chi2(Gamma):
    arg_constraints = {"df": constraints.positive}

    def __init__(self, df: Any, validate_args: bool | None = None) -> None:
        super().__init__(df / 2, 0.5, validate_args)

    @property
    def df(self) -> Tensor:
        return self.concentration * 2


class InverseGamma(_ConcentrationRate):
    support = constraints.positive

    @property
    def mean(self) -> Tensor:
        return filled(self.rate / (self.concentration - 1), self.concentration <= 1, math.inf)

    @property
    def mode(self) -> Tensor:
        return self.rate / (self.concentration + 1)

    @property
    def variance(self) -> Tensor:
        return filled(
            (self.rate / (self.concentration - 1)).square() / (self.concentration - 2),
            self.concentration <= 2,
            math.inf,
        )

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.rate / standard_gamma(self.concentration, self._extended_shape(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        x = self._observed(value)
        return -(self.concentration + 1) * x.log() - self.rate / x - self._log_normalizer()

    def cdf(self, value: Tensor) -> Tensor:
        return ops.igammac(self.concentration, self.rate / self._observed(value))

    def entropy(self) -> Tensor:
        a = self.concentration
        return a + ops.lgamma(a) - (1 + a) * ops.digamma(a) + self.rate.log()


class Dirichlet(Parametric):
    arg_constraints = {"concentration": constraints.independent(constraints.positive, 1)}
    support = constraints.simplex
    has_rsample = True
    concentration: Tensor

    def __init__(self, concentration: Tensor, validate_args: bool | None = None) -> None:
        if not concentration.ndim:
            raise ValueError("`concentration` parameter must be at least one-dimensional.")
        shape = concentration.shape
        self._start(shape[:-1], shape[-1:], validate_args, concentration=concentration)

    @property
    def mean(self) -> Tensor:
        return _shares(self.concentration)

    @property
    def mode(self) -> Tensor:
        # With every concentration below one, PyTorch reports the first corner.
        corner = from_array(np.eye(self.event_shape[0])[0], self._dtype)
        sparse = (self.concentration < 1).all(-1, True)
        return _shares(ops.where(sparse, corner, clamped(self.concentration - 1, 0)))

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.mean) / (self.concentration.sum(-1, keepdims=True) + 1)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        return inside_unit(_shares(standard_gamma(self.concentration, shape, for_shares=True)))

    def log_normalizer(self) -> Tensor:
        return ops.lgamma(self.concentration).sum(-1) - ops.lgamma(self.concentration.sum(-1))

    def mean_log(self) -> Tensor:
        return ops.digamma(self.concentration) - ops.digamma(
            self.concentration.sum(-1, keepdims=True)
        )

    def log_prob(self, value: Tensor) -> Tensor:
        return xlogy(self.concentration - 1, self._observed(value)).sum(-1) - self.log_normalizer()

    def entropy(self) -> Tensor:
        return self.log_normalizer() - ((self.concentration - 1) * self.mean_log()).sum(-1)


def _shares(x: Tensor) -> Tensor:
    return x / x.sum(-1, keepdims=True)


class Beta(Parametric):
    arg_constraints = {
        "concentration1": constraints.positive,
        "concentration0": constraints.positive,
    }
    support = constraints.unit_interval
    has_rsample = True
    concentration1: Tensor
    concentration0: Tensor

    def __init__(
        self, concentration1: Any, concentration0: Any, validate_args: bool | None = None
    ) -> None:
        self._define(validate_args, concentration1=concentration1, concentration0=concentration0)

    @property
    def _dirichlet(self) -> Dirichlet:
        return Dirichlet(ops.stack([self.concentration1, self.concentration0], -1), False)

    @property
    def mean(self) -> Tensor:
        return self._dirichlet.mean[..., 0]

    @property
    def mode(self) -> Tensor:
        return self._dirichlet.mode[..., 0]

    @property
    def variance(self) -> Tensor:
        return self._dirichlet.variance[..., 0]

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self._dirichlet.rsample(sample_shape)[..., 0]

    def log_prob(self, value: Tensor) -> Tensor:
        x = self._observed(value)
        return self._dirichlet.log_prob(ops.stack([x, 1 - x], -1))

    def entropy(self) -> Tensor:
        return self._dirichlet.entropy()


class StudentT(Parametric):
    arg_constraints = {
        "df": constraints.positive,
        "loc": constraints.real,
        "scale": constraints.positive,
    }
    support = constraints.real
    has_rsample = True
    df: Tensor
    loc: Tensor
    scale: Tensor

    def __init__(
        self, df: Any, loc: Any = 0.0, scale: Any = 1.0, validate_args: bool | None = None
    ) -> None:
        self._define(validate_args, df=df, loc=loc, scale=scale)

    @property
    def mean(self) -> Tensor:
        return filled(self.loc, self.df <= 1, math.nan)

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        finite = self.scale.square() * self.df / filled(self.df - 2, self.df <= 2, 1)
        return filled(filled(finite, self.df <= 2, math.inf), self.df <= 1, math.nan)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        shape, half = self._extended_shape(sample_shape), self.df / 2
        noise = self._normal(shape)
        return self.loc + self.scale * noise * (half / standard_gamma(half, shape)).sqrt()

    def _log_normalizer(self) -> Tensor:
        ratio = ops.lgamma(self.df / 2) - ops.lgamma((self.df + 1) / 2)
        return self.scale.log() + (self.df * math.pi).log() / 2 + ratio

    def log_prob(self, value: Tensor) -> Tensor:
        z = (self._observed(value) - self.loc) / self.scale
        return -(self.df + 1) / 2 * (z.square() / self.df).log1p() - self._log_normalizer()

    def entropy(self) -> Tensor:
        half = (self.df + 1) / 2
        return half * (ops.digamma(half) - ops.digamma(self.df / 2)) + self._log_normalizer()


class FisherSnedecor(Parametric):
    arg_constraints = {"df1": constraints.positive, "df2": constraints.positive}
    support = constraints.positive
    has_rsample = True
    df1: Tensor
    df2: Tensor

    def __init__(self, df1: Any, df2: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, df1=df1, df2=df2)

    @property
    def mean(self) -> Tensor:
        return filled(self.df2 / (self.df2 - 2), self.df2 <= 2, math.nan)

    @property
    def mode(self) -> Tensor:
        return filled((1 - 2 / self.df1) / (1 + 2 / self.df2), self.df1 <= 2, math.nan)

    @property
    def variance(self) -> Tensor:
        spread = 2 * self.mean.square() * (self.df1 + self.df2 - 2) / (self.df1 * (self.df2 - 4))
        return filled(spread, self.df2 <= 4, math.nan)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        above, below = (standard_gamma(df / 2, shape) / df for df in (self.df1, self.df2))
        return above / below

    def log_prob(self, value: Tensor) -> Tensor:
        x, a, b = self._observed(value), self.df1 / 2, self.df2 / 2
        odds = x * a / b
        return a * odds.log() - (a + b) * odds.log1p() - x.log() - log_beta(a, b)
