"""The base classes of all distributions."""

from typing import Any, TypeVar

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops

from ..base import draws
from ..base.dtypes import cast, category, floating
from ..base.modes import no_grad
from ..base.shapes import integers
from ..functions.kernels import from_array
from ..functions.matrices import broadcast, epsilon
from .domains import Constraint, constraints
from .utils import Shape, as_array, broadcast_all, clamped, lazy_property, sum_rightmost

__all__ = ["Distribution", "ExponentialFamily"]

Kind = TypeVar("Kind", bound="Distribution")


class Distribution:
    has_rsample = False
    has_enumerate_support = False
    arg_constraints: dict[str, Any] = {}
    support: Any = None
    _validate_args = __debug__

    def __init__(
        self, batch_shape: Any = (), event_shape: Any = (), validate_args: bool | None = None
    ) -> None:
        self._batch_shape, self._event_shape = integers(batch_shape), integers(event_shape)
        if validate_args is not None:
            self._validate_args = validate_args
        for name, constraint in self.arg_constraints.items() if self._validate_args else ():
            lazy = isinstance(getattr(type(self), name, None), lazy_property)
            if not constraints.is_dependent(constraint) and (name in vars(self) or not lazy):
                self._check(f"parameter {name}", getattr(self, name), constraint)

    @staticmethod
    def set_default_validate_args(value: bool) -> None:
        Distribution._validate_args = value

    @property
    def batch_shape(self) -> Shape:
        return self._batch_shape

    @property
    def event_shape(self) -> Shape:
        return self._event_shape

    @property
    def mean(self) -> Tensor:
        raise NotImplementedError

    @property
    def mode(self) -> Tensor:
        raise NotImplementedError

    @property
    def variance(self) -> Tensor:
        raise NotImplementedError

    @property
    def stddev(self) -> Tensor:
        return self.variance.sqrt()

    def expand(self: Kind, batch_shape: Any, _instance: Any = None) -> Kind:
        raise NotImplementedError

    def sample(self, sample_shape: Any = ()) -> Tensor:
        with no_grad():
            return ops.stop_gradient(self.rsample(sample_shape))

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        raise NotImplementedError

    def sample_n(self, n: int) -> Tensor:
        return self.sample((n,))

    def log_prob(self, value: Tensor) -> Tensor:
        raise NotImplementedError

    def cdf(self, value: Tensor) -> Tensor:
        raise NotImplementedError

    def icdf(self, value: Tensor) -> Tensor:
        raise NotImplementedError

    def enumerate_support(self, expand: bool = True) -> Tensor:
        raise NotImplementedError

    def entropy(self) -> Tensor:
        raise NotImplementedError

    def perplexity(self) -> Tensor:
        return self.entropy().exp()

    def _extended_shape(self, sample_shape: Any = ()) -> Shape:
        return integers(sample_shape) + self._batch_shape + self._event_shape

    def _validate_sample(self, value: Tensor) -> None:
        if value.shape[value.ndim - len(self._event_shape) :] != self._event_shape:
            raise ValueError(f"{value.shape} does not end in the event shape {self._event_shape}")
        np.broadcast_shapes(value.shape, self._extended_shape())
        if self.support is not None:
            self._check("the value", value, self.support)

    def _check(self, what: str, value: Any, constraint: Constraint) -> None:
        if not as_array(constraint.check(value)).all():
            raise ValueError(
                f"Expected {what} of distribution {type(self).__name__} to satisfy the "
                f"constraint {constraint!r}, but found invalid values:\n{value}"
            )

    def _get_checked_instance(self, cls: type, _instance: Any = None) -> Any:
        return object.__new__(type(self)) if _instance is None else _instance

    def __repr__(self) -> str:
        given = {name: vars(self)[name] for name in self.arg_constraints if name in vars(self)}
        shown = (f"{name}: {v if np.size(v) == 1 else np.shape(v)}" for name, v in given.items())
        return f"{type(self).__name__}({', '.join(shown)})"


class ExponentialFamily(Distribution):
    """Derives the entropy from the gradient of a subclass's log normalizer."""

    _natural_params: Any
    _mean_carrier_measure: Any

    def _log_normalizer(self, *natural_params: Tensor) -> Tensor:
        raise NotImplementedError

    def entropy(self) -> Tensor:
        natural = tuple(self._natural_params)
        found = self._log_normalizer(*natural) - self._mean_carrier_measure

        def summed(*values: Tensor) -> Tensor:
            return self._log_normalizer(*values).sum()

        slopes = ms.grad(summed, tuple(range(len(natural))))(*natural)
        for value, slope in zip(natural, slopes if isinstance(slopes, tuple) else (slopes,)):
            found = found - sum_rightmost(value * slope, value.ndim - len(self.batch_shape))
        return found


class Parametric(Distribution):
    """A distribution that keeps its parameters as tensors, each led by the batch axes."""

    _dtype: ms.Type

    def _define(self, validate_args: bool | None, **parameters: Any) -> None:
        """Start a distribution of single numbers, whose parameters broadcast together."""
        values = [floating(value) for value in broadcast_all(*parameters.values())]
        self._start(values[0].shape, (), validate_args, **dict(zip(parameters, values)))

    def _start(
        self, batch: Shape, event: Shape, validate_args: bool | None, **given: Tensor
    ) -> None:
        vars(self).update(given)
        self._parameters = tuple(given)
        self._dtype = given[self._parameters[-1]].dtype
        Distribution.__init__(self, batch, event, validate_args)

    def expand(self: Any, batch_shape: Any, _instance: Any = None) -> Any:
        new, batch = self._get_checked_instance(type(self), _instance), integers(batch_shape)
        for name, value in vars(self).items():
            if name in self._parameters:
                vars(new)[name] = broadcast(value, batch + value.shape[len(self.batch_shape) :])
            elif not isinstance(getattr(type(self), name, None), lazy_property):
                vars(new).setdefault(name, value)
        new._batch_shape = batch
        return new

    def _observed(self, value: Any) -> Tensor:
        """A value to be scored, checked and as floats."""
        if not isinstance(value, Tensor) or category(value.dtype) < 2:
            value = cast(value, self._dtype)
        if self._validate_args:
            self._validate_sample(value)
        return value

    def _normal(self, shape: Shape) -> Tensor:
        return draws.normal(shape, self._dtype)

    def _uniform(self, shape: Shape) -> Tensor:
        """Never 0, where quantiles are infinite."""
        return clamped(draws.uniform(shape, self._dtype), epsilon(self._dtype) ** 2)

    def _exponential(self, shape: Shape) -> Tensor:
        return draws.exponential(shape, self._dtype)

    def _enumerated(self, values: np.ndarray, dtype: ms.Type, expand: bool) -> Tensor:
        batch = self.batch_shape if expand else (1,) * len(self.batch_shape)
        column = values.reshape(-1, *(1,) * len(batch), *self.event_shape)
        return from_array(np.broadcast_to(column, (len(values), *batch, *self.event_shape)), dtype)


class ByQuantile(Parametric):
    """Sampled by passing uniform noise through the inverse of the CDF."""

    has_rsample = True

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        return self.icdf(self._uniform(self._extended_shape(sample_shape)))


def only_one(**options: Any) -> tuple[str, Any]:
    """The name and value of the one alternative that was given."""
    given = [(name, value) for name, value in options.items() if value is not None]
    if len(given) != 1:
        raise ValueError(f"Exactly one of {', '.join(options)} must be specified.")
    return given[0]
