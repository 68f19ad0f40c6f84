"""Constraints: the sets of values on which parameters, samples and transforms are defined."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from .utils import as_array

__all__ = ["Constraint", "constraints"]

Array = np.ndarray


class Constraint:
    is_discrete = False
    event_dim = 0

    def check(self, value: Tensor) -> Tensor:
        """Whether each event satisfies the constraint."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return type(self).__name__.lstrip("_") + "()"


class _ByTest(Constraint):
    test: Callable[[Array], Any]

    def check(self, value: Tensor) -> Tensor:
        with np.errstate(invalid="ignore"):
            return Tensor(np.array(self.test(as_array(value))))


def _fixed(name: str, test: Callable[[Array], Any], event_dim: int = 0, whole: bool = False) -> Any:
    """The one instance of a new class, since registries look constraints up by class."""
    members = {"test": staticmethod(test), "event_dim": event_dim, "is_discrete": whole}
    return type(name, (_ByTest,), members)()


class _Bounded(_ByTest):
    above: Any = np.greater_equal
    below: Any = np.less_equal

    def __init__(self, lower_bound: Any = -np.inf, upper_bound: Any = np.inf) -> None:
        self.lower_bound, self.upper_bound = lower_bound, upper_bound

    def test(self, x: Array) -> Any:
        low, high = as_array(self.lower_bound), as_array(self.upper_bound)
        inside = self.above(x, low) & self.below(x, high)
        return inside & (x % 1 == 0) if self.is_discrete else inside

    def __repr__(self) -> str:
        bounds = f"lower_bound={self.lower_bound}, upper_bound={self.upper_bound}"
        return f"{type(self).__name__.lstrip('_')}({bounds})"


class _Interval(_Bounded):
    pass


class _HalfOpenInterval(_Bounded):
    below = np.less


class _IntegerInterval(_Bounded):
    is_discrete = True


class _GreaterThan(_Bounded):
    above = np.greater


class _GreaterThanEq(_Bounded):
    pass


class _LessThan(_HalfOpenInterval):
    def __init__(self, upper_bound: Any) -> None:
        super().__init__(upper_bound=upper_bound)


class _Multinomial(_ByTest):
    is_discrete = True
    event_dim = 1

    def __init__(self, upper_bound: Any) -> None:
        self.upper_bound = upper_bound

    def test(self, x: Array) -> Any:
        return (x >= 0).all(-1) & (x.sum(-1) <= as_array(self.upper_bound))


class _Independent(Constraint):
    def __init__(self, base_constraint: Constraint, reinterpreted_batch_ndims: int) -> None:
        self.base_constraint = base_constraint
        self.reinterpreted_batch_ndims = reinterpreted_batch_ndims
        self.is_discrete = base_constraint.is_discrete
        self.event_dim = base_constraint.event_dim + reinterpreted_batch_ndims

    def check(self, value: Tensor) -> Tensor:
        each = as_array(self.base_constraint.check(value))
        return Tensor(np.array(each.all(tuple(range(-self.reinterpreted_batch_ndims, 0)))))


class _Cat(Constraint):
    def __init__(self, cseq: Sequence[Constraint], dim: int = 0, lengths: Any = None) -> None:
        self.cseq, self.dim = list(cseq), dim
        self.lengths = [1] * len(self.cseq) if lengths is None else list(lengths)
        self.is_discrete = any(part.is_discrete for part in self.cseq)
        self.event_dim = max(part.event_dim for part in self.cseq)

    def check(self, value: Tensor) -> Tensor:
        parts = ops.split(value, self.lengths, self.dim)
        return ops.cat([own.check(part) for own, part in zip(self.cseq, parts)], self.dim)


class _Stack(Constraint):
    def __init__(self, cseq: Sequence[Constraint], dim: int = 0) -> None:
        self.cseq, self.dim = list(cseq), dim
        self.is_discrete = any(part.is_discrete for part in self.cseq)
        self.event_dim = max(part.event_dim for part in self.cseq)
        self.event_dim += dim + self.event_dim < 0

    def check(self, value: Tensor) -> Tensor:
        parts = ops.unstack(value, self.dim)
        return ops.stack([own.check(part) for own, part in zip(self.cseq, parts)], self.dim)


class _Dependent(Constraint):
    """Stands for a constraint that is known only once the parameters are."""

    def __init__(self, *, is_discrete: bool = False, event_dim: int = 0) -> None:
        self.is_discrete, self.event_dim = is_discrete, event_dim

    def __call__(self, **traits: Any) -> "_Dependent":
        return _Dependent(**{**vars(self), **traits})

    def check(self, value: Tensor) -> Tensor:
        raise ValueError("Cannot determine validity of dependent constraint")


class _DependentProperty(_Dependent):
    """A property on an instance, and a dependent constraint on its class."""

    def __init__(self, fn: Any = None, **traits: Any) -> None:
        super().__init__(**traits)
        self.fn = fn

    def __call__(self, fn: Any = None, **traits: Any) -> "_DependentProperty":
        return _DependentProperty(fn, is_discrete=self.is_discrete, event_dim=self.event_dim)

    def __get__(self, instance: Any, owner: Any = None) -> Any:
        return self if instance is None else self.fn(instance)


def _is_square(x: Array) -> Array:
    return np.full(x.shape[:-2], x.shape[-2] == x.shape[-1])


def _is_symmetric(x: Array) -> Any:
    if x.shape[-2] != x.shape[-1]:
        return _is_square(x)
    return np.isclose(x, x.swapaxes(-1, -2), atol=1e-6).all((-2, -1))


def _is_definite(x: Array, compare: Any) -> Any:
    symmetric = _is_symmetric(x)
    return compare(np.linalg.eigvalsh(x), 0).all(-1) if symmetric.all() else symmetric


def _is_lower(x: Array) -> Any:
    return (x == np.tril(x)).all((-2, -1))


def _is_cholesky(x: Array) -> Any:
    return _is_lower(x) & (x.diagonal(0, -2, -1) > 0).all(-1)


def _is_correlation_factor(x: Array) -> Any:
    slack = 10 * x.shape[-1] * np.finfo(x.dtype).eps
    return _is_cholesky(x) & (abs(np.linalg.norm(x, axis=-1) - 1) <= slack).all(-1)


def _is_simplex(x: Array) -> Any:
    return (x >= 0).all(-1) & (abs(x.sum(-1, np.float64) - 1) < 1e-6)


class constraints:
    """The constraints, and the functions that make them, under PyTorch's names."""

    Constraint = Constraint
    cat = _Cat
    dependent = _Dependent()
    dependent_property: Any = _DependentProperty
    greater_than = _GreaterThan
    greater_than_eq = _GreaterThanEq
    half_open_interval = _HalfOpenInterval
    independent = _Independent
    integer_interval = _IntegerInterval
    interval = _Interval
    less_than = _LessThan
    multinomial = _Multinomial
    stack = _Stack

    real = _fixed("Real", lambda x: x == x)
    real_vector = _Independent(real, 1)
    positive = _GreaterThan(0.0)
    nonnegative = _GreaterThanEq(0.0)
    unit_interval = _Interval(0.0, 1.0)
    nonnegative_integer = _IntegerInterval(0)
    positive_integer = _IntegerInterval(1)
    boolean = _fixed("Boolean", lambda x: (x == 0) | (x == 1), whole=True)
    one_hot = _fixed("OneHot", lambda x: np.isin(x, (0, 1)).all(-1) & (x.sum(-1) == 1), 1, True)
    simplex = _fixed("Simplex", _is_simplex, 1)
    square = _fixed("Square", _is_square, 2)
    symmetric = _fixed("Symmetric", _is_symmetric, 2)
    lower_triangular = _fixed("LowerTriangular", _is_lower, 2)
    lower_cholesky = _fixed("LowerCholesky", _is_cholesky, 2)
    corr_cholesky = _fixed("CorrCholesky", _is_correlation_factor, 2)
    positive_definite = _fixed("PositiveDefinite", lambda x: _is_definite(x, np.greater), 2)
    positive_semidefinite = _fixed(
        "PositiveSemidefinite", lambda x: _is_definite(x, np.greater_equal), 2
    )

    @staticmethod
    def is_dependent(constraint: Any) -> bool:
        return isinstance(constraint, _Dependent)
