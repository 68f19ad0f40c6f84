"""A group of ranks, and the few transfers of MindSpore's that every collective is built from.

Each takes any tensor and gives new ones: MindSpore's own skip a view silently, and refuse dtypes.
"""

import functools
import pickle
from collections.abc import Sequence
from typing import Any

import mindspore as ms
import numpy as np
from mindspore import Tensor, ops
from mindspore.mint import distributed as wire

from ..base.memory import copied
from ..base.modes import no_grad
from .watch import Watch

__all__ = ["ProcessGroup"]

_REDUCED = (ms.float32, ms.float16, ms.bfloat16, ms.int32, ms.int64)
_ON_HOST: dict[str, Any] = {
    **{"sum": np.add, "prod": np.multiply, "min": np.minimum, "max": np.maximum},
    **{"and": np.bitwise_and, "or": np.bitwise_or, "xor": np.bitwise_xor},
}


def _packed(tensor: Tensor) -> Tensor:
    if tensor.dtype in _REDUCED:
        return tensor.reshape(-1) * 1  # `copy` gives a view
    return Tensor(np.frombuffer(tensor.asnumpy().tobytes(), np.uint8).copy())


def _unpacked(flat: Tensor, like: Tensor) -> Tensor:
    if like.dtype in _REDUCED:
        return flat.reshape(like.shape)
    return Tensor(flat.asnumpy().view(like.asnumpy().dtype).reshape(like.shape))


def _on_gpu() -> bool:
    """`mint.distributed` has no kernels there. On CPU the operators ignore groups."""
    return bool(ms.get_context("device_target") == "GPU")


class ProcessGroup:
    """`ranks` and the arguments of the methods are ranks in the world."""

    def __init__(self, ranks: Sequence[int], name: str, watch: Watch) -> None:
        self.ranks, self.name, self.watch = list(ranks), name, watch

    def rank(self) -> int:
        return self.ranks.index(self.watch.rank)

    def size(self) -> int:
        return len(self.ranks)

    def __deepcopy__(self, memo: Any) -> "ProcessGroup":
        return self

    @no_grad()
    def gathered(self, tensor: Tensor) -> list[Tensor]:
        """Each rank's tensor, which must have one shape."""
        if self.size() == 1 or not tensor.size:
            return [copied(tensor) for _ in self.ranks]
        flat = _packed(tensor)
        with self.watch.waiting_for(self.ranks):
            if _on_gpu():
                parts = list(ops.AllGather(self.name)(flat).reshape(self.size(), -1))
            else:
                parts = [_packed(tensor) for _ in self.ranks]
                wire.all_gather(parts, flat, self.name)
        return [_unpacked(part, tensor) for part in parts]

    @no_grad()
    def broadcast(self, tensor: Tensor, source: int) -> Tensor:
        if self.size() == 1 or not tensor.size:
            return tensor
        flat = _packed(tensor)
        with self.watch.waiting_for(self.ranks):
            if _on_gpu():
                (flat,) = ops.Broadcast(self.ranks.index(source), self.name)((flat,))
            else:
                wire.broadcast(flat, source, self.name)
        return _unpacked(flat, tensor)

    @no_grad()
    def reduced(self, tensor: Tensor, how: str = "sum") -> Tensor:
        if self.size() == 1 or not tensor.size:
            return tensor
        if tensor.dtype not in _REDUCED or how in ("and", "or", "xor"):
            arrays = [part.asnumpy() for part in self.gathered(tensor)]
            return Tensor(np.asarray(functools.reduce(_ON_HOST[how], arrays)))
        flat = _packed(tensor)
        with self.watch.waiting_for(self.ranks):
            if _on_gpu():
                flat = ops.AllReduce(how, self.name)(flat)
            else:
                wire.all_reduce(flat, how, self.name)
        return _unpacked(flat, tensor)

    @no_grad()
    def send(self, tensor: Tensor, destination: int) -> None:
        if tensor.size:
            with self.watch.waiting_for([destination]):
                wire.send(_packed(tensor), destination, self.name)

    @no_grad()
    def received(self, like: Tensor, source: int) -> Tensor:
        if not like.size:
            return like
        flat = _packed(like)
        with self.watch.waiting_for([source]):
            wire.recv(flat, source, self.name)
        return _unpacked(flat, like)

    def gathered_objects(self, value: Any) -> list[Any]:
        data = np.frombuffer(pickle.dumps(value), np.uint8)
        longest = int(self.reduced(Tensor([data.size]), "max").item())
        padded = Tensor(np.pad(data, (0, longest - data.size)))  # pickle stops at its own end
        return [pickle.loads(part.asnumpy().tobytes()) for part in self.gathered(padded)]

    def broadcast_object(self, value: Any, source: int) -> Any:
        """`value` counts only on the source."""
        data = np.frombuffer(pickle.dumps(value if self.watch.rank == source else None), np.uint8)
        size = int(self.broadcast(Tensor([data.size]), source).item())
        return pickle.loads(self.broadcast(Tensor(np.resize(data, size)), source).asnumpy().data)
