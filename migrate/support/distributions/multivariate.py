"""Distributions of correlated vectors, and of matrices."""

import math
from typing import Any

import numpy as np
from mindspore import Tensor, ops

from ..base.dtypes import cast, floating
from ..functions.factorizations import cholesky
from ..functions.kernels import from_array
from ..functions.matrices import broadcast
from ..functions.solvers import cholesky_inverse, solve_triangular
from .distribution import Parametric, only_one
from .domains import constraints
from .gamma_family import Beta, standard_gamma
from .utils import (
    LOG_2PI,
    diagonal_matrix,
    diagonals,
    filled,
    gram,
    lazy_property,
    lower_part,
    sum_rightmost,
)

__all__ = ["LKJCholesky", "LowRankMultivariateNormal", "MultivariateNormal", "Wishart"]


def half_log_det(factor: Tensor) -> Tensor:
    return diagonals(factor).log().sum(-1)


def whitened_size(factor: Tensor, x: Tensor) -> Tensor:
    """The sum of squares of `inv(factor) @ x`."""
    return sum_rightmost(solve_triangular(factor, x, upper=False).square(), 2)


def _log_multigamma(x: Tensor, order: int) -> Tensor:
    return ops.lgamma(_staircase(x, order)).sum(-1) + order * (order - 1) / 4 * math.log(math.pi)


def _staircase(x: Tensor, order: int) -> Tensor:
    return x.unsqueeze(-1) - from_array(np.arange(order) / 2, x.dtype)


class _ByScaleMatrix(Parametric):
    """Has a positive definite matrix, given as itself, its inverse or its Cholesky factor."""

    arg_constraints = {
        "covariance_matrix": constraints.positive_definite,
        "precision_matrix": constraints.positive_definite,
        "scale_tril": constraints.lower_cholesky,
    }
    has_rsample = True

    @lazy_property
    def scale_tril(self) -> Tensor:
        return cholesky(self.covariance_matrix)

    @lazy_property
    def covariance_matrix(self) -> Tensor:
        if "precision_matrix" in self._parameters:
            return cholesky_inverse(cholesky(self.precision_matrix))
        return gram(self.scale_tril)

    @lazy_property
    def precision_matrix(self) -> Tensor:
        return cholesky_inverse(self.scale_tril)


class Gaussian(_ByScaleMatrix):
    support = constraints.real_vector
    loc: Tensor

    @property
    def mean(self) -> Tensor:
        return self.loc

    @property
    def mode(self) -> Tensor:
        return self.loc

    @property
    def variance(self) -> Tensor:
        return self.scale_tril.square().sum(-1)

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        noise = self._normal(self._extended_shape(sample_shape))
        return self.loc + ops.matmul(self.scale_tril, noise.unsqueeze(-1)).squeeze(-1)

    def log_prob(self, value: Tensor) -> Tensor:
        offsets = self._observed(value) - self.loc
        shape, samples = offsets.shape[:-1], offsets.ndim - self.loc.ndim
        # Samples become columns, so that each matrix is solved once.
        columns = ops.movedim(offsets.reshape(-1, *offsets.shape[samples:]), 0, -1)
        distances = solve_triangular(self.scale_tril, columns, upper=False).square().sum(-2)
        distances = ops.movedim(distances, -1, 0).reshape(shape)
        return -(distances + self.event_shape[0] * LOG_2PI) / 2 - half_log_det(self.scale_tril)

    def entropy(self) -> Tensor:
        return self.event_shape[0] * (1 + LOG_2PI) / 2 + half_log_det(self.scale_tril)


class MultivariateNormal(Gaussian):
    arg_constraints = {"loc": constraints.real_vector, **Gaussian.arg_constraints}

    def __init__(
        self,
        loc: Tensor,
        covariance_matrix: Any = None,
        precision_matrix: Any = None,
        scale_tril: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        name, matrix = only_one(
            covariance_matrix=covariance_matrix,
            precision_matrix=precision_matrix,
            scale_tril=scale_tril,
        )
        if loc.ndim < 1 or matrix.ndim < 2:
            raise ValueError(f"loc must hold vectors, and {name} matrices")
        batch, event = np.broadcast_shapes(loc.shape[:-1], matrix.shape[:-2]), loc.shape[-1:]
        given = {"loc": broadcast(loc, batch + event), name: broadcast(matrix, batch + event * 2)}
        self._start(batch, event, validate_args, **given)


class LowRankMultivariateNormal(Gaussian):
    arg_constraints = {
        "loc": constraints.real_vector,
        "cov_factor": constraints.independent(constraints.real, 2),
        "cov_diag": constraints.independent(constraints.positive, 1),
    }
    cov_factor: Tensor
    cov_diag: Tensor

    def __init__(
        self, loc: Tensor, cov_factor: Tensor, cov_diag: Tensor, validate_args: bool | None = None
    ) -> None:
        shape = np.broadcast_shapes(loc.shape, cov_factor.shape[:-1], cov_diag.shape)
        self._start(
            shape[:-1],
            shape[-1:],
            validate_args,
            loc=broadcast(loc, shape),
            cov_factor=broadcast(cov_factor, shape + cov_factor.shape[-1:]),
            cov_diag=broadcast(cov_diag, shape),
        )

    @lazy_property
    def covariance_matrix(self) -> Tensor:
        return gram(self.cov_factor) + diagonal_matrix(self.cov_diag)

    @property
    def variance(self) -> Tensor:
        return self.cov_factor.square().sum(-1) + self.cov_diag

    def rsample(self, sample_shape: Any = ()) -> Tensor:
        shape = self._extended_shape(sample_shape)
        shared = self._normal((*shape[:-1], self.cov_factor.shape[-1], 1))
        own = self._normal(shape) * self.cov_diag.sqrt()
        return self.loc + ops.matmul(self.cov_factor, shared).squeeze(-1) + own

    def _capacitance(self) -> tuple[Tensor, Tensor]:
        """The small factor of Woodbury's identity, and half the covariance's log determinant."""
        scaled = self.cov_factor.swapaxes(-1, -2) * self.cov_diag.rsqrt().unsqueeze(-2)
        factor = cholesky(gram(scaled) + from_array(np.eye(scaled.shape[-2]), self._dtype))
        return factor, half_log_det(factor) + self.cov_diag.log().sum(-1) / 2

    def log_prob(self, value: Tensor) -> Tensor:
        offsets = self._observed(value) - self.loc
        factor, size = self._capacitance()
        scaled = offsets / self.cov_diag
        shared = ops.matmul(self.cov_factor.swapaxes(-1, -2), scaled.unsqueeze(-1))
        distances = (offsets * scaled).sum(-1) - whitened_size(factor, shared)
        return -(distances + self.event_shape[0] * LOG_2PI) / 2 - size

    def entropy(self) -> Tensor:
        return self.event_shape[0] * (1 + LOG_2PI) / 2 + self._capacitance()[1]


class Wishart(_ByScaleMatrix):
    support = constraints.positive_definite
    df: Tensor

    def __init__(
        self,
        df: Any,
        covariance_matrix: Any = None,
        precision_matrix: Any = None,
        scale_tril: Any = None,
        validate_args: bool | None = None,
    ) -> None:
        name, matrix = only_one(
            covariance_matrix=covariance_matrix,
            precision_matrix=precision_matrix,
            scale_tril=scale_tril,
        )
        df, event = cast(df, matrix.dtype), matrix.shape[-2:]
        self._check("parameter df", df, constraints.greater_than(event[0] - 1))
        batch = np.broadcast_shapes(df.shape, matrix.shape[:-2])
        given = {"df": broadcast(df, batch), name: broadcast(matrix, batch + event)}
        self._start(batch, event, validate_args, **given)

    @property
    def _df_matrix(self) -> Tensor:
        return self.df.reshape(*self.batch_shape, 1, 1)

    @property
    def mean(self) -> Tensor:
        return self._df_matrix * self.covariance_matrix

    @property
    def mode(self) -> Tensor:
        spare = self._df_matrix - self.event_shape[0] - 1
        return filled(spare, spare <= 0, math.nan) * self.covariance_matrix

    @property
    def variance(self) -> Tensor:
        return self._df_matrix * (
            self.covariance_matrix.square() + gram(diagonals(self.covariance_matrix).unsqueeze(-1))
        )

    def rsample(self, sample_shape: Any = (), max_try_correction: int | None = None) -> Tensor:
        """Bartlett's decomposition. Samples that rounding made singular are drawn again."""
        shape = self._extended_shape(sample_shape)

        def draw() -> Tensor:
            squares = 2 * standard_gamma(_staircase(self.df / 2, shape[-1]), shape[:-1])
            below = lower_part(self._normal(shape), -1)
            return gram(ops.matmul(self.scale_tril, below + diagonal_matrix(squares.sqrt())))

        sample = draw()
        for _ in range(10 if max_try_correction is None else max_try_correction):
            regular = self.support.check(sample)
            if regular.all():
                break
            sample = ops.where(regular.reshape(*shape[:-2], 1, 1), sample, draw())
        return sample

    def _log_normalizer(self) -> Tensor:
        order = self.event_shape[0]
        volume = half_log_det(self.scale_tril) + order * math.log(2) / 2
        return self.df * volume + _log_multigamma(self.df / 2, order)

    def log_prob(self, value: Tensor) -> Tensor:
        factor, spare = cholesky(self._observed(value)), self.df - self.event_shape[0] - 1
        return (
            spare * half_log_det(factor)
            - whitened_size(self.scale_tril, factor) / 2
            - self._log_normalizer()
        )

    def entropy(self) -> Tensor:
        order = self.event_shape[0]
        mean_log_det = (
            ops.digamma(_staircase(self.df / 2, order)).sum(-1)
            + order * math.log(2)
            + 2 * half_log_det(self.scale_tril)
        )
        return self._log_normalizer() + (self.df * order - (self.df - order - 1) * mean_log_det) / 2


class LKJCholesky(Parametric):
    arg_constraints = {"concentration": constraints.positive}
    support = constraints.corr_cholesky
    concentration: Tensor

    def __init__(
        self, dim: int, concentration: Any = 1.0, validate_args: bool | None = None
    ) -> None:
        if dim < 2:
            raise ValueError(f"Expected dim to be at least 2, and found {dim}")
        self.dim = dim
        given = floating(cast(concentration, None))
        self._start(given.shape, (dim, dim), validate_args, concentration=given)

    def sample(self, sample_shape: Any = ()) -> Tensor:
        """The onion method: each row has a random direction, and a length from a beta."""
        steps = from_array(np.maximum(np.arange(self.dim) - 1, 0), self._dtype)
        rest = self.concentration.unsqueeze(-1) + (self.dim - 2 - steps) / 2
        squares = Beta(steps + 0.5, rest, validate_args=False).sample(sample_shape).unsqueeze(-1)
        below = lower_part(self._normal(self._extended_shape(sample_shape)), -1)
        below = below * (squares / below.square().sum(-1, keepdims=True).clamp(min=1e-30)).sqrt()
        return below + diagonal_matrix((1 - below.square().sum(-1)).clamp(min=1e-30).sqrt())

    def log_prob(self, value: Tensor) -> Tensor:
        rest = self.dim - 1
        top = self.concentration + rest / 2
        powers = 2 * _staircase(top - 1, self.dim)[..., 1:]
        volume = _log_multigamma(top - 0.5, rest) - rest * (ops.lgamma(top) - math.log(math.pi) / 2)
        return (powers * diagonals(self._observed(value))[..., 1:].log()).sum(-1) - volume
