"""Kullback-Leibler divergences between pairs of distributions."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from .categorical import Categorical, OneHotCategorical
from .composite import Independent, TransformedDistribution
from .counts import Bernoulli, Binomial, Geometric, Poisson
from .distribution import Distribution
from .gamma_family import Beta, Dirichlet, Gamma
from .location_scale import Cauchy, Gumbel, HalfNormal, Laplace, Normal, Uniform
from .multivariate import Gaussian, half_log_det, whitened_size
from .quantile_families import Exponential, Pareto
from .relaxed import ContinuousBernoulli
from .utils import LOG_2PI, filled, log_beta, log_sigmoid, sum_rightmost, xlogy

__all__ = ["kl_divergence", "register_kl"]

Rule = Callable[[Any, Any], Tensor]

_RULES: dict[tuple[type | str, type], Rule] = {}


def register_kl(type_p: type, type_q: type) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES[type_p, type_q] = rule
        return rule

    return register


def kl_divergence(p: Distribution, q: Distribution) -> Tensor:
    for type_p in type(p).__mro__:
        name = type_p.__name__ if type_p.__module__.startswith(f"{__package__}.") else ""
        for type_q in type(q).__mro__:
            if rule := _RULES.get((type_p, type_q)) or _RULES.get((name, type_q)):
                return rule(p, q)
    raise NotImplementedError(
        f"No KL(p || q) is implemented for {type(p).__name__} and {type(q).__name__}"
    )


@register_kl(Normal, Normal)
@register_kl(HalfNormal, HalfNormal)
def _normals(p: Any, q: Any) -> Tensor:
    ratio = (p.scale / q.scale).square()
    return (ratio + ((p.mode - q.mode) / q.scale).square() - 1 - ratio.log()) / 2


def _outcome(p_share: Tensor, q_share: Tensor, p_log: Tensor, q_log: Tensor) -> Tensor:
    """What one outcome adds: nothing if p rules it out, and else infinity if q does."""
    gap = filled(p_log - q_log, (p_share == 0) | (q_share == 0), 0)
    return filled(p_share * gap, (q_share == 0) & (p_share != 0), math.inf)


@register_kl(Categorical, Categorical)
@register_kl(OneHotCategorical, OneHotCategorical)
def _choices(p: Any, q: Any) -> Tensor:
    return _outcome(p.probs, q.probs, p.logits, q.logits).sum(-1)


@register_kl(Bernoulli, Bernoulli)
def _coins(p: Any, q: Any) -> Tensor:
    heads = _outcome(p.probs, q.probs, log_sigmoid(p.logits), log_sigmoid(q.logits))
    return heads + _outcome(
        1 - p.probs, 1 - q.probs, log_sigmoid(-p.logits), log_sigmoid(-q.logits)
    )


@register_kl(Binomial, Binomial)
def _binomials(p: Binomial, q: Binomial) -> Tensor:
    if (p.total_count < q.total_count).any():
        raise NotImplementedError("No KL(p || q) is implemented where q has more trials than p")
    return filled(p.total_count * _coins(p, q), p.total_count > q.total_count, math.inf)


@register_kl(Geometric, Geometric)
def _geometrics(p: Geometric, q: Geometric) -> Tensor:
    return _coins(p, q) / p.probs


@register_kl(Poisson, Poisson)
def _poissons(p: Poisson, q: Poisson) -> Tensor:
    return xlogy(p.rate, p.rate / q.rate) - p.rate + q.rate


@register_kl(Bernoulli, Poisson)
def _coin_to_poisson(p: Bernoulli, q: Poisson) -> Tensor:
    return q.rate - p.probs * q.rate.log() - p.entropy()


@register_kl(Poisson, Bernoulli)
@register_kl(Poisson, Binomial)
def _unbounded_counts(p: Poisson, q: Any) -> Tensor:
    return ops.stop_gradient(p.rate * q.probs) * 0 + math.inf


@register_kl(Dirichlet, Dirichlet)
def _dirichlets(p: Dirichlet, q: Dirichlet) -> Tensor:
    shift = ((p.concentration - q.concentration) * p.mean_log()).sum(-1)
    return shift + q.log_normalizer() - p.log_normalizer()


@register_kl(Beta, Beta)
def _betas(p: Beta, q: Beta) -> Tensor:
    return _dirichlets(p._dirichlet, q._dirichlet)


@register_kl(Cauchy, Cauchy)
def _cauchys(p: Cauchy, q: Cauchy) -> Tensor:
    return (
        ((p.scale + q.scale).square() + (p.loc - q.loc).square()) / (4 * p.scale * q.scale)
    ).log()


@register_kl(Gaussian, Gaussian)
def _gaussians(p: Gaussian, q: Gaussian) -> Tensor:
    if p.event_shape != q.event_shape:
        raise ValueError(f"the event shapes {p.event_shape} and {q.event_shape} differ")
    shift = whitened_size(q.scale_tril, (p.loc - q.loc).unsqueeze(-1))
    spread = whitened_size(q.scale_tril, p.scale_tril) - p.event_shape[0]
    return (shift + spread) / 2 + half_log_det(q.scale_tril) - half_log_det(p.scale_tril)


@register_kl(Independent, Independent)
def _products(p: Independent, q: Independent) -> Tensor:
    if p.reinterpreted_batch_ndims != q.reinterpreted_batch_ndims:
        raise NotImplementedError("the two distributions reinterpret different numbers of axes")
    return sum_rightmost(kl_divergence(p.base_dist, q.base_dist), p.reinterpreted_batch_ndims)


@register_kl(TransformedDistribution, TransformedDistribution)
def _transformed(p: TransformedDistribution, q: TransformedDistribution) -> Tensor:
    if p.transforms != q.transforms or p.event_shape != q.event_shape:
        raise NotImplementedError("the two distributions are transformed differently")
    return kl_divergence(p.base_dist, q.base_dist)


def _register_cross(type_q: type, names_p: str) -> Callable[[Rule], Rule]:
    """Register the mean of `-log q` under p. It is infinite where p reaches past q's support.

    The kinds of p go by name, so that a program needs only those that it uses.
    """

    def register(cross_entropy: Rule) -> Rule:
        def rule(p: Any, q: Any) -> Tensor:
            (p_low, p_high), (q_low, q_high) = _ends(p), _ends(q)
            outside = Tensor(False) | (p_low < q_low) | (p_high > q_high)
            return filled(cross_entropy(p, q) - p.entropy(), outside, math.inf)

        _RULES.update({(name, type_q): rule for name in names_p.split()})
        return cross_entropy

    return register


def _ends(distribution: Distribution) -> tuple[Any, Any]:
    support = distribution.support
    return getattr(support, "lower_bound", -math.inf), getattr(support, "upper_bound", math.inf)


@_register_cross(Normal, "Beta ContinuousBernoulli Exponential Gamma Gumbel Laplace Pareto Uniform")
def _to_normal(p: Any, q: Normal) -> Tensor:
    return ((p.variance + (p.mean - q.loc).square()) / q.variance + LOG_2PI) / 2 + q.scale.log()


@_register_cross(
    Uniform, "Normal Beta ContinuousBernoulli Exponential Gamma Gumbel Laplace Pareto Uniform"
)
def _to_uniform(p: Any, q: Uniform) -> Tensor:
    return q.entropy()


@_register_cross(
    Exponential, "Normal Beta ContinuousBernoulli Exponential Gamma Gumbel Laplace Pareto Uniform"
)
def _to_exponential(p: Any, q: Exponential) -> Tensor:
    return q.rate * p.mean - q.rate.log()


@_register_cross(
    ContinuousBernoulli,
    "Normal Beta ContinuousBernoulli Exponential Gamma Gumbel Laplace Pareto Uniform",
)
def _to_continuous_bernoulli(p: Any, q: ContinuousBernoulli) -> Tensor:
    return -q.logits * p.mean - log_sigmoid(-q.logits) - q.log_normalizer()


def _mean_log(p: Any) -> Any:
    if isinstance(p, Gamma):
        return ops.digamma(p.concentration) - p.rate.log()
    if isinstance(p, Exponential):
        return -p.rate.log() - np.euler_gamma
    if isinstance(p, Beta):
        return p._dirichlet.mean_log()[..., 0]
    if isinstance(p, Pareto):
        return p.scale.log() + 1 / p.alpha
    if isinstance(p, Uniform):
        return (xlogy(p.high, p.high) - xlogy(p.low, p.low)) / (p.high - p.low) - 1
    return 0  # the others reach below zero, so the divergence is infinite anyway


@_register_cross(Gamma, "Beta Exponential Gamma Gumbel Laplace Normal Pareto Uniform")
def _to_gamma(p: Any, q: Gamma) -> Tensor:
    return q.rate * p.mean - (q.concentration - 1) * _mean_log(p) + q._log_normalizer()


@_register_cross(
    Pareto, "ContinuousBernoulli Beta Exponential Gamma Gumbel Laplace Normal Pareto Uniform"
)
def _to_pareto(p: Any, q: Pareto) -> Tensor:
    return (q.alpha + 1) * _mean_log(p) - q.alpha.log() - q.alpha * q.scale.log()


@_register_cross(Beta, "Exponential Gamma Gumbel Laplace Normal Pareto Uniform")
def _to_beta(p: Any, q: Beta) -> Tensor:
    a, b = q.concentration1, q.concentration0
    # Of these, only a uniform distribution can lie inside the unit interval.
    mirrored = Uniform(1 - p.high, 1 - p.low, False) if isinstance(p, Uniform) else None
    return log_beta(a, b) - (a - 1) * _mean_log(p) - (b - 1) * _mean_log(mirrored)


@_register_cross(Gumbel, "Exponential Gamma Gumbel Normal Uniform")
def _to_gumbel(p: Any, q: Gumbel) -> Tensor:
    t = 1 / q.scale
    # The logarithm of the mean of exp(-t x).
    if isinstance(p, Normal):
        decay = (t * p.scale).square() / 2 - t * p.loc
    elif isinstance(p, Gumbel):
        decay = ops.lgamma(1 + t * p.scale) - t * p.loc
    elif isinstance(p, Uniform):
        width = t * (p.high - p.low)
        decay = (-(-width).expm1() / width).log() - t * p.low
    else:
        decay = -getattr(p, "concentration", 1) * (t / p.rate).log1p()
    return q.scale.log() + t * (p.mean - q.loc) + (decay + t * q.loc).exp()


@_register_cross(Laplace, "Laplace Normal")
def _to_laplace(p: Any, q: Laplace) -> Tensor:
    z = (p.loc - q.loc) / p.scale
    if isinstance(p, Laplace):
        distance = z.abs() + (-z.abs()).exp()
    else:
        distance = z * ops.erf(z / math.sqrt(2)) + (-z.square() / 2).exp() * math.sqrt(2 / math.pi)
    return (2 * q.scale).log() + distance * p.scale / q.scale
