"""Instance normalisation layers."""

from typing import Any

from mindspore import Tensor

from .batchnorm import instance_norm
from .batchnorm_layers import LazyNorm, NormBase
from .layer import batched_like, with_batch_axis

__all__ = [
    "InstanceNorm1d",
    "InstanceNorm2d",
    "InstanceNorm3d",
    "InstanceNormNd",
    "LazyInstanceNorm1d",
    "LazyInstanceNorm2d",
    "LazyInstanceNorm3d",
]


class InstanceNormNd(NormBase):
    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = False,
        track_running_stats: bool = False,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(num_features, eps, momentum, affine, track_running_stats, *args, **kwargs)

    def construct(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        maps = with_batch_axis(input, self._input_ranks[0] - 1) if self._input_ranks else input
        vectors = (self.running_mean, self.running_var, self.weight, self.bias)
        from_input = self.training or not self.track_running_stats
        output = instance_norm(maps, *vectors, from_input, self.momentum or 0.0, self.eps)
        return batched_like(input, output)


class InstanceNorm1d(InstanceNormNd):
    _input_ranks = (2, 3)


class InstanceNorm2d(InstanceNormNd):
    _input_ranks = (3, 4)


class InstanceNorm3d(InstanceNormNd):
    _input_ranks = (4, 5)


class LazyInstanceNorm1d(LazyNorm, InstanceNorm1d):
    pass


class LazyInstanceNorm2d(LazyNorm, InstanceNorm2d):
    pass


class LazyInstanceNorm3d(LazyNorm, InstanceNorm3d):
    pass
