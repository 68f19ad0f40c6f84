"""Batch and instance normalisation layers, with PyTorch's buffers and meaning of momentum."""

import itertools
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base.dtypes import as_dtype
from .batch_statistics import normalize_batch
from .batchnorm import instance_norm
from .layer import LazyLayer, batched_like, fill, with_batch_axis
from .normalization import AffineLayer

__all__ = [
    "BatchNorm1d",
    "BatchNorm2d",
    "BatchNorm3d",
    "BatchNormNd",
    "InstanceNorm1d",
    "InstanceNorm2d",
    "InstanceNorm3d",
    "InstanceNormNd",
    "LazyBatchNorm1d",
    "LazyBatchNorm2d",
    "LazyBatchNorm3d",
    "LazyInstanceNorm1d",
    "LazyInstanceNorm2d",
    "LazyInstanceNorm3d",
    "NormBase",
    "SyncBatchNorm",
]

_STATISTICS = ("running_mean", "running_var", "num_batches_tracked")
_serial = itertools.count()


def _statistic(name: str, value: Tensor) -> ms.Parameter:
    """A graph takes a plain buffer for a constant, and merges all that start out equal."""
    return ms.Parameter(value, f"{name}_{next(_serial)}", requires_grad=False)


class NormBase(AffineLayer):
    _input_ranks: tuple[int, ...] = ()
    _version = 2

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(num_features=num_features, eps=eps, momentum=momentum, affine=affine)
        self.keep_settings(track_running_stats=track_running_stats)
        shape, dtype = (int(num_features),), as_dtype(dtype) or ms.float32
        self.add_affine(shape, dtype, affine, bias)
        initial = (ops.zeros(shape, dtype), ops.ones(shape, dtype), ops.zeros((), ms.int64))
        for name, value in zip(_STATISTICS, initial):
            self.register_buffer(name, _statistic(name, value) if track_running_stats else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        for name, value in zip(_STATISTICS, (0, 1, 0)) if self.track_running_stats else ():
            fill(getattr(self, name), value)

    def reset_parameters(self) -> None:
        self.reset_running_stats()
        super().reset_parameters()

    def _check_input_dim(self, input: Tensor) -> None:
        if self._input_ranks and input.ndim not in self._input_ranks:
            raise ValueError(f"expected an input of rank {self._input_ranks}, not {input.ndim}")

    def __setstate__(self, state: Any) -> None:
        """A deep copy of a tensor shares its memory; a copy of a layer needs its own statistics."""
        super().__setstate__(state)
        for name, buffer in list(self.named_buffers(recurse=False)):
            if name in _STATISTICS:
                self.register_buffer(name, _statistic(name, Tensor.copy(buffer)))


class BatchNormNd(NormBase):
    def construct(self, input: Tensor) -> Tensor:
        self._check_input_dim(input)
        mean, variance, momentum = self.running_mean, self.running_var, self.momentum
        from_batch = self.training or (mean is None and variance is None)
        if self.training and not self.track_running_stats:
            mean = variance = None
        elif self.training and self.num_batches_tracked is not None:
            batches = self.num_batches_tracked + 1
            ops.assign(self.num_batches_tracked, batches)
            momentum = 1 / batches.astype(ms.float64) if momentum is None else momentum
        step = 0.0 if momentum is None else momentum
        return normalize_batch(
            input, mean, variance, self.weight, self.bias, from_batch, step, self.eps
        )


class BatchNorm1d(BatchNormNd):
    _input_ranks = (2, 3)


class BatchNorm2d(BatchNormNd):
    _input_ranks = (4,)


class BatchNorm3d(BatchNormNd):
    _input_ranks = (5,)


class SyncBatchNorm(BatchNormNd):
    """Batch normalisation of any rank, within this process."""

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        process_group: Any = None,
        device: Any = None,
        dtype: Any = None,
        *,
        bias: bool = True,
    ) -> None:
        super().__init__(
            num_features, eps, momentum, affine, track_running_stats, device, dtype, bias=bias
        )
        self.process_group = process_group

    @classmethod
    def convert_sync_batchnorm(cls, module: nn.Cell, process_group: Any = None) -> nn.Cell:
        """Turn the batch normalisation layers in `module` into this class, where they stand."""
        for _, cell in module.cells_and_names():
            if isinstance(cell, BatchNormNd):
                object.__setattr__(cell, "__class__", SyncBatchNorm)
                cell.process_group = process_group
        return module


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


class _LazyNorm(LazyLayer):
    def __init__(
        self,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        settings = (0, eps, momentum, affine, track_running_stats, *args)
        super().__init__(*settings, **kwargs)

    def shapes_for(self, input: Tensor) -> dict[str, tuple[int, ...]]:
        self.num_features = input.shape[1]
        names = ("weight", "bias", "running_mean", "running_var")
        return dict.fromkeys(names, (self.num_features,))


class LazyBatchNorm1d(_LazyNorm, BatchNorm1d):
    pass


class LazyBatchNorm2d(_LazyNorm, BatchNorm2d):
    pass


class LazyBatchNorm3d(_LazyNorm, BatchNorm3d):
    pass


class LazyInstanceNorm1d(_LazyNorm, InstanceNorm1d):
    pass


class LazyInstanceNorm2d(_LazyNorm, InstanceNorm2d):
    pass


class LazyInstanceNorm3d(_LazyNorm, InstanceNorm3d):
    pass
