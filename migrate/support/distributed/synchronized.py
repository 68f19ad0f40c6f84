"""Collectives that pass gradients, and the batch normalisation that stands on them."""

import math
from typing import Any

import mindspore as ms
from mindspore import Tensor, nn, ops

from ..base import private
from ..base.graphs import compiled_as
from ..base.memory import copied, overwrite
from ..base.unsupported import NotConverted
from ..layers.batchnorm_layers import BatchNormNd
from .collectives import ReduceOp
from .groups import WORLD, group_for, has_process_group
from .transfers import ProcessGroup

__all__ = ["SyncBatchNorm", "all_gather_with_gradient", "all_reduce_with_gradient"]


class _Summed(private.Function):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor, group: ProcessGroup) -> Tensor:
        ctx.group = group
        return copied(group.reduced(tensor))

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, None]:
        return ctx.group.reduced(outer), None


class _Stacked(private.Function):
    @staticmethod
    def forward(ctx: Any, tensor: Tensor, group: ProcessGroup) -> Tensor:
        ctx.group = group
        return ops.stack(group.gathered(tensor))

    @staticmethod
    def backward(ctx: Any, outer: Tensor) -> tuple[Tensor, None]:
        return copied(ctx.group.reduced(outer)[ctx.group.rank()]), None


def all_reduce_with_gradient(tensor: Tensor, op: Any = None, group: Any = None) -> Tensor:
    if op not in (None, ReduceOp.SUM):
        raise NotConverted("TM201: only a sum over the ranks passes gradients")
    return _Summed.apply(tensor, group_for(group))


def all_gather_with_gradient(tensor: Tensor, group: Any = None) -> tuple[Tensor, ...]:
    return tuple(ops.unstack(_Stacked.apply(tensor, group_for(group))))


@ops.constexpr(check=False)
def _check_alone() -> bool:
    if WORLD.size() > 1:
        raise NotConverted("TM210: a SyncBatchNorm of several ranks does not compile")
    return False


def _is_shared_in_graph(self: Any) -> bool:
    return bool(self.training and _check_alone())


class SyncBatchNorm(BatchNormNd):
    """Batch normalisation of any rank, over the batches of all the processes."""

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

    @compiled_as(_is_shared_in_graph)
    def _is_shared(self) -> bool:
        return self.training and has_process_group() and (self.process_group or WORLD).size() > 1

    def construct(self, input: Tensor) -> Tensor:
        return self._over_ranks(input) if self._is_shared() else super().construct(input)

    def _over_ranks(self, input: Tensor) -> Tensor:
        dtype = ms.float64 if input.dtype == ms.float64 else ms.float32
        values, shape = input.astype(dtype), (-1,) + (1,) * (input.ndim - 2)
        mean, variance, count = _moments(values, self.process_group or WORLD)
        if self.track_running_stats:
            overwrite(self.num_batches_tracked, self.num_batches_tracked + 1)
            step = 1 / int(self.num_batches_tracked) if self.momentum is None else self.momentum
            unbiased = variance * count / (count - 1)
            for kept, seen in ((self.running_mean, mean), (self.running_var, unbiased)):
                overwrite(kept, (kept + (seen - kept) * step).astype(kept.dtype))
        scale = ops.rsqrt(variance + self.eps)
        scale = scale if self.weight is None else scale * self.weight.astype(dtype)
        output = (values - mean.reshape(shape)) * scale.reshape(shape)
        output = output if self.bias is None else output + self.bias.astype(dtype).reshape(shape)
        return output.astype(input.dtype)

    @classmethod
    def convert_sync_batchnorm(cls, module: nn.Cell, process_group: Any = None) -> nn.Cell:
        """Turn the batch normalisation layers in `module` into this class, where they stand."""
        for _, cell in module.cells_and_names():
            if isinstance(cell, BatchNormNd):
                object.__setattr__(cell, "__class__", SyncBatchNorm)
                cell.process_group = process_group
        return module


def _moments(values: Tensor, group: ProcessGroup) -> tuple[Tensor, Tensor, Tensor]:
    """Each channel's mean and variance over all ranks, from each rank's own; and their count."""
    if not values.size:
        raise NotConverted("TM201: SyncBatchNorm needs a batch with elements on every rank")
    axes, shape = (0, *range(2, values.ndim)), (-1,) + (1,) * (values.ndim - 2)
    mean = values.mean(axes)
    variance = ops.square(values - mean.reshape(shape)).mean(axes)
    count = ops.full(mean.shape, math.prod(values.shape) // len(mean), dtype=mean.dtype)
    rows = _Stacked.apply(ops.stack((mean, variance, count)), group)
    means, variances, counts = ops.unstack(rows, 1)
    counts = ops.stop_gradient(counts)
    total = counts.sum(0)
    mean = (means * counts).sum(0) / total
    return mean, ((variances + ops.square(means - mean)) * counts).sum(0) / total, total
