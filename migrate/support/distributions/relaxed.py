"""Continuous stand-ins for discrete distributions, through which gradients flow."""

import math
from typing import Any

from mindspore import Tensor, ops

from ..base.dtypes import cast
from .categorical import ByWeights
from .counts import ByChance
from .distribution import ByQuantile
from .domains import constraints
from .utils import (
    clamp_probs,
    clamped,
    filled,
    inside_unit,
    log_sigmoid,
    log_sum_exp,
    probs_to_logits,
)

__all__ = [
    "ContinuousBernoulli",
    "ExpRelaxedCategorical",
    "LogitRelaxedBernoulli",
    "RelaxedBernoulli",
    "RelaxedOneHotCategorical",
]


class _TemperedChance(ByChance):
    has_rsample = True

    def __init__(
        self,
        temperature: Any,
        probs: Any = None,
        logits: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(probs, logits, validate_args)
        self.temperature = cast(temperature, self._dtype)


class LogitRelaxedBernoulli(_TemperedChance):
    support = constraints.real

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        noise = probs_to_logits(self._uniform(self._extended_shape(sample_shape)), is_binary=True)
        return (probs_to_logits(self.probs, is_binary=True) + noise) / self.temperature

    def log_prob(self, value: Tensor) -> Tensor:
        gap = self.logits - self._observed(value) * self.temperature
        return self.temperature.log() + log_sigmoid(gap) + log_sigmoid(-gap)


class RelaxedBernoulli(_TemperedChance):
    support = constraints.unit_interval

    @property
    def base_dist(self) -> LogitRelaxedBernoulli:
        return LogitRelaxedBernoulli(self.temperature, logits=self.logits, validate_args=False)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return inside_unit(self.base_dist.rsample(sample_shape).sigmoid())

    def log_prob(self, value: Tensor) -> Tensor:
        x = inside_unit(self._observed(value))
        hit, miss = x.log(), (-x).log1p()
        return self.base_dist.log_prob(hit - miss) - hit - miss


class _TemperedWeights(ByWeights):
    has_rsample = True

    def __init__(
        self,
        temperature: Any,
        probs: Any = None,
        logits: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(probs, logits, validate_args)
        self.temperature = cast(temperature, self._dtype)


class ExpRelaxedCategorical(_TemperedWeights):
    support = constraints.real_vector

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        noise = -(-self._uniform(self._extended_shape(sample_shape)).log()).log()
        scores = (self.logits + noise) / self.temperature
        return scores - log_sum_exp(scores, keepdim=True)

    def log_prob(self, value: Tensor) -> Tensor:
        gaps, count = self.logits - self._observed(value) * self.temperature, self._num_events
        spread = math.lgamma(count) + (count - 1) * self.temperature.log()
        return (gaps - log_sum_exp(gaps, keepdim=True)).sum(-1) + spread


class RelaxedOneHotCategorical(_TemperedWeights):
    support = constraints.simplex

    @property
    def base_dist(self) -> ExpRelaxedCategorical:
        return ExpRelaxedCategorical(self.temperature, logits=self.logits, validate_args=False)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.rsample(sample_shape).exp()

    def log_prob(self, value: Tensor) -> Tensor:
        logs = self._observed(value).log()
        return self.base_dist.log_prob(logs) - logs.sum(-1)


class ContinuousBernoulli(ByChance, ByQuantile):
    """Its density is proportional to `exp(logits * x)` on the unit interval."""

    support = constraints.unit_interval

    def __init__(
        self,
        probs: Any = None,
        logits: Any = None,
        lims: tuple[float, float] = (0.499, 0.501),
        validate_args: bool | None = None,
    ) -> None:
        super().__init__(probs, logits, validate_args)
        self._lims = lims
        if probs is not None:
            vars(self)["probs"] = clamp_probs(self.probs)

    def _either(self, exact: Any, near_half: Tensor) -> Tensor:
        """Formulas that divide by the logits give way to their series where those vanish."""
        near = (self.probs > self._lims[0]) & (self.probs <= self._lims[1])
        # Terms cancel for small logits, which single precision does not survive.
        slope = filled(self.logits, near, 1).double()
        return ops.where(near, near_half, cast(exact(slope), near_half.dtype))

    @property
    def mean(self) -> Tensor:
        return self._either(lambda t: -1 / (-t).expm1() - 1 / t, 0.5 + self.logits / 12)

    @property
    def variance(self) -> Tensor:
        return self._either(
            lambda t: 1 / t.square() - 1 / (t.expm1() * -(-t).expm1()),
            1 / 12 - self.logits.square() / 240,
        )

    def log_normalizer(self) -> Tensor:
        series = math.log(2) + self.logits.square() / 12
        return self._either(lambda t: (t / (t / 2).tanh()).log(), series)

    def log_prob(self, value: Tensor) -> Tensor:
        x = self._observed(value)
        return self._log_chance(x, 1 - x) + self.log_normalizer()

    def cdf(self, value: Tensor) -> Tensor:
        x = clamped(self._observed(value), 0, 1)
        return self._either(lambda t: (t * x).expm1() / t.expm1(), x)

    def icdf(self, value: Tensor) -> Tensor:
        return self._either(lambda t: (value * t.expm1()).log1p() / t, value)

    def entropy(self) -> Tensor:
        return -self._log_chance(self.mean, 1 - self.mean) - self.log_normalizer()
