"""Distributions over a choice among the entries of the last axis."""

import math
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import sampling
from ..base.draws import on_host
from ..base.dtypes import floating
from ..base.random import stream
from ..base.shapes import integers
from ..functions.kernels import from_array
from ..functions.matrices import broadcast
from .counts import Binomial
from .distribution import Parametric, only_one
from .domains import constraints
from .utils import (
    as_array,
    filled,
    lazy_property,
    log_factorial,
    log_sum_exp,
    logits_to_probs,
    probs_to_logits,
)

__all__ = ["Categorical", "Multinomial", "OneHotCategorical", "OneHotCategoricalStraightThrough"]


class ByWeights(Parametric):
    """Has a weight for each class, given as either `probs` or `logits`, and normalised."""

    arg_constraints = {"probs": constraints.simplex, "logits": constraints.real_vector}
    _gives_vectors = True

    def __init__(
        self, probs: Any = None, logits: Any = None, validate_args: bool | None = None
    ) -> None:
        name, weights = only_one(probs=probs, logits=logits)
        if not weights.ndim:
            raise ValueError(f"`{name}` parameter must be at least one-dimensional.")
        weights = floating(weights)
        if probs is None:
            weights = weights - log_sum_exp(weights, keepdim=True)
        else:
            weights = weights / weights.sum(-1, keepdims=True)
        self._num_events = weights.shape[-1]
        event = weights.shape[-1:] if self._gives_vectors else ()
        self._start(weights.shape[:-1], event, validate_args, **{name: weights})

    @lazy_property
    def probs(self) -> Tensor:
        return logits_to_probs(self.logits)

    @lazy_property
    def logits(self) -> Tensor:
        return probs_to_logits(self.probs)

    @property
    def param_shape(self) -> tuple[int, ...]:
        return (*self.batch_shape, self._num_events)

    def _choices(self, sample_shape: Any) -> np.ndarray:
        shape, weights = integers(sample_shape), on_host(self.probs).reshape(-1, self._num_events)
        drawn = sampling.choices(stream(), weights, math.prod(shape), replacement=True)
        return drawn.T.reshape((*shape, *self.batch_shape))

    def _one_hot(self, choices: np.ndarray) -> Tensor:
        return from_array(np.expand_dims(choices, -1) == np.arange(self._num_events), self._dtype)

    def _weighted_logits(self, weights: Tensor) -> Tensor:
        """A class that is ruled out adds nothing as long as its weight is zero."""
        ruled_out = (weights == 0) & (self.logits == -math.inf)
        return (weights * filled(self.logits, ruled_out, 0)).sum(-1)


class _OneChoice(ByWeights):
    has_enumerate_support = True

    def entropy(self) -> Tensor:
        return -self._weighted_logits(self.probs)


class Categorical(_OneChoice):
    _gives_vectors = False

    @constraints.dependent_property(is_discrete=True)
    def support(self) -> Any:
        return constraints.integer_interval(0, self._num_events - 1)

    @property
    def mean(self) -> Tensor:
        return from_array(np.full(self.batch_shape, math.nan), self._dtype)

    @property
    def mode(self) -> Tensor:
        return from_array(as_array(self.probs).argmax(-1), ms.int64)

    @property
    def variance(self) -> Tensor:
        return self.mean

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return from_array(self._choices(sample_shape), ms.int64)

    def log_prob(self, value: Tensor) -> Tensor:
        if self._validate_args:
            self._validate_sample(value)
        shape = np.broadcast_shapes(value.shape, self.batch_shape)
        logits = broadcast(self.logits, (*shape, self._num_events))
        chosen = broadcast(value.long(), shape).unsqueeze(-1)
        return ops.gather_elements(logits, -1, chosen).squeeze(-1)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(np.arange(self._num_events), ms.int64, expand)


class OneHotCategorical(_OneChoice):
    support = constraints.one_hot

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def mode(self) -> Tensor:
        return self._one_hot(as_array(self.probs).argmax(-1))

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return self._one_hot(self._choices(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        return self._weighted_logits(self._one_hot(as_array(self._observed(value)).argmax(-1)))

    def enumerate_support(self, expand: bool = True) -> Tensor:
        return self._enumerated(np.eye(self._num_events), self._dtype, expand)


class OneHotCategoricalStraightThrough(OneHotCategorical):
    has_rsample = True

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.sample(sample_shape) + (self.probs - ops.stop_gradient(self.probs))


class Multinomial(ByWeights):
    def __init__(
        self,
        total_count: int = 1,
        probs: Any = None,
        logits: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        self.total_count = total_count
        super().__init__(probs, logits, validate_args)

    @constraints.dependent_property(is_discrete=True, event_dim=1)
    def support(self) -> Any:
        return constraints.multinomial(self.total_count)

    @property
    def mean(self) -> Tensor:
        return self.probs * self.total_count

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        drawn = self._choices((self.total_count, *integers(sample_shape)))
        starts = np.arange(0, math.prod(shape), self._num_events).reshape(shape[:-1])
        counts = np.bincount((starts + drawn).ravel(), minlength=math.prod(shape))
        return from_array(counts.reshape(shape), self._dtype)

    def log_prob(self, value: Tensor) -> Tensor:
        counts = self._observed(value)
        orders = log_factorial(counts.sum(-1)) - log_factorial(counts).sum(-1)
        return orders + self._weighted_logits(counts)

    def entropy(self) -> Tensor:
        each = Binomial(self.total_count, self.probs, validate_args=False)
        counts = each.enumerate_support(expand=False)
        repeats = (each.log_prob(counts).exp() * log_factorial(counts)).sum((0, -1))
        return repeats - self._weighted_logits(self.mean) - math.lgamma(self.total_count + 1)
