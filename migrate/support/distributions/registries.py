"""Look up a transform from the real numbers onto a constraint's set."""

from collections.abc import Callable
from typing import Any

from .domains import Constraint, constraints
from .scalar_transforms import AffineTransform, ExpTransform, SigmoidTransform
from .transforms import (
    CatTransform,
    ComposeTransform,
    IndependentTransform,
    StackTransform,
    Transform,
    identity_transform,
)
from .vector_transforms import (
    CorrCholeskyTransform,
    LowerCholeskyTransform,
    PositiveDefiniteTransform,
    SoftmaxTransform,
    StickBreakingTransform,
)

__all__ = ["ConstraintRegistry", "biject_to", "transform_to"]


class ConstraintRegistry:
    def __init__(self) -> None:
        self._registry: dict[type, Callable[[Any], Transform]] = {}

    def register(self, constraint: Any, factory: Any = None) -> Any:
        """Without `factory`, a decorator."""
        if factory is None:
            return lambda factory: self.register(constraint, factory)
        self._registry[constraint if isinstance(constraint, type) else type(constraint)] = factory
        return factory

    def __call__(self, constraint: Constraint) -> Transform:
        if type(constraint) not in self._registry:
            raise NotImplementedError(f"Cannot transform {type(constraint).__name__} constraints")
        return self._registry[type(constraint)](constraint)


def _above(bounds: Any) -> Transform:
    return ComposeTransform([ExpTransform(), AffineTransform(bounds.lower_bound, 1)])


def _below(bounds: Any) -> Transform:
    return ComposeTransform([ExpTransform(), AffineTransform(bounds.upper_bound, -1)])


def _between(bounds: Any) -> Transform:
    low, high = bounds.lower_bound, bounds.upper_bound
    return ComposeTransform([SigmoidTransform(), AffineTransform(low, high - low)])


def _filled(own: dict[Any, Callable[[Any], Transform]]) -> ConstraintRegistry:
    onto = ConstraintRegistry()
    shared: dict[Any, Callable[[Any], Transform]] = {
        constraints.real: lambda _: identity_transform,
        constraints.greater_than: _above,
        constraints.greater_than_eq: _above,
        constraints.less_than: _below,
        constraints.interval: _between,
        constraints.half_open_interval: _between,
        constraints.corr_cholesky: lambda _: CorrCholeskyTransform(),
        constraints.independent: lambda c: IndependentTransform(
            onto(c.base_constraint), c.reinterpreted_batch_ndims
        ),
        constraints.cat: lambda c: CatTransform(list(map(onto, c.cseq)), c.dim, c.lengths),
        constraints.stack: lambda c: StackTransform(list(map(onto, c.cseq)), c.dim),
    }
    for constraint, factory in (shared | own).items():
        onto.register(constraint, factory)
    return onto


biject_to = _filled({constraints.simplex: lambda _: StickBreakingTransform()})
transform_to = _filled(
    {
        constraints.simplex: lambda _: SoftmaxTransform(),
        constraints.lower_cholesky: lambda _: LowerCholeskyTransform(),
        constraints.positive_definite: lambda _: PositiveDefiniteTransform(),
        constraints.positive_semidefinite: lambda _: PositiveDefiniteTransform(),
    }
)
