"""Data parallelism with a process for each device."""

import contextlib
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from mindspore import Tensor, mint, nn, ops

from ..base.gradients import AFTER_PASS, grad
from ..base.graphs import compiled_as
from ..base.memory import copied, overwrite
from ..base.modes import is_grad_enabled, no_grad
from ..base.unsupported import NotConverted
from ..devices.parallel import Wrapper, flatten_dense_tensors, unflatten_dense_tensors
from .groups import WORLD, group_for

__all__ = ["DistributedDataParallel"]


@ops.constexpr(check=False)
def _check_alone() -> None:
    if WORLD.size() > 1:
        raise NotConverted("TM210: gradients are averaged in eager mode; compile the inner model")


def _prepare_in_graph(self: Any) -> None:
    _check_alone()


class DistributedDataParallel(Wrapper):
    """Averages the `grad` of its weights over the ranks, after the `backward()` of a call."""

    def __init__(
        self,
        module: nn.Cell,
        device_ids: Any = None,
        output_device: Any = None,
        dim: int = 0,
        broadcast_buffers: bool | None = True,
        init_sync: bool = True,
        process_group: Any = None,
        bucket_cap_mb: float | None = None,
        find_unused_parameters: bool = False,
        *tuning: Any,
        **options: Any,
    ) -> None:
        super().__init__(module, device_ids, output_device, dim)
        if mint.distributed.is_initialized():
            group_for(process_group)  # raises for a group that MindSpore's own API has started
        self.process_group = process_group or WORLD
        self.broadcast_buffers = broadcast_buffers is not False
        self.find_unused_parameters = find_unused_parameters
        self.bucket_bytes_cap = int((bucket_cap_mb or 25) * 2**20)
        self.require_backward_grad_sync = self.require_forward_param_sync = True
        self._ignored = set(getattr(module, "_ddp_params_and_buffers_to_ignore", ()))
        weights = self._shared(module.parameters_and_names())
        self._frozen = {name for name, w in module.parameters_and_names() if not w.requires_grad}
        if init_sync and self.process_group.size() > 1:
            shapes = self.process_group.gathered_objects([weight.shape for weight in weights])
            if any(own != shapes[0] for own in shapes):
                raise RuntimeError("DDP expects same model across all ranks")
            self._broadcast(weights + self._shared_buffers())

    def construct(self, *inputs: Any, **kwargs: Any) -> Any:
        self._prepare()
        return self.module(*inputs, **kwargs)

    @contextlib.contextmanager
    def no_sync(self) -> Iterator[None]:
        before, self.require_backward_grad_sync = self.require_backward_grad_sync, False
        try:
            yield
        finally:
            self.require_backward_grad_sync = before

    def _set_static_graph(self) -> None:
        """Unused weights are always found."""

    def _shared(self, named: Iterable[tuple[str, Tensor]]) -> list[Tensor]:
        return [tensor for name, tensor in named if name not in self._ignored]

    def _shared_buffers(self) -> list[Tensor]:
        return self._shared(self.module.named_buffers()) if self.broadcast_buffers else []

    @compiled_as(_prepare_in_graph)
    def _prepare(self) -> None:
        if self.process_group.size() == 1:
            return
        if self.require_forward_param_sync:
            self._broadcast(self._shared_buffers())
        self.require_forward_param_sync = is_grad_enabled() and self.require_backward_grad_sync
        if self.require_forward_param_sync and self._average not in AFTER_PASS:
            AFTER_PASS.append(self._average)

    @no_grad()
    def _broadcast(self, tensors: list[Tensor]) -> None:
        group = self.process_group
        for bucket in _buckets(tensors, self.bucket_bytes_cap):
            flat = group.broadcast(flatten_dense_tensors(bucket), group.ranks[0])
            for tensor, value in zip(bucket, unflatten_dense_tensors(flat, bucket)):
                if group.rank():
                    overwrite(tensor, value)

    @no_grad()
    def _average(self, reached: Collection[int]) -> None:
        """A weight that has a gradient on no rank keeps None."""
        named = self.module.parameters_and_names()
        weights = self._shared(pair for pair in named if pair[0] not in self._frozen)
        if not any(id(weight) in reached for weight in weights):
            return
        AFTER_PASS.remove(self._average)
        group = self.process_group
        for bucket in _buckets(weights, self.bucket_bytes_cap):
            own = [ops.zeros_like(w) if grad(w) is None else grad(w) for w in bucket]
            marks = Tensor([grad(weight) is not None for weight in bucket]).astype(own[0].dtype)
            flat = group.reduced(flatten_dense_tensors([*own, marks]) / group.size())
            *means, marks = unflatten_dense_tensors(flat, [*own, marks])
            for weight, mean, is_used in zip(bucket, means, marks.float().tolist()):
                if grad(weight) is not None:
                    overwrite(weight.grad, mean)
                elif is_used:
                    weight.grad = copied(mean)


def _buckets(tensors: Iterable[Tensor], limit: int) -> list[list[Tensor]]:
    """Each has one dtype, and is closed when it reaches so many bytes."""
    buckets: list[list[Tensor]] = []
    latest: dict[Any, tuple[list[Tensor], int]] = {}
    for tensor in (each for each in tensors if each.size):
        bucket, size = latest.get(tensor.dtype, ([], limit))
        if size >= limit:
            bucket, size = [], 0
            buckets.append(bucket)
        bucket.append(tensor)
        latest[tensor.dtype] = bucket, size + tensor.nbytes
    return buckets
