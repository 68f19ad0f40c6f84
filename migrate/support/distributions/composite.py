"""Distributions that are built from other distributions."""

from collections.abc import Sequence
from typing import Any

from mindspore import Tensor, ops

from ..base.modes import no_grad
from ..base.shapes import integers
from ..functions.matrices import broadcast
from .categorical import Categorical
from .distribution import Distribution
from .domains import constraints
from .location_scale import Normal
from .scalar_transforms import ExpTransform
from .transforms import ComposeTransform, Transform, with_event_dim
from .utils import log_sum_exp, sum_rightmost
from .vector_transforms import StickBreakingTransform

__all__ = [
    "Independent",
    "LogNormal",
    "LogisticNormal",
    "MixtureSameFamily",
    "TransformedDistribution",
]


class _Wrapper(Distribution):
    _wrapped: tuple[str, ...] = ("base_dist",)

    def expand(self, batch_shape: Any, _instance: Any = None) -> Any:
        new, batch = self._get_checked_instance(type(self), _instance), integers(batch_shape)
        vars(new).update({**vars(self), **vars(new), "_batch_shape": batch})
        for name in self._wrapped:
            inner = getattr(self, name)
            # A mixture's weights may have fewer batch axes than the mixture.
            own = inner.batch_shape[len(self.batch_shape) :]
            setattr(new, name, inner.expand(batch + own))
        return new


class Independent(_Wrapper):
    def __init__(
        self,
        base_distribution: Distribution,
        reinterpreted_batch_ndims: int,
        validate_args: bool | None = None,
    ) -> None:
        self.base_dist = base_distribution
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self.has_rsample = base_distribution.has_rsample
        self.has_enumerate_support = (
            base_distribution.has_enumerate_support and not reinterpreted_batch_ndims
        )
        shape = base_distribution.batch_shape
        cut = len(shape) - reinterpreted_batch_ndims
        if cut < 0:
            raise ValueError(f"the batch shape {shape} has too few axes to reinterpret")
        super().__init__(shape[:cut], shape[cut:] + base_distribution.event_shape, validate_args)

    @constraints.dependent_property
    def support(self) -> Any:
        return with_event_dim(self.base_dist.support, len(self.event_shape))

    @property
    def mean(self) -> Tensor:
        return self.base_dist.mean

    @property
    def mode(self) -> Tensor:
        return self.base_dist.mode

    @property
    def variance(self) -> Tensor:
        return self.base_dist.variance

    def sample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.sample(sample_shape)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.base_dist.rsample(sample_shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return sum_rightmost(self.base_dist.log_prob(value), self.reinterpreted_batch_ndims)

    def entropy(self) -> Tensor:
        return sum_rightmost(self.base_dist.entropy(), self.reinterpreted_batch_ndims)

    def enumerate_support(self, expand: bool = True) -> Tensor:
        if self.reinterpreted_batch_ndims:
            raise NotImplementedError("the support of a product of distributions is not listed")
        return self.base_dist.enumerate_support(expand)


class TransformedDistribution(_Wrapper):
    def __init__(
        self,
        base_distribution: Distribution,
        transforms: Transform | Sequence[Transform],
        validate_args: bool | None = None,
    ) -> None:
        self.transforms = [transforms] if isinstance(transforms, Transform) else list(transforms)
        chain, base = ComposeTransform(self.transforms), base_distribution
        shape = tuple(chain.forward_shape(base.batch_shape + base.event_shape))
        before = tuple(chain.inverse_shape(shape))
        if (batch := before[: len(before) - len(base.event_shape)]) != base.batch_shape:
            base = base.expand(batch)
        if (missing := chain.domain.event_dim - len(base.event_shape)) > 0:
            base = Independent(base, missing)
        self.base_dist, self.has_rsample = base, base.has_rsample
        cut = len(base.batch_shape)
        super().__init__(shape[:cut], shape[cut:], validate_args)

    @constraints.dependent_property
    def support(self) -> Any:
        last = self.transforms[-1].codomain if self.transforms else self.base_dist.support
        return with_event_dim(last, len(self.event_shape))

    def sample(self, sample_shape: Any = ()) -> Tensor:
        with no_grad():
            return ops.stop_gradient(
                ComposeTransform(self.transforms)(self.base_dist.sample(sample_shape))
            )

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.rsample(sample_shape))

    def log_prob(self, value: Tensor) -> Tensor:
        if self._validate_args:
            self._validate_sample(value)
        event_dim, stretch = len(self.event_shape), 0
        for transform in reversed(self.transforms):
            source = transform.inv(value)
            extra = event_dim - transform.codomain.event_dim
            stretch = stretch + sum_rightmost(transform.log_abs_det_jacobian(source, value), extra)
            event_dim, value = extra + transform.domain.event_dim, source
        return self.base_dist.log_prob(value) - stretch

    def _oriented(self, share: Tensor) -> Tensor:
        sign = ComposeTransform(self.transforms).sign
        return share if isinstance(sign, int) and sign == 1 else sign * (share - 0.5) + 0.5

    def cdf(self, value: Tensor) -> Tensor:
        return self._oriented(self.base_dist.cdf(ComposeTransform(self.transforms).inv(value)))

    def icdf(self, value: Tensor) -> Tensor:
        return ComposeTransform(self.transforms)(self.base_dist.icdf(self._oriented(value)))


class _OfNormal(TransformedDistribution):
    arg_constraints = Normal.arg_constraints

    @property
    def loc(self) -> Tensor:
        return self.base_dist.mean

    @property
    def scale(self) -> Tensor:
        normal: Any = getattr(self.base_dist, "base_dist", self.base_dist)
        return normal.scale


class LogNormal(_OfNormal):
    def __init__(self, loc: Any, scale: Any, validate_args: bool | None = None) -> None:
        super().__init__(Normal(loc, scale, validate_args), ExpTransform(), validate_args)

    @property
    def mean(self) -> Tensor:
        return (self.loc + self.scale.square() / 2).exp()

    @property
    def mode(self) -> Tensor:
        return (self.loc - self.scale.square()).exp()

    @property
    def variance(self) -> Tensor:
        return self.scale.square().expm1() * self.mean.square()

    def entropy(self) -> Tensor:
        return self.base_dist.entropy() + self.loc


class LogisticNormal(_OfNormal):
    def __init__(self, loc: Any, scale: Any, validate_args: bool | None = None) -> None:
        normal = Normal(loc, scale, validate_args)
        super().__init__(
            normal.expand(normal.batch_shape or (1,)), StickBreakingTransform(), validate_args
        )


class MixtureSameFamily(_Wrapper):
    _wrapped = ("mixture_distribution", "component_distribution")

    def __init__(
        self,
        mixture_distribution: Categorical,
        component_distribution: Distribution,
        validate_args: bool | None = None,
    ) -> None:
        *batch, count = component_distribution.batch_shape
        if mixture_distribution.param_shape[-1] != count:
            raise ValueError(f"the mixture needs one weight for each of its {count} components")
        self.mixture_distribution = mixture_distribution
        self.component_distribution = component_distribution
        super().__init__(batch, component_distribution.event_shape, validate_args)

    @property
    def _axis(self) -> int:
        return -1 - len(self.event_shape)

    def _per_event(self, value: Tensor) -> Tensor:
        return value.reshape(value.shape + (1,) * len(self.event_shape))

    def _averaged(self, value: Tensor) -> Tensor:
        return (self._per_event(self.mixture_distribution.probs) * value).sum(self._axis)

    @property
    def mean(self) -> Tensor:
        return self._averaged(self.component_distribution.mean)

    @property
    def variance(self) -> Tensor:
        offsets = self.component_distribution.mean - self.mean.unsqueeze(self._axis)
        return self._averaged(self.component_distribution.variance + offsets.square())

    def sample(self, sample_shape: Any = ()) -> Tensor:
        chosen = self.mixture_distribution.expand(self.batch_shape).sample(sample_shape)
        every = self.component_distribution.sample(sample_shape)
        index = broadcast(self._per_event(chosen), chosen.shape + self.event_shape)
        return ops.gather_elements(every, self._axis, index.unsqueeze(self._axis)).squeeze(
            self._axis
        )

    def log_prob(self, value: Tensor) -> Tensor:
        logits = self.mixture_distribution.logits
        scores = self.component_distribution.log_prob(value.unsqueeze(self._axis))
        return log_sum_exp(scores + logits - log_sum_exp(logits, keepdim=True))

    def cdf(self, value: Tensor) -> Tensor:
        return self._averaged(self.component_distribution.cdf(value.unsqueeze(self._axis)))
