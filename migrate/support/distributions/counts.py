"""Distributions of coin flips and of counts."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base import draws, sampling
from ..base.draws import from_host, on_host
from ..base.random import stream
from .distribution import Parametric, only_one
from .domains import constraints
from .utils import (
    as_array,
    clamped,
    filled,
    lazy_property,
    log_factorial,
    log_sigmoid,
    logits_to_probs,
    probs_to_logits,
    tiny,
    xlogy,
)

__all__ = ["Bernoulli", "Binomial", "Geometric", "NegativeBinomial", "Poisson"]


class ByChance(Parametric):
    """Has a chance of success, given as either `probs` or `logits`."""

    arg_constraints = {"probs": constraints.unit_interval, "logits": constraints.real}

    def __init__(
        self, probs: Any = None, logits: Any = None, validate_args: bool | None = None
    ) -> None:
        self._define(validate_args, **dict([only_one(probs=probs, logits=logits)]))

    @lazy_property
    def probs(self) -> Tensor:
        return logits_to_probs(self.logits, is_binary=True)

    @lazy_property
    def logits(self) -> Tensor:
        return probs_to_logits(self.probs, is_binary=True)

    @property
    def param_shape(self) -> tuple[int, ...]:
        return self.batch_shape

    def _log_chance(self, successes: Any, failures: Any) -> Tensor:
        return successes * log_sigmoid(self.logits) + failures * log_sigmoid(-self.logits)


class Bernoulli(ByChance):
    support = constraints.boolean
    has_enumerate_support = True

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def mode(self) -> Tensor:
        return filled((self.probs > 0.5).astype(self._dtype), self.probs == 0.5, math.nan)

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return draws.mask(self._extended_shape(sample_shape), self._dtype, self.probs)

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._observed(value)
        return self._log_chance(value, 1 - value)

    def entropy(self) -> Tensor:
        return -self._log_chance(self.probs, 1 - self.probs)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(np.arange(2), self._dtype, expand)


class Geometric(ByChance):
    arg_constraints = {"probs": constraints.interval(math.ulp(0), 1.0), "logits": constraints.real}
    support = constraints.nonnegative_integer

    @property
    def mean(self) -> Tensor:
        return 1 / self.probs - 1

    @property
    def mode(self) -> Tensor:
        return ops.zeros(self.batch_shape, self._dtype)

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    def sample(self, sample_shape: Any = ()) -> Tensor:
        shares = self._uniform(self._extended_shape(sample_shape))
        return ops.stop_gradient((shares.log() / (-self.probs).log1p()).floor())

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._observed(value)
        return value * (-filled(self.probs, value == 0, 0)).log1p() + self.probs.log()

    def entropy(self) -> Tensor:
        return -self._log_chance(self.probs, 1 - self.probs) / self.probs


class _Trials(ByChance):
    total_count: Tensor

    def __init__(
        self,
        total_count: Any,
        probs: Any = None,
        logits: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        name, chance = only_one(probs=probs, logits=logits)
        self._define(validate_args, total_count=total_count, **{name: chance})


class Binomial(_Trials):
    arg_constraints = {"total_count": constraints.nonnegative_integer, **ByChance.arg_constraints}
    has_enumerate_support = True

    def __init__(
        self,
        total_count: Any = 1,
        probs: Any = None,
        logits: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(total_count, probs, logits, validate_args)

    @constraints.dependent_property(is_discrete=True)
    def support(self) -> Any:
        return constraints.integer_interval(0, self.total_count)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def mode(self) -> Tensor:
        return ops.minimum(((self.total_count + 1) * self.probs).floor(), self.total_count)

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        trials = np.broadcast_to(on_host(self.total_count), self._extended_shape(sample_shape))
        return from_host(sampling.binomial(stream(), trials, on_host(self.probs)), self._dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        hits = self._observed(value)
        misses = self.total_count - hits
        orders = log_factorial(self.total_count) - log_factorial(hits) - log_factorial(misses)
        return orders + self._log_chance(hits, misses)

    def entropy(self) -> Tensor:
        scores = self.log_prob(self.enumerate_support(expand=False))
        return -(scores.exp() * scores).sum(0)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        counts = np.unique(as_array(self.total_count))
        if len(counts) > 1:
            raise NotImplementedError("the support cannot be listed for unequal total counts")
        return self._enumerated(np.arange(counts[0] + 1), self._dtype, expand)


class NegativeBinomial(_Trials):
    arg_constraints = {
        "total_count": constraints.nonnegative,
        "probs": constraints.half_open_interval(0.0, 1.0),
        "logits": constraints.real,
    }
    support = constraints.nonnegative_integer

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.logits.exp()

    @property
    def mode(self) -> Tensor:
        return clamped(((self.total_count - 1) * self.logits.exp()).floor(), 0)

    @property
    def variance(self) -> Tensor:
        return self.mean / (-self.logits).sigmoid()

    def sample(self, sample_shape: Any = ()) -> Tensor:
        shapes = np.broadcast_to(on_host(self.total_count), self._extended_shape(sample_shape))
        rate = sampling.gamma(stream(), shapes) * np.exp(on_host(self.logits))
        return from_host(
            sampling.poisson(stream(), np.maximum(rate, tiny(self.logits))), self._dtype
        )

    def log_prob(self, value: Tensor) -> Tensor:
        hits, count = self._observed(value), self.total_count
        orders = ops.lgamma(count + hits) - log_factorial(hits) - ops.lgamma(count)
        return filled(orders, count + hits == 0, 0) + self._log_chance(hits, count)


class Poisson(Parametric):
    arg_constraints = {"rate": constraints.nonnegative}
    support = constraints.nonnegative_integer
    rate: Tensor

    def __init__(self, rate: Any, validate_args: bool | None = None) -> None:
        self._define(validate_args, rate=rate)

    @property
    def mean(self) -> Tensor:
        return self.rate

    @property
    def mode(self) -> Tensor:
        return self.rate.floor()

    @property
    def variance(self) -> Tensor:
        return self.rate

    def sample(self, sample_shape: Any = ()) -> Tensor:
        rate = np.broadcast_to(on_host(self.rate), self._extended_shape(sample_shape))
        return from_host(sampling.poisson(stream(), rate), self._dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        value = self._observed(value)
        return xlogy(value, self.rate) - self.rate - log_factorial(value)
